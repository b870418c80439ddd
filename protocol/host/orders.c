#include "protocol/host/orders.h"

#include "protocol/state.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TEAM_MESSAGES = 5,
    LONGEST_TEAM_MESSAGE = 4096, // characters
    LONGEST_MESSAGE_TYPE = 1024,
    BULLET_COLOUR = 0,
    DRAWING = 0,
};

static const char *const COLOUR_KEYS[OL_COLOURED_PARTS] = {
    "bulletColor", "bodyColor",   "turretColor", "radarColor",
    "scanColor",   "tracksColor", "gunColor"};

// Longer texts are dropped, so that one bot cannot bury the observers.
static const struct {
    const char *key;
    size_t most_bytes;
} TEXTS[OL_PASSED_TEXTS] = {
    {"debugGraphics", 256 << 10}, {"stdOut", 16 << 10}, {"stdErr", 16 << 10}};

static void update_number(OlJsonReader *json, const cJSON *message, const char *key,
                          double *value) {
    if (ol_json_field(message, key)) {
        *value = ol_json_number(json, message, key, -DBL_MAX, DBL_MAX);
    }
}

static void update_flag(OlJsonReader *json, const cJSON *message, const char *key, bool *value) {
    if (ol_json_field(message, key)) {
        *value = ol_json_flag(json, message, key);
    }
}

static void update_intent(OlJsonReader *json, const cJSON *message, OlWireIntent *intent) {
    update_number(json, message, "targetSpeed", &intent->target_speed);
    update_number(json, message, "turnRate", &intent->turn_rate);
    update_number(json, message, "gunTurnRate", &intent->gun_turn_rate);
    update_number(json, message, "radarTurnRate", &intent->radar_turn_rate);
    update_number(json, message, "firepower", &intent->firepower);
    update_flag(json, message, "adjustGunForBodyTurn", &intent->adjust_gun_for_body);
    update_flag(json, message, "adjustRadarForBodyTurn", &intent->adjust_radar_for_body);
    update_flag(json, message, "adjustRadarForGunTurn", &intent->adjust_radar_for_gun);
    update_flag(json, message, "rescan", &intent->rescan);
    update_flag(json, message, "fireAssist", &intent->fire_assist);
}

static const char *text_in(const cJSON *message, const char *key) {
    return cJSON_GetStringValue(ol_json_field(message, key));
}

// #RGB, #RGBA, #RRGGBB or #RRGGBBAA becomes one of the long forms, in capitals.
static void update_colour(const char *text, char *colour) {
    const size_t digits = text && *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    const bool is_short = digits == 3 || digits == 4;
    if ((is_short || digits == 6 || digits == 8) && text[1 + digits] == '\0') {
        *colour++ = '#';
        for (size_t i = 0; i < (is_short ? 2 * digits : digits); i++) {
            *colour++ = (char)toupper((unsigned char)text[1 + (is_short ? i / 2 : i)]);
        }
        *colour = '\0';
    }
}

static void update_text(const char *text, size_t most_bytes, char **kept) {
    const size_t bytes = text ? strlen(text) : 0;
    if (bytes > 0 && bytes <= most_bytes) {
        free(*kept);
        *kept = malloc(bytes + 1);
        if (*kept) {
            memcpy(*kept, text, bytes + 1);
        }
    }
}

static size_t count_characters(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += (*text & 0xC0) != 0x80;
    }
    return count;
}

static bool is_deliverable(const cJSON *message) {
    OlJsonReader json = {0};
    const char *text = ol_json_string(&json, message, "message");
    const char *type = ol_json_string(&json, message, "messageType");
    if (ol_json_field(message, "receiverId")) {
        ol_read_id(&json, message, "receiverId");
    }
    return !json.failed && count_characters(text) <= LONGEST_TEAM_MESSAGE &&
           strlen(type) <= LONGEST_MESSAGE_TYPE;
}

static void update_team_messages(const cJSON *list, OlOrders *orders) {
    cJSON_Delete(orders->team_messages);
    orders->team_messages = cJSON_CreateArray();
    const cJSON *message = orders->team_messages ? list->child : NULL;
    for (int i = 0; message && i < MOST_TEAM_MESSAGES; i++, message = message->next) {
        if (is_deliverable(message)) {
            cJSON_AddItemToArray(orders->team_messages, cJSON_Duplicate(message, true));
        }
    }
}

void ol_read_orders(OlJsonReader *json, const cJSON *message, OlOrders *orders) {
    OlWireIntent intent = orders->given ? orders->intent : (OlWireIntent){.fire_assist = true};
    update_intent(json, message, &intent);
    const cJSON *team_messages = ol_json_optional_array(json, message, "teamMessages");
    if (json->failed) {
        return;
    }
    orders->given = true;
    orders->intent = intent;
    for (int i = 0; i < OL_COLOURED_PARTS; i++) {
        update_colour(text_in(message, COLOUR_KEYS[i]), orders->colours[i]);
    }
    for (int i = 0; i < OL_PASSED_TEXTS; i++) {
        update_text(text_in(message, TEXTS[i].key), TEXTS[i].most_bytes, &orders->texts[i]);
    }
    if (team_messages) {
        update_team_messages(team_messages, orders);
    }
}

void ol_orders_spent(OlOrders *orders) {
    orders->given = false;
    for (int i = 0; i < OL_PASSED_TEXTS; i++) {
        free(orders->texts[i]);
        orders->texts[i] = NULL;
    }
    cJSON_Delete(orders->team_messages);
    orders->team_messages = NULL;
}

void ol_write_looks(cJSON *state, const OlOrders *orders, bool debugging) {
    for (int i = 0; i < OL_COLOURED_PARTS; i++) {
        if (orders->colours[i][0]) {
            cJSON_AddStringToObject(state, COLOUR_KEYS[i], orders->colours[i]);
        }
    }
    cJSON_AddBoolToObject(state, "isDebuggingEnabled", debugging);
}

void ol_write_console(cJSON *state, const OlOrders *orders, bool debugging) {
    for (int i = 0; i < OL_PASSED_TEXTS; i++) {
        if (orders->texts[i] && (i != DRAWING || debugging)) {
            cJSON_AddStringToObject(state, TEXTS[i].key, orders->texts[i]);
        }
    }
}

void ol_write_bullet_colour(cJSON *bullet, const OlOrders *orders) {
    if (orders->colours[BULLET_COLOUR][0]) {
        cJSON_AddStringToObject(bullet, "color", orders->colours[BULLET_COLOUR]);
    }
}

int ol_team_message_receiver(const cJSON *message) {
    const cJSON *receiver = ol_json_field(message, "receiverId");
    return receiver ? receiver->valueint : OL_NOBODY;
}

void ol_append_team_message(cJSON *events, const cJSON *message, int sender_id, int turn) {
    cJSON *event = ol_append_blank_event(events, "TeamMessageEvent", turn);
    cJSON_AddStringToObject(event, "message", text_in(message, "message"));
    cJSON_AddStringToObject(event, "messageType", text_in(message, "messageType"));
    ol_json_add_int(event, "senderId", sender_id);
}
