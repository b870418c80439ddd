#include "bot/replay.h"

#include "bot/session.h"
#include "bot/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE_BYTES = OL_MAX_MESSAGE_BYTES + 2 }; // with its type and a carriage return

typedef struct Replay {
    const char *path;
    FILE *file;
    long long line_number;
    bool overlong;
    size_t length;
    char line[MAX_LINE_BYTES + 1];
    long long intents, differences;
} Replay;

// False at the end. A last line without its line break was cut off by a kill, and is left out.
static bool read_line(Replay *replay) {
    replay->line_number++;
    size_t length = 0;
    int c = 0;
    while ((c = getc(replay->file)) != EOF && c != '\n' && length < MAX_LINE_BYTES) {
        replay->line[length++] = (char)c;
    }
    replay->overlong = c != EOF && c != '\n';
    replay->length = length - (length > 0 && replay->line[length - 1] == '\r');
    replay->line[replay->length] = '\0';
    return c == '\n';
}

static bool check_header(const Replay *replay, const cJSON *header, OlError *error) {
    OlJsonReader reader = {0};
    const char *format = ol_json_string(&reader, header, "format");
    const int version = ol_json_int(&reader, header, "version", 1, 1000000);
    if (reader.failed || strcmp(format, OL_TRANSCRIPT_FORMAT) != 0) {
        return ol_fail(error, "%s is not a file made by --record", replay->path);
    }
    return version == OL_TRANSCRIPT_VERSION ||
           ol_fail(error, "%s has format version %d, and this program reads version %d",
                   replay->path, version, OL_TRANSCRIPT_VERSION);
}

static void compare_reply(Replay *replay, OlSession *session) {
    static const char INTENT[] = "{\"type\":\"BotIntent\"";
    const char *recorded = replay->line + 1;
    char *replayed = ol_session_reply(session);
    if (strncmp(recorded, INTENT, strlen(INTENT)) == 0) {
        replay->intents++;
        if ((!replayed || strcmp(replayed, recorded) != 0) && replay->differences++ == 0) {
            ol_print_line(stdout, "First difference, on line %lld:", replay->line_number);
            ol_print_line(stdout, "  recorded %s", recorded);
            ol_print_line(stdout, "  replayed %s", replayed ? replayed : "nothing");
        }
    }
    free(replayed);
}

// False if the line is not an entry.
static bool play_entry(Replay *replay, OlSession *session) {
    switch (replay->line[0]) {
    case OL_ENTRY_RESTARTED:
        ol_session_restart(session);
        return true;
    case OL_ENTRY_RECEIVED:
        ol_session_receive(session, replay->line + 1, replay->length - 1);
        return true;
    case OL_ENTRY_SENT:
        compare_reply(replay, session);
        return true;
    case OL_ENTRY_OVERSIZED:
        ol_session_refuse_oversized(session);
        return true;
    default:
        return replay->length == 0;
    }
}

static OlExitStatus play_entries(Replay *replay, const OlBrainConfig *brain, OlError *error) {
    const OlIdentity nobody = {.team_id = OL_NOBODY};
    OlSession *session =
        ol_session_create((OlSessionSetup){brain, &nobody, .progress = stdout, .warnings = stderr});
    if (!session) {
        ol_fail(error, "out of memory");
        return OL_EXIT_FAILURE;
    }
    bool sound = true;
    while (sound && read_line(replay)) {
        sound = play_entry(replay, session);
    }
    // A bot that crashed or hung while deciding left the last message without its answer.
    if (sound && ol_session_has_reply(session)) {
        free(ol_session_reply(session));
        ol_print_line(stdout, "The recording ends before an answer, which the brain has now given");
    }
    ol_session_destroy(session);
    if (!sound || replay->overlong || ferror(replay->file)) {
        ol_fail(error, "%s, line %lld: not an entry of a recording", replay->path,
                replay->line_number);
        return OL_EXIT_USAGE;
    }
    if (replay->differences > 0) {
        ol_fail(error, "%lld of %lld intents differ from the recording", replay->differences,
                replay->intents);
        return OL_EXIT_FAILURE;
    }
    ol_print_line(stdout, "Replayed %lld intents, all as recorded", replay->intents);
    return OL_EXIT_OK;
}

static OlExitStatus play_file(Replay *replay, const OlOptions *options,
                              const OlBrainType *const *brains, OlError *error) {
    OlConfigFile header = {.warnings = stderr};
    snprintf(header.path, sizeof header.path, "%s", replay->path);
    header.json = read_line(replay) ? ol_json_parse(replay->line, replay->length, NULL) : NULL;
    OlBrainConfig brain = {0};
    OlExitStatus status = OL_EXIT_USAGE;
    if (check_header(replay, header.json, error) &&
        ol_brain_config_read(&brain, &header, options, brains, error)) {
        // Release 1.0.0 has no such key, and reported to every teammate.
        brain.own_team = !cJSON_IsFalse(ol_json_field(header.json, "ownTeam"));
        ol_brain_config_compare_weights(&brain, &header);
        status = play_entries(replay, &brain, error);
    }
    ol_brain_config_free(&brain);
    cJSON_Delete(header.json);
    return status;
}

OlExitStatus ol_replay(const OlOptions *options, const OlBrainType *const *brains, OlError *error) {
    Replay *replay = calloc(1, sizeof *replay);
    if (!replay) {
        ol_fail(error, "out of memory");
        return OL_EXIT_FAILURE;
    }
    replay->path = options->values[OL_FLAG_REPLAY];
    replay->file = ol_open_file(replay->path, "rb");
    OlExitStatus status = OL_EXIT_USAGE;
    if (replay->file) {
        status = play_file(replay, options, brains, error);
        fclose(replay->file);
    } else {
        ol_fail(error, "cannot open %s: %s", replay->path, strerror(errno));
    }
    free(replay);
    return status;
}
