#include "bot/transcript.h"

#include "bot/system.h"
#include "protocol/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBERED_NAMES = 10000 };

static void number_path(char numbered[OL_PATH_BYTES], const char *path, int number) {
    const char *dot = strrchr(path, '.');
    const int stem = (int)(dot && !strpbrk(dot, "/\\") ? (size_t)(dot - path) : strlen(path));
    snprintf(numbered, OL_PATH_BYTES, "%.*s-%d%s", stem, path, number, path + stem);
}

static bool create(OlTranscript *transcript, const char *path, OlError *error) {
    snprintf(transcript->path, sizeof transcript->path, "%s", path);
    int number = 1;
    while (!(transcript->file = ol_create_file(transcript->path))) {
        if (errno != EEXIST || ++number > MAX_NUMBERED_NAMES) {
            return ol_fail(error, "cannot write %s: %s", transcript->path, strerror(errno));
        }
        number_path(transcript->path, path, number);
    }
    if (number > 1) {
        ol_warn(stderr, "%s exists; recording to %s", path, transcript->path);
    }
    return true;
}

static void flush(OlTranscript *transcript) {
    if (fflush(transcript->file) || ferror(transcript->file)) {
        ol_warn(stderr, "stopped recording to %s: %s", transcript->path, strerror(errno));
        ol_transcript_close(transcript);
    }
}

bool ol_transcript_open(OlTranscript *transcript, const char *path, const OlBrainConfig *brain,
                        OlError *error) {
    if (!create(transcript, path, error)) {
        return false;
    }
    cJSON *header = cJSON_CreateObject();
    cJSON_AddStringToObject(header, "format", OL_TRANSCRIPT_FORMAT);
    cJSON_AddNumberToObject(header, "version", OL_TRANSCRIPT_VERSION);
    cJSON_AddStringToObject(header, "outlast", OUTLAST_VERSION);
    ol_brain_config_write(brain, header);
    cJSON_AddBoolToObject(header, "ownTeam", brain->own_team);
    char *text = ol_json_finish(header);
    fprintf(transcript->file, "%s\n", text ? text : "");
    free(text);
    flush(transcript);
    return true;
}

void ol_transcript_add(OlTranscript *transcript, OlEntryType type, const char *text,
                       size_t length) {
    if (!transcript || !transcript->file) {
        return;
    }
    fputc((int)type, transcript->file);
    // To JSON a line break is white space, and here it would end the entry.
    for (const char *newline = NULL; (newline = memchr(text, '\n', length));) {
        const size_t before = (size_t)(newline - text);
        fwrite(text, 1, before, transcript->file);
        fputc(' ', transcript->file);
        text += before + 1;
        length -= before + 1;
    }
    fwrite(text, 1, length, transcript->file);
    fputc('\n', transcript->file);
    flush(transcript);
}

void ol_transcript_close(OlTranscript *transcript) {
    if (transcript && transcript->file) {
        fclose(transcript->file);
        transcript->file = NULL;
    }
}
