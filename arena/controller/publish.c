#include "arena/controller/publish.h"

#include "arena/common/memory.h"
#include "arena/stats/figures.h"
#include "bot/error.h"
#include "protocol/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_standard_output(const char *path) { return path && strcmp(path, "-") == 0; }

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
