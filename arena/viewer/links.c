#include "links.h"

#include "arena/recording/recording.h"
#include "arena/results/figures.h"
#include "arena/system/memory.h"
#include "arena/system/output.h"
#include "html.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Of `path` up to and including its last slash.
static int directory_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

typedef struct Check {
    const cJSON *scores; // the battle's
    bool matches;
} Check;

static void compare_scores(void *context, const OlResults *results) {
    Check *check = context;
    check->matches = results->score_count == cJSON_GetArraySize(check->scores);
    const cJSON *score;
    cJSON_ArrayForEach(score, check->scores) {
        bool found = false;
        for (int i = 0; i < results->score_count; i++) {
            found |= fabs(results->scores[i].total - score->valuedouble) < 1; // may be rounded
        }
        check->matches &= found;
    }
}

// Every rumble gives its recordings the same names, so only the scores tell whose a file is.
static bool is_recording_of(const char *path, const cJSON *battle) {
    Check check = {ol_json_field(battle, "scores"), false};
    OlError error;
    ol_recording_read_results(path, (OlRecordSink){&check, .game_ended = compare_scores}, &error);
    return check.matches;
}

// The path is as the rumble was given it, and folders may have moved since. So each end of it is
// tried in the results' folder and the one above, before the path itself.
static bool find_recording(const char *results, const cJSON *battle, char found[PATH_MAX]) {
    const char *recording = ol_text_of(battle, "recording");
    for (int up = 0; up <= 1; up++) {
        for (const char *end = recording; end; end = strchr(end + 1, '/')) {
            snprintf(found, PATH_MAX, "%.*s%s/%s", directory_length(results), results,
                     up ? ".." : ".", end);
            if (is_recording_of(found, battle)) {
                return true;
            }
        }
    }
    snprintf(found, PATH_MAX, "%s", recording);
    return is_recording_of(found, battle);
}

static bool is_newer(const char *path, const char *than) {
    struct stat one, other;
    return stat(path, &one) == 0 && stat(than, &other) == 0 && one.st_mtime > other.st_mtime;
}

static char *relative_url(const char *page, const char *target) {
    char directory[PATH_MAX], from[PATH_MAX + 1], to[PATH_MAX];
    snprintf(directory, sizeof directory, "%.*s.", directory_length(page), page);
    if (!realpath(directory, from) || !realpath(target, to)) {
        return NULL;
    }
    const size_t end = strlen(from);
    memcpy(from + end, end > 1 ? "/" : "\0", 2);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    char *url = NULL;
    size_t size = 0;
    FILE *out = ol_must(open_memstream(&url, &size));
    for (const char *at = from + shared; *at; at++) {
        fputs(*at == '/' ? "../" : "", out);
    }
    for (const unsigned char *at = (const unsigned char *)to + shared; *at; at++) {
        fprintf(out, isalnum(*at) || strchr("/.-_", *at) ? "%c" : "%%%02X", *at);
    }
    fclose(out);
    return url;
}

char *ol_replay_link(const OlReport *rumble, const cJSON *battle) {
    char found[PATH_MAX];
    if (!find_recording(rumble->input, battle, found)) {
        ol_warn(stderr, "%s is not there, or is of another battle, so it gets no link", found);
        return NULL;
    }
    OlReport replay = {.input = found};
    ol_report_beside_input(&replay, ".battle.gz");
    if (ol_holds_data(replay.output) && !ol_is_page(replay.output)) {
        ol_warn(stderr, "%s is no page of ours, so it is kept and gets no link", replay.output);
        return NULL;
    }
    if (!is_newer(replay.output, found)) {
        ol_report_recording(&replay);
    }
    return relative_url(rumble->output, replay.output);
}
