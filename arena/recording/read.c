#include "recording.h"

#include "arena/system/memory.h"
#include "missed_start.h"
#include "protocol/host/observer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

enum {
    LINE_BYTES = 16 << 20, // ticks also carry the bots' debug drawings and logs
    CAUSE_BYTES = 256,
};

typedef struct Reading {
    gzFile file; // zlib passes a file that is not compressed through as it is
    OlObserverReader *reader;
    bool one_whole_game, skips_turns;
    char *line;
    long line_number;
    int game_count;
    char cause[CAUSE_BYTES]; // empty while all is well
} Reading;

// zlib's own text repeats the path, and is hard to understand for a file that is cut short.
static void note_file_error(Reading *reading) {
    int code = Z_OK;
    gzerror(reading->file, &code);
    if (code == Z_ERRNO) {
        snprintf(reading->cause, CAUSE_BYTES, "%s", strerror(errno));
    } else if (code != Z_OK) {
        snprintf(reading->cause, CAUSE_BYTES, "it is %s at line %ld",
                 code == Z_BUF_ERROR ? "cut short" : "damaged", reading->line_number);
    }
}

// zlib ends without an error at anything that follows its packed data.
static void note_unread_end(Reading *reading, const char *path) {
    struct stat status;
    if (!reading->cause[0] && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        gzoffset(reading->file) < status.st_size) {
        snprintf(reading->cause, CAUSE_BYTES, "what follows line %ld is not packed like the rest",
                 reading->line_number);
    }
}

// The caller deletes it. NULL at the end of the file, and once there is a cause.
static cJSON *next_message(Reading *reading) {
    while (!reading->cause[0] && gzgets(reading->file, reading->line, LINE_BYTES)) {
        reading->line_number++;
        const size_t length = strlen(reading->line);
        if (length == LINE_BYTES - 1) {
            snprintf(reading->cause, CAUSE_BYTES, "line %ld is longer than %d MB",
                     reading->line_number, LINE_BYTES >> 20);
        } else if (reading->skips_turns && strstr(reading->line, "\"TickEventForObserver\"")) {
            continue;
        } else if (length == 0 || strspn(reading->line, " \t\r\n") < length) {
            cJSON *message = ol_json_parse(reading->line, length, NULL);
            if (message) {
                return message;
            }
            snprintf(reading->cause, CAUSE_BYTES, "%sline %ld is not JSON",
                     reading->game_count ? "" : "it is no recording: ", reading->line_number);
        }
    }
    return NULL;
}

// Reads ahead to the game's end to learn what its start would have said, and then goes back.
static void start_from_tick(Reading *reading, const cJSON *tick) {
    const z_off_t offset = gztell(reading->file);
    const long line_number = reading->line_number;
    OlMissedStart *start = ol_array(1, sizeof *start);
    bool goes_on = ol_missed_start_learn(start, tick);
    for (cJSON *message; goes_on && (message = next_message(reading)) != NULL;) {
        goes_on = ol_missed_start_learn(start, message);
        cJSON_Delete(message);
    }
    reading->cause[0] = '\0'; // any damage is met again
    reading->line_number = line_number;
    gzclearerr(reading->file);
    if (gzseek(reading->file, offset, SEEK_SET) == offset) {
        const OlGameRecord game = ol_missed_start_game(start);
        ol_observer_start_game(reading->reader, &game);
    } else {
        snprintf(reading->cause, CAUSE_BYTES,
                 "a game that lacks its start is read twice, which needs a regular file");
    }
    free(start);
}

static void read_message(Reading *reading, const cJSON *message) {
    const bool missed_start = ol_is_tick_of_other_game(reading->reader, message);
    if (missed_start || strcmp(ol_json_type(message), "GameStartedEventForObserver") == 0) {
        reading->game_count++;
    }
    if (reading->one_whole_game && reading->game_count > 1) {
        snprintf(reading->cause, CAUSE_BYTES,
                 "a second game begins at line %ld; give each game a file of its own",
                 reading->line_number);
    } else if (reading->one_whole_game && missed_start) {
        snprintf(reading->cause, CAUSE_BYTES,
                 "it starts in the middle of a game, so the rules are not known");
    } else if (missed_start) {
        start_from_tick(reading, message);
    }
    OlJsonReader json = {0};
    if (!reading->cause[0] && !ol_observer_read(reading->reader, message, &json)) {
        snprintf(reading->cause, CAUSE_BYTES, "line %ld: %s", reading->line_number, json.problem);
    }
}

static bool read_file(const char *path, Reading reading, OlRecordSink sink, OlError *error) {
    reading.file = gzopen(path, "rb");
    if (!reading.file) {
        ol_fail(error, "cannot read %s: %s", path, strerror(errno));
        return false;
    }
    reading.reader = ol_must(ol_observer_reader_create(sink));
    reading.line = ol_must(malloc(LINE_BYTES));
    for (cJSON *message; (message = next_message(&reading)) != NULL;) {
        read_message(&reading, message);
        cJSON_Delete(message);
    }
    note_file_error(&reading);
    note_unread_end(&reading, path);
    if (!reading.cause[0] && reading.game_count == 0) {
        snprintf(reading.cause, CAUSE_BYTES, "it is no recording: no game starts in it");
    }
    ol_fail(error, "cannot read %s: %s", path, reading.cause);
    free(reading.line);
    ol_observer_reader_destroy(reading.reader);
    gzclose(reading.file);
    return !reading.cause[0];
}

bool ol_is_recording(const char *path) {
    static const char ENDING[] = ".battle.gz";
    const size_t length = strlen(path);
    if (length >= strlen(ENDING) && strcmp(path + length - strlen(ENDING), ENDING) == 0) {
        return true;
    }
    struct stat status;
    gzFile file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? gzopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    Reading reading = {.file = file, .line = ol_must(malloc(LINE_BYTES))};
    cJSON *message = next_message(&reading);
    const bool recording = strstr(ol_json_type(message), "Event") != NULL;
    cJSON_Delete(message);
    free(reading.line);
    gzclose(file);
    return recording;
}

bool ol_recording_read_games(const char *path, OlRecordSink sink, OlError *error) {
    return read_file(path, (Reading){0}, sink, error);
}

bool ol_recording_read_results(const char *path, OlRecordSink sink, OlError *error) {
    return read_file(path, (Reading){.skips_turns = true}, sink, error);
}

bool ol_recording_read(const char *path, OlRecordSink sink, OlError *error) {
    return read_file(path, (Reading){.one_whole_game = true}, sink, error);
}
