#include "arena/run/rumble_files.h"

#include "arena/results/compare.h"
#include "arena/results/saved.h"
#include "arena/run/publish.h"
#include "arena/system/arguments.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { ERROR_BYTES = 1024 };

// `output` is a file that is about to be replaced by something else, or NULL.
static OlRumble *load(const char *path, const char *output) {
    struct stat read;
    struct stat written;
    if (output && stat(path, &read) == 0 && stat(output, &written) == 0 &&
        read.st_dev == written.st_dev && read.st_ino == written.st_ino) {
        ol_die(OL_EXIT_BAD_USAGE, "writing %s would destroy the rumble in it", output);
    }
    char error[ERROR_BYTES];
    OlRumble *rumble = ol_rumble_load(path, error, sizeof error);
    if (!rumble) {
        ol_die(EXIT_FAILURE, "cannot read %s: %s", path, error);
    }
    return rumble;
}

bool compare_rumbles(const BattleOptions *options) {
    OlRumble *a = load(options->operands[0], json_file(options));
    OlRumble *b = load(options->operands[1], json_file(options));
    OlError error;
    OlComparison comparison;
    if (!ol_rumble_compare(a, b, &comparison, &error)) {
        ol_die(EXIT_FAILURE, "cannot compare %s with %s: %s", options->operands[1],
               options->operands[0], error.text);
    }
    const bool saved = publish_json(options, ol_comparison_to_json(&comparison));
    ol_comparison_print(&comparison, table_stream(options));
    ol_rumble_destroy(a);
    ol_rumble_destroy(b);
    return saved;
}

bool merge_rumbles(const BattleOptions *options) {
    char error[ERROR_BYTES];
    OlRumble *whole = ol_rumble_merge((char *const *)options->operands, options->operand_count,
                                      error, sizeof error);
    if (!whole) {
        ol_die(EXIT_FAILURE, "%s", error);
    }
    const bool saved = publish_rumble(options, whole);
    ol_rumble_destroy(whole);
    return saved;
}
