#include "links.h"

#include "arena/recording/recording.h"
#include "arena/system/memory.h"
#include "protocol/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Of `path` up to and including its last slash.
static int directory_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

// The path is relative to where the rumble ran, which was most likely where its results are.
static bool find_recording(const char *results, const char *recording, char found[PATH_MAX]) {
    const int lengths[] = {*recording == '/' ? 0 : directory_length(results), 0};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        if (snprintf(found, PATH_MAX, "%.*s%s", lengths[i], results, recording) < PATH_MAX &&
            access(found, R_OK) == 0) {
            return true;
        }
    }
    return false;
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

char *ol_replay_link(const OlReport *rumble, const char *recording) {
    char found[PATH_MAX];
    if (!find_recording(rumble->input, recording, found) || !ol_is_recording(found)) {
        snprintf(found, sizeof found, "%s", recording);
        ol_make_printable(found);
        fprintf(stderr, "warning: the recording %s is not there, so it gets no link\n", found);
        return NULL;
    }
    OlReport replay = {.input = found};
    ol_report_beside_input(&replay, ".battle.gz");
    if (!is_newer(replay.output, found)) {
        ol_report_recording(&replay);
    }
    return relative_url(rumble->output, replay.output);
}
