#include "protocol/outgoing.h"

#include "protocol/angles.h"
#include "protocol/drawing.h"
#include "protocol/json.h"
#include "protocol/release.h"
#include "protocol/text.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const OL_PART_NAMES[] = {"body", "turret", "gun", "radar", "scan", "bullet", "tracks"};
static const char *const COLOUR_KEYS[OL_COLOUR_COUNT] = {"bodyColor",  "turretColor", "gunColor",
                                                         "radarColor", "scanColor",   "bulletColor",
                                                         "tracksColor"};

// Adds the parts that are not blank to `position`, which may be NULL.
static bool read_initial_position(const char *text, int release, cJSON *position) {
    const bool says_angle = ol_release_is_before(release, OL_RELEASE(0, 23, 0));
    const char *const keys[] = {"x", "y", says_angle ? "angle" : "direction"};
    for (size_t part = 0; part < sizeof keys / sizeof *keys; part++) {
        char *end = NULL;
        const double value = strtod(text, &end);
        if (!isfinite(value)) {
            return false;
        }
        if (end != text) {
            cJSON_AddNumberToObject(position, keys[part], value);
        }
        text = end + strspn(end, " \t");
        text += *text == ',';
    }
    return ol_is_blank(text);
}

bool ol_is_initial_position(const char *text) {
    return read_initial_position(text, OL_UNKNOWN_RELEASE, NULL);
}

static void add_text(cJSON *message, const char *key, const char *text) {
    if (text && text[0]) {
        cJSON_AddStringToObject(message, key, text);
    }
}

static void add_list(cJSON *message, const char *key, const OlTextList *list) {
    assert(list->count >= 0 && list->count <= OL_MAX_LIST_ITEMS);
    cJSON_AddItemToObject(message, key, cJSON_CreateStringArray(list->items, list->count));
}

char *ol_encode_handshake(const OlIdentity *identity, const char *session_id, int release) {
    cJSON *message = ol_json_message("BotHandshake");
    cJSON_AddStringToObject(message, "sessionId", session_id);
    add_text(message, "name", identity->name);
    add_text(message, "version", identity->version);
    add_list(message, "authors", &identity->authors);
    add_text(message, "description", identity->description);
    add_text(message, "homepage", identity->homepage);
    add_list(message, "countryCodes", &identity->country_codes);
    add_list(message, "gameTypes", &identity->game_types);
    add_text(message, "platform", identity->platform);
    add_text(message, "programmingLang", identity->language);
    if (identity->initial_position) {
        read_initial_position(identity->initial_position, release,
                              cJSON_AddObjectToObject(message, "initialPosition"));
    }
    if (identity->team_id != OL_NOBODY) {
        cJSON_AddNumberToObject(message, "teamId", identity->team_id);
        add_text(message, "teamName", identity->team_name);
        add_text(message, "teamVersion", identity->team_version);
    }
    cJSON_AddBoolToObject(message, "isDroid", identity->droid);
    // Without it, newer servers disconnect a teammate that sends us a batch.
    cJSON_AddNumberToObject(message, "teamMessageBatchVersion", 1);
    add_text(message, "secret", identity->secret);
    return ol_json_finish(message);
}

char *ol_encode_ready(void) { return ol_json_finish(ol_json_message("BotReady")); }

// Newer servers void the whole intent over one message that they cannot deliver.
static bool is_deliverable(const OlGame *game, const OlTeamMessage *message) {
    for (int i = 0; i < game->teammate_count; i++) {
        if (message->peer == OL_NOBODY || message->peer == game->teammate_ids[i]) {
            return ol_is_utf8(message->text);
        }
    }
    return false;
}

// Written as the official Java API writes a string. The Python and TypeScript APIs read that too;
// no type is known to both the Java and the .NET API.
static void add_team_message(cJSON *list, const OlTeamMessage *message) {
    cJSON *item = ol_json_append_object(list);
    char *payload = ol_json_finish(cJSON_CreateString(message->text));
    add_text(item, "message", payload);
    free(payload);
    add_text(item, "messageType", "java.lang.String");
    if (message->peer != OL_NOBODY) {
        cJSON_AddNumberToObject(item, "receiverId", message->peer);
    }
}

static void add_team_messages(cJSON *intent, const OlGame *game, const OlCommand *command) {
    assert(command->message_count <= OL_MAX_MESSAGES && game->teammate_count <= OL_MAX_BOTS);
    cJSON *list = NULL;
    for (int i = 0; i < command->message_count; i++) {
        if (is_deliverable(game, &command->messages[i])) {
            list = list ? list : cJSON_AddArrayToObject(intent, "teamMessages");
            add_team_message(list, &command->messages[i]);
        }
    }
}

static void add_console(cJSON *intent, const char *console, const char *log) {
    char text[2 * OL_LOG_BYTES];
    snprintf(text, sizeof text, "%s%s", console, log);
    text[ol_utf8_prefix(text)] = '\0';
    add_text(intent, "stdOut", text);
}

char *ol_encode_intent(const OlGame *game, const OlCommand *command, const OlPaint *paint,
                       const char *console) {
    // The server forgets whatever an intent leaves out, so every turn says everything.
    cJSON *intent = ol_json_message("BotIntent");
    ol_json_add_exact(intent, "targetSpeed", command->target_speed);
    ol_json_add_exact(intent, "turnRate", ol_turn_to_wire(command->body_turn));
    ol_json_add_exact(intent, "gunTurnRate", ol_turn_to_wire(command->gun_turn));
    ol_json_add_exact(intent, "radarTurnRate", ol_turn_to_wire(command->radar_turn));
    ol_json_add_exact(intent, "firepower", command->fire_power);
    cJSON_AddFalseToObject(intent, "adjustGunForBodyTurn");
    cJSON_AddFalseToObject(intent, "adjustRadarForBodyTurn");
    cJSON_AddFalseToObject(intent, "adjustRadarForGunTurn");
    cJSON_AddFalseToObject(intent, "fireAssist"); // it would re-aim our shots
    cJSON_AddTrueToObject(intent, "rescan");      // a bot at rest would otherwise be blind
    for (int part = 0; part < OL_COLOUR_COUNT; part++) {
        char chosen[sizeof *paint->colours] = "";
        if (command->colours[part]) {
            snprintf(chosen, sizeof chosen, "#%06X", (unsigned)(command->colours[part] >> 8));
        }
        add_text(intent, COLOUR_KEYS[part], chosen[0] ? chosen : paint->colours[part]);
    }
    add_team_messages(intent, game, command);
    add_console(intent, console, command->log);
    if (command->shape_count > 0) {
        char *drawing = ol_drawing_to_svg(command);
        add_text(intent, "debugGraphics", drawing);
        free(drawing);
    }
    return ol_json_finish(intent);
}
