#include "arena/controller/rumble_files.h"

#include "arena/common/arguments.h"
#include "arena/common/memory.h"
#include "arena/controller/publish.h"
#include "arena/rumble/compare.h"
#include "arena/rumble/saved.h"
#include "arena/stats/merge.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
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
    char error[ERROR_BYTES];
    OlComparison comparison;
    if (!ol_rumble_compare(a, b, &comparison, error, sizeof error)) {
        ol_die(EXIT_FAILURE, "cannot compare %s with %s: %s", options->operands[1],
               options->operands[0], error);
    }
    const bool saved = publish_json(options, ol_comparison_to_json(&comparison));
    ol_comparison_print(&comparison, table_stream(options));
    ol_rumble_destroy(a);
    ol_rumble_destroy(b);
    return saved;
}

static bool is_same_rumble(const OlRumbleSetup *part, const OlRumbleSetup *whole,
                           char error[ERROR_BYTES]) {
    snprintf(error, ERROR_BYTES, "its seed is %" PRIu64 ", not %" PRIu64, part->seed, whole->seed);
    return part->seed == whole->seed && ol_same_pool(part, whole, error, ERROR_BYTES) &&
           ol_same_entry(part->entries, whole->entries, error, ERROR_BYTES) &&
           ol_require_same("setup", part->settings, whole->settings, error, ERROR_BYTES);
}

static bool add_part(OlRumble *whole, const OlRumble *part, char error[ERROR_BYTES]) {
    if (!is_same_rumble(ol_rumble_setup(part), ol_rumble_setup(whole), error)) {
        return false;
    }
    OlRumbleBattle *battles = ol_array(ol_rumble_played(part), sizeof *battles);
    for (int i = 0; i < ol_rumble_played(part); i++) {
        battles[i] = ol_rumble_battle(part, i);
    }
    const bool added =
        ol_rumble_add_all(whole, battles, ol_rumble_totals(part), error, ERROR_BYTES);
    free(battles);
    for (int i = 0; i < ol_rumble_setup(part)->entry_count; i++) {
        if (ol_rumble_left_out(part, i)) {
            ol_rumble_leave_out(whole, i, ol_rumble_left_out(part, i));
        }
    }
    return added;
}

bool merge_rumbles(const BattleOptions *options) {
    OlRumble *whole = load(options->operands[0], options->csv_path);
    for (int i = 1; i < options->operand_count; i++) {
        char error[ERROR_BYTES];
        OlRumble *part = load(options->operands[i], options->csv_path);
        if (!add_part(whole, part, error)) {
            ol_die(EXIT_FAILURE, "cannot merge %s: %s", options->operands[i], error);
        }
        ol_rumble_destroy(part);
    }
    const bool saved = publish_rumble(options, whole);
    ol_rumble_destroy(whole);
    return saved;
}
