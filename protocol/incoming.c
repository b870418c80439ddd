#include "protocol/incoming.h"

#include "protocol/state.h"
#include "protocol/text.h"

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

// False if the text does not fit or could not be sent on.
static bool copy_text(char *to, size_t size, const char *text) {
    const size_t bytes = strlen(text) + 1;
    if (bytes > size || !ol_is_utf8(text)) {
        return false;
    }
    memcpy(to, text, bytes);
    return true;
}

static void read_handshake(OlJsonReader *reader, const cJSON *json, OlServerHandshake *handshake) {
    *handshake = (OlServerHandshake){0};
    const char *version = ol_json_optional_string(reader, json, "version");
    snprintf(handshake->version, sizeof handshake->version, "%s", version);
    handshake->release = ol_release_number(version);
    if (!ol_release_is_compatible(handshake->release)) {
        return; // the other fields may not exist
    }
    if (!copy_text(handshake->session_id, sizeof handshake->session_id,
                   ol_json_string(reader, json, "sessionId"))) {
        ol_json_fail(reader, "sessionId", "is too long or not UTF-8");
    }
    if (ol_json_field(json, "behaviorVersion")) {
        handshake->behavior_version = ol_json_int(reader, json, "behaviorVersion", 0, INT_MAX);
    }
}

static void read_game(OlJsonReader *reader, const cJSON *json, OlIncoming *message) {
    OlGame *game = &message->game;
    *game = (OlGame){.my_id = ol_read_id(reader, json, "myId")};
    const cJSON *setup = ol_json_object(reader, json, "gameSetup");
    game->rules = ol_read_rules(reader, setup);
    game->rounds = ol_json_int(reader, setup, "numberOfRounds", 1, INT_MAX);
    game->turn_timeout_us = ol_json_int(reader, setup, "turnTimeout", 0, INT_MAX);
    message->ready_timeout_us = ol_json_field(setup, "readyTimeout")
                                    ? ol_json_int(reader, setup, "readyTimeout", 0, INT_MAX)
                                    : INT_MAX;

    const cJSON *teammates = ol_json_optional_array(reader, json, "teammateIds");
    const cJSON *teammate = NULL;
    cJSON_ArrayForEach(teammate, teammates) {
        const int id = ol_json_as_int(reader, teammate, "teammateIds", 0, OL_MAX_COUNT);
        if (id != game->my_id && game->teammate_count < OL_MAX_BOTS - 1) {
            game->teammate_ids[game->teammate_count++] = id;
        }
    }
}

// The payload is JSON: a string is unwrapped, and anything else is passed on as it is written. One
// that is too long for a brain is dropped.
static void add_team_message(int sender, const char *payload, OlTick *tick) {
    int *count = &tick->observation.message_count;
    assert(*count >= 0 && *count <= OL_MAX_TICK_MESSAGES);
    if (*count < OL_MAX_TICK_MESSAGES) {
        OlTeamMessage *message = &tick->messages[*count];
        message->peer = sender;
        cJSON *value = ol_json_parse(payload, strlen(payload), NULL);
        const char *text = cJSON_GetStringValue(value);
        *count += copy_text(message->text, sizeof message->text, text ? text : payload);
        cJSON_Delete(value);
    }
}

// A batch's payload lists several messages. A teammate wrote it, so a fault in it spares the tick.
static void read_team_messages(OlJsonReader *reader, const cJSON *event, OlTick *tick) {
    const int sender = ol_read_id(reader, event, "senderId");
    const char *payload = ol_json_string(reader, event, "message");
    if (strcmp(ol_json_optional_string(reader, event, "messageType"), "team-message-batch-v1") !=
        0) {
        add_team_message(sender, payload, tick);
        return;
    }
    cJSON *batch = ol_json_parse(payload, strlen(payload), NULL);
    const cJSON *items = ol_json_field(batch, "messages");
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, items) {
        const char *text = cJSON_GetStringValue(ol_json_field(item, "message"));
        if (text) {
            add_team_message(sender, text, tick);
        }
    }
    cJSON_Delete(batch);
}

static void add_event(OlJsonReader *reader, const cJSON *event, int my_id, OlTick *tick) {
    OlObservation *seen = &tick->observation;
    const char *type = ol_json_string(reader, event, "type");
    if (strcmp(type, "ScannedBotEvent") == 0) {
        if (seen->scan_count < OL_MAX_BOTS) {
            tick->scans[seen->scan_count++] = ol_read_scan(reader, event);
        }
    } else if (strcmp(type, "TeamMessageEvent") == 0) {
        read_team_messages(reader, event, tick);
    } else if (seen->event_count < OL_MAX_TICK_EVENTS &&
               ol_read_event(reader, event, my_id, &tick->events[seen->event_count])) {
        seen->event_count++;
    }
}

