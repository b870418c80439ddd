#include "protocol/host/server.h"

#include "protocol/host/observer.h"
#include "protocol/state.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

// The official release whose messages and rules this server follows. Clients compare it with
// theirs.
static const char PROTOCOL_VERSION[] = "1.4.0";
enum { BEHAVIOR_VERSION = 1 };

enum {
    LONGEST_SIDE = 5000,
    LONGEST_TEXT = 2000, // bytes, in a bot's profile
    LONGEST_LIST = 50,
    FULL_NAME_BYTES = LONGEST_TEXT + 2 * OL_NAME_BYTES,
};

cJSON *ol_server_handshake(const char *session_id, const OlGameRecord *game, OlStartTerms terms) {
    static const char *const TYPES[] = {"classic", "1v1", "twinduel", "melee", "custom"};
    cJSON *message = ol_json_message("ServerHandshake");
    cJSON_AddStringToObject(message, "sessionId", session_id);
    cJSON_AddStringToObject(message, "name", "Outlast practice server");
    cJSON_AddStringToObject(message, "variant", "Tank Royale");
    cJSON_AddStringToObject(message, "version", PROTOCOL_VERSION);
    ol_json_add_int(message, "behaviorVersion", BEHAVIOR_VERSION);
    if (message) {
        cJSON_AddItemToObject(message, "gameTypes",
                              cJSON_CreateStringArray(TYPES, sizeof TYPES / sizeof *TYPES));
    }
    if (game) {
        ol_write_setup(cJSON_AddObjectToObject(message, "gameSetup"), game, terms);
    }
    cJSON *features = cJSON_AddObjectToObject(message, "features");
    cJSON_AddTrueToObject(features, "debugMode");
    cJSON_AddFalseToObject(features, "breakpointMode");
    return message;
}

static const char *checked_text(OlJsonReader *json, const cJSON *value, const char *key) {
    const char *text = cJSON_GetStringValue(value);
    if (!text || strlen(text) > LONGEST_TEXT) {
        ol_json_fail(json, key, "is not a text of at most 2000 bytes");
        return "";
    }
    return text;
}

static void copy_list(OlJsonReader *json, const cJSON *message, const char *key, cJSON *profile) {
    const cJSON *list = ol_json_optional_array(json, message, key);
    cJSON *copy = cJSON_AddArrayToObject(profile, key);
    if (!copy || cJSON_GetArraySize(list) > LONGEST_LIST) {
        ol_json_fail(json, key, "has more than 50 items");
        return;
    }
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        cJSON_AddItemToArray(copy, cJSON_CreateString(checked_text(json, item, key)));
    }
}

// Only known fields of the right type are passed on, so that no bot can upset an observer.
static cJSON *read_profile(OlJsonReader *json, const cJSON *message) {
    static const char *const TEXTS[] = {
        "sessionId",       "name",     "version",     "description",   "homepage", "platform",
        "programmingLang", "teamName", "teamVersion", "teamMemberName"};
    cJSON *profile = cJSON_CreateObject();
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        const cJSON *value = ol_json_field(message, TEXTS[i]);
        if (value) {
            cJSON_AddStringToObject(profile, TEXTS[i], checked_text(json, value, TEXTS[i]));
        }
    }
    copy_list(json, message, "authors", profile);
    copy_list(json, message, "countryCodes", profile);
    copy_list(json, message, "gameTypes", profile);
    return profile;
}

// NAN if the bot leaves it to chance.
static double read_start(OlJsonReader *json, const cJSON *position, const char *key, cJSON *copy) {
    if (!ol_json_field(position, key)) {
        return NAN;
    }
    const double value = ol_json_number(json, position, key, -1e9, 1e9);
    ol_json_add_exact(copy, key, value);
    return value;
}

OlBotHandshake ol_read_bot_handshake(OlJsonReader *json, const cJSON *message) {
    OlBotHandshake handshake = {.participant.team_id = OL_NO_TEAM,
                                .profile = read_profile(json, message)};
    OlParticipant *bot = &handshake.participant;
    ol_copy_name(bot->name, ol_json_string(json, message, "name"));
    ol_copy_name(bot->version, ol_json_string(json, message, "version"));
    ol_copy_name(bot->team_name, ol_json_optional_string(json, message, "teamName"));
    ol_copy_name(bot->team_version, ol_json_optional_string(json, message, "teamVersion"));
    if (ol_json_field(message, "teamId")) {
        bot->team_id = ol_read_id(json, message, "teamId");
        ol_json_add_int(handshake.profile, "teamId", bot->team_id);
    }
    bot->droid = ol_json_flag(json, message, "isDroid");
    cJSON_AddBoolToObject(handshake.profile, "isDroid", bot->droid);
    if (ol_json_field(message, "debuggerAttached")) {
        cJSON_AddBoolToObject(handshake.profile, "debuggerAttached",
                              ol_json_flag(json, message, "debuggerAttached"));
    }
    if (ol_json_field(message, "teamMessageBatchVersion")) {
        const int version = ol_json_int(json, message, "teamMessageBatchVersion", 0, INT_MAX);
        ol_json_add_int(handshake.profile, "teamMessageBatchVersion", version);
        handshake.takes_batches = version > 0;
    }
    const cJSON *position = ol_json_field(message, "initialPosition");
    cJSON *copy = position ? cJSON_AddObjectToObject(handshake.profile, "initialPosition") : NULL;
    handshake.start.x = read_start(json, position, "x", copy);
    handshake.start.y = read_start(json, position, "y", copy);
    handshake.start.direction = read_start(json, position, "direction", copy);
    return handshake;
}

