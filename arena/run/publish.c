#include "arena/run/publish.h"

#include "arena/results/csv.h"
#include "arena/results/figures.h"
#include "arena/results/saved.h"
#include "arena/results/table.h"
#include "arena/system/memory.h"
#include "bot/error.h"
#include "protocol/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_standard_output(const char *path) { return path && strcmp(path, "-") == 0; }

const char *json_file(const BattleOptions *options) {
    return is_standard_output(options->json_path) ? NULL : options->json_path;
}

FILE *table_stream(const BattleOptions *options) {
    const bool taken =
        is_standard_output(options->json_path) || is_standard_output(options->csv_path);
    return taken ? stderr : stdout;
}

bool check_saved(bool saved, const char *path) {
    if (!saved) {
        ol_print_line(stderr, "error: cannot write %s: %s", path, strerror(errno));
    }
    return saved;
}

bool publish_json(const BattleOptions *options, cJSON *json) {
    const char *path = options->json_path;
    const bool saved =
        !path || check_saved(ol_save_json(ol_must(cJSON_Duplicate(json, true)), path), path);
    if (!saved) {
        char *text = ol_must(cJSON_PrintUnformatted(json));
        fprintf(stderr, "It would hold:\n%s\n", ol_make_printable(text));
        free(text);
    }
    cJSON_Delete(json);
    return saved;
}

bool publish_rumble(const BattleOptions *options, const OlRumble *rumble) {
    const char *csv = options->csv_path;
    cJSON *json = ol_rumble_to_json(rumble);
    const bool json_saved = publish_json(options, ol_must(cJSON_Duplicate(json, true)));
    const bool csv_saved = !csv || check_saved(ol_save_csv(json, csv), csv);
    ol_print_results(json, table_stream(options));
    cJSON_Delete(json);
    fflush(stdout);
    if (json_saved && json_file(options)) {
        ol_print_line(stderr, "For a page of it: %s/outlast-report %s", options->build_directory,
                      options->json_path);
    }
    return json_saved && csv_saved;
}