static void read_tick(OlJsonReader *reader, const cJSON *json, int my_id, OlTick *tick) {
    OlObservation *seen = &tick->observation;
    *seen = (OlObservation){.scans = tick->scans,
                            .events = tick->events,
                            .bullets = tick->bullets,
                            .messages = tick->messages};
    seen->round = ol_json_int(reader, json, "roundNumber", 1, OL_MAX_COUNT);
    seen->turn = ol_json_int(reader, json, "turnNumber", 1, OL_MAX_COUNT);

    const cJSON *state = ol_json_object(reader, json, "botState");
    seen->self = ol_read_bot_state(reader, state);
    tick->counts_all_bots = !ol_json_field(state, "enemyCount");
    const int enemies =
        ol_json_int(reader, tick->counts_all_bots ? json : state, "enemyCount", 0, OL_MAX_COUNT);
    seen->enemy_count = enemies < OL_MAX_BOTS ? enemies : OL_MAX_BOTS - 1;
    seen->drawing = ol_json_flag(reader, state, "isDebuggingEnabled");

    const cJSON *bullets = ol_json_array(reader, json, "bulletStates");
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, bullets) {
        if (seen->bullet_count < OL_MAX_TICK_BULLETS) {
            tick->bullets[seen->bullet_count++] = ol_read_bullet(reader, item);
        }
    }
    const cJSON *events = ol_json_array(reader, json, "events");
    cJSON_ArrayForEach(item, events) { add_event(reader, item, my_id, tick); }
}

// 0 if the server leaves it out.
static int read_total(OlJsonReader *reader, const cJSON *totals, const char *key) {
    return ol_json_field(totals, key) ? (int)ol_json_number(reader, totals, key, INT_MIN, INT_MAX)
                                      : 0;
}

static OlOwnResults read_results(OlJsonReader *reader, const cJSON *json, const char *round_key) {
    OlOwnResults results = {.round = ol_json_int(reader, json, round_key, 0, INT_MAX)};
    const cJSON *totals = ol_json_object(reader, json, "results");
    results.score = ol_json_number(reader, totals, "totalScore", INT_MIN, INT_MAX);
    results.first_places = ol_json_int(reader, totals, "firstPlaces", 0, INT_MAX);
    results.second_places = read_total(reader, totals, "secondPlaces");
    results.third_places = read_total(reader, totals, "thirdPlaces");
    results.survival = read_total(reader, totals, "survival");
    results.last_survivor_bonus = read_total(reader, totals, "lastSurvivorBonus");
    results.bullet_damage = read_total(reader, totals, "bulletDamage");
    results.bullet_kill_bonus = read_total(reader, totals, "bulletKillBonus");
    results.ram_damage = read_total(reader, totals, "ramDamage");
    results.ram_kill_bonus = read_total(reader, totals, "ramKillBonus");
    return results;
}

static OlIncomingType read_message(OlJsonReader *reader, const cJSON *json, int my_id,
                                   OlIncoming *message) {
    // Before 0.14.0 the key was "$type". Reading it lets us tell the user which server that is.
    const char *type =
        ol_json_string(reader, json, ol_json_field(json, "$type") ? "$type" : "type");
    if (strcmp(type, "TickEventForBot") == 0) {
        read_tick(reader, json, my_id, &message->tick);
        return OL_INCOMING_TICK;
    }
    if (strcmp(type, "ServerHandshake") == 0) {
        read_handshake(reader, json, &message->handshake);
        return OL_INCOMING_HANDSHAKE;
    }
    if (strcmp(type, "GameStartedEventForBot") == 0) {
        read_game(reader, json, message);
        return OL_INCOMING_GAME_STARTED;
    }
    if (strcmp(type, "RoundEndedEventForBot") == 0) {
        message->results = read_results(reader, json, "roundNumber");
        message->results.turn = ol_json_int(reader, json, "turnNumber", 0, OL_MAX_COUNT);
        return OL_INCOMING_ROUND_ENDED;
    }
    if (strcmp(type, "GameEndedEventForBot") == 0) {
        message->results = read_results(reader, json, "numberOfRounds");
        return OL_INCOMING_GAME_ENDED;
    }
    // RoundStartedEvent is among the others, since every tick names its own round.
    return strcmp(type, "SkippedTurnEvent") == 0 ? OL_INCOMING_SKIPPED_TURN : OL_INCOMING_OTHER;
}

bool ol_decode_incoming(OlJsonReader *reader, const char *text, size_t length, int my_id,
                        OlIncoming *message) {
    cJSON *json = ol_json_parse(text, length, NULL);
    if (!json) {
        *reader = (OlJsonReader){true, "it is not JSON, or is nested too deeply"};
        return false;
    }
    message->type = read_message(reader, json, my_id, message);
    cJSON_Delete(json);
    return !reader->failed;
}