cJSON *ol_append_profile(cJSON *list, const OlBotHandshake *handshake) {
    cJSON *copy = list ? cJSON_Duplicate(handshake->profile, true) : NULL;
    cJSON_AddItemToArray(list, copy);
    return copy;
}

OlGameRecord ol_read_start_game(OlJsonReader *json, const cJSON *message, OlStartTerms *terms) {
    const cJSON *setup = ol_json_object(json, message, "gameSetup");
    OlGameRecord game = ol_read_setup(json, setup);
    game.rules.width = ol_json_int(json, setup, "arenaWidth", 1, LONGEST_SIDE);
    game.rules.height = ol_json_int(json, setup, "arenaHeight", 1, LONGEST_SIDE);
    game.turn_timeout_us = ol_json_int(json, setup, "turnTimeout", 1, INT_MAX);
    *terms = ol_read_start_terms(json, setup);
    return game;
}

static void write_full_name(char name[FULL_NAME_BYTES], const OlBotHandshake *handshake) {
    const cJSON *given = ol_json_field(handshake->profile, "teamMemberName");
    snprintf(name, FULL_NAME_BYTES, "%s %s",
             cJSON_GetStringValue(given ? given : ol_json_field(handshake->profile, "name")),
             handshake->participant.version);
}

// "NAME VERSION", and " (1)", " (2)" and so on where several in the game have the same.
static void append_bot_name(cJSON *names, const OlGameRecord *game,
                            const OlBotHandshake *const *handshakes, int seat) {
    char name[FULL_NAME_BYTES], other[FULL_NAME_BYTES];
    write_full_name(name, handshakes[seat]);
    int number = 0, namesakes = 0;
    for (int i = 0; i < game->participant_count; i++) {
        write_full_name(other, handshakes[i]);
        namesakes += strcmp(name, other) == 0;
        number = i == seat ? namesakes : number;
    }
    if (namesakes > 1) {
        snprintf(name + strlen(name), sizeof name - strlen(name), " (%d)", number);
    }
    cJSON *item = ol_json_append_object(names);
    ol_json_add_int(item, "botId", game->participants[seat].id);
    cJSON_AddStringToObject(item, "name", name);
}

cJSON *ol_game_started_for_bot(const OlGameRecord *game, OlStartTerms terms,
                               const OlBotHandshake *const *handshakes, int seat) {
    const OlParticipant *self = &game->participants[seat];
    cJSON *message = ol_json_message("GameStartedEventForBot");
    ol_json_add_int(message, "myId", self->id);
    cJSON *teammates = cJSON_AddArrayToObject(message, "teammateIds");
    cJSON *names = cJSON_AddArrayToObject(message, "botNames");
    for (int i = 0; teammates && i < game->participant_count; i++) {
        const OlParticipant *other = &game->participants[i];
        if (ol_are_teammates(self, other)) {
            cJSON_AddItemToArray(teammates, cJSON_CreateNumber(other->id));
        }
        if (ol_are_teammates(self, other) || other == self) {
            append_bot_name(names, game, handshakes, i);
        }
    }
    ol_write_setup(cJSON_AddObjectToObject(message, "gameSetup"), game, terms);
    return message;
}

cJSON *ol_tick_for_bot(const OlObservation *observation, const OlWireBot *self) {
    cJSON *tick = ol_json_message("TickEventForBot");
    ol_json_add_int(tick, "roundNumber", observation->round);
    ol_json_add_int(tick, "turnNumber", observation->turn);
    ol_write_bot_state(cJSON_AddObjectToObject(tick, "botState"), self);
    cJSON *bullets = cJSON_AddArrayToObject(tick, "bulletStates");
    for (int i = 0; i < observation->bullet_count; i++) {
        ol_write_bullet(ol_json_append_object(bullets), &observation->bullets[i]);
    }
    cJSON *events = cJSON_AddArrayToObject(tick, "events");
    for (int i = 0; i < observation->event_count; i++) {
        ol_append_event(events, &observation->events[i], observation->turn);
    }
    for (int i = 0; i < observation->scan_count; i++) {
        ol_append_scan(events, &observation->scans[i], self->id, observation->turn);
    }
    return tick;
}

cJSON *ol_skipped_turn(int turn) {
    cJSON *message = ol_json_message(ol_event_name(OL_EVENT_SKIPPED_TURN));
    ol_json_add_int(message, "turnNumber", turn);
    return message;
}

cJSON *ol_round_ended_for_bot(const OlResults *results, const OlScore *own) {
    cJSON *message = ol_json_message("RoundEndedEventForBot");
    ol_json_add_int(message, "roundNumber", results->round);
    ol_json_add_int(message, "turnNumber", results->turn);
    ol_write_score(cJSON_AddObjectToObject(message, "results"), own);
    return message;
}

cJSON *ol_game_ended_for_bot(const OlResults *results, const OlScore *own) {
    cJSON *message = ol_json_message("GameEndedEventForBot");
    ol_json_add_int(message, "numberOfRounds", results->round);
    ol_write_score(cJSON_AddObjectToObject(message, "results"), own);
    return message;
}
