#include "recording.h"

#include "arena/common/memory.h"
#include "arena/stats/fanout.h"
#include "protocol/host/observer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    LINE_BYTES = 16 << 20, // ticks also carry the bots' debug drawings and logs
    CAUSE_BYTES = 256,
};

typedef struct Reading {
    gzFile file; // zlib passes a file that is not compressed through as it is
    OlObserverReader *reader;
    char *line;
    long line_number;
    bool found_game;
    char cause[CAUSE_BYTES]; // empty while all is well
} Reading;

static void note_game(void *context, const OlGameRecord *game) {
    (void)game;
    ((Reading *)context)->found_game = true;
}

// zlib's own text repeats the path, and words a cut file as a programmer would.
static void explain_file_error(Reading *reading) {
    int code = Z_OK;
    gzerror(reading->file, &code);
    if (code == Z_ERRNO) {
        snprintf(reading->cause, CAUSE_BYTES, "%s", strerror(errno));
    } else if (code != Z_OK) {
        snprintf(reading->cause, CAUSE_BYTES, "it is %s at line %ld",
                 code == Z_BUF_ERROR ? "cut short" : "damaged", reading->line_number);
    }
}

static void read_line(Reading *reading) {
    const size_t length = strlen(reading->line);
    if (length == LINE_BYTES - 1) {
        snprintf(reading->cause, CAUSE_BYTES, "line %ld is longer than %d MB", reading->line_number,
                 LINE_BYTES >> 20);
        return;
    }
    if (length > 0 && strspn(reading->line, " \t\r\n") == length) {
        return;
    }
    cJSON *message = ol_json_parse(reading->line, length, NULL);
    OlJsonReader json = {0};
    if (!message) {
        snprintf(reading->cause, CAUSE_BYTES, "%sline %ld is not JSON",
                 reading->found_game ? "" : "it is no recording: ", reading->line_number);
    } else if (!ol_observer_read(reading->reader, message, &json)) {
        snprintf(reading->cause, CAUSE_BYTES, "line %ld: %s", reading->line_number, json.problem);
    }
    cJSON_Delete(message);
}

bool ol_recording_read(const char *path, OlRecordSink sink, char *error, size_t error_size) {
    Reading reading = {.file = gzopen(path, "rb")};
    if (!reading.file) {
        snprintf(error, error_size, "cannot read %s: %s", path, strerror(errno));
        return false;
    }
    OlFanout fanout = {{{.context = &reading, .game_started = note_game}, sink}};
    reading.reader = ol_must(ol_observer_reader_create(ol_fanout_sink(&fanout)));
    reading.line = ol_must(malloc(LINE_BYTES));
    while (!reading.cause[0] && gzgets(reading.file, reading.line, LINE_BYTES)) {
        reading.line_number++;
        read_line(&reading);
    }
    explain_file_error(&reading);
    if (!reading.cause[0] && !reading.found_game) {
        snprintf(reading.cause, CAUSE_BYTES, "it is no recording: no game starts in it");
    }
    snprintf(error, error_size, "cannot read %s: %s", path, reading.cause);
    free(reading.line);
    ol_observer_reader_destroy(reading.reader);
    gzclose(reading.file);
    return !reading.cause[0];
}
