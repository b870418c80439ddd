#include "bot/transcript.h"

#include "bot/system.h"
#include "protocol/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool ol_transcript_open(OlTranscript *transcript, const char *path, const OlBrainConfig *brain,
                        OlError *error) {
    *transcript = (OlTranscript){ol_open_file(path, "wb"), path};
    if (!transcript->file) {
        return ol_fail(error, "cannot write %s: %s", path, strerror(errno));
    }
    cJSON *header = cJSON_CreateObject();
    cJSON_AddStringToObject(header, "format", OL_TRANSCRIPT_FORMAT);
    cJSON_AddNumberToObject(header, "version", OL_TRANSCRIPT_VERSION);
    cJSON_AddStringToObject(header, "outlast", OUTLAST_VERSION);
    ol_brain_config_write(brain, header);
    char *text = ol_json_finish(header);
    fprintf(transcript->file, "%s\n", text ? text : "");
    free(text);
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
}

void ol_transcript_flush(OlTranscript *transcript) {
    if (transcript && transcript->file && (fflush(transcript->file) || ferror(transcript->file))) {
        ol_warn(stderr, "stopped recording to %s: %s", transcript->path, strerror(errno));
        fclose(transcript->file);
        transcript->file = NULL;
    }
}

void ol_transcript_close(OlTranscript *transcript) {
    ol_transcript_flush(transcript);
    if (transcript && transcript->file) {
        fclose(transcript->file);
        transcript->file = NULL;
    }
}
