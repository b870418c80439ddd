#include "protocol/host/intents.h"

#include "protocol/host/observer.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

// In bytes a turn, so that one bot cannot swamp the observers.
enum { LONGEST_DRAWING = 256 << 10, LONGEST_CONSOLE = 64 << 10 };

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

// #RGB, #RGBA, #RRGGBB or #RRGGBBAA becomes one of the long forms, in capitals.
static void update_colour(OlJsonReader *dropped, const cJSON *message, const char *key,
                          char *colour) {
    const char *text = ol_json_optional_string(dropped, message, key);
    const size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    const bool is_short = digits == 3 || digits == 4;
    if ((is_short || digits == 6 || digits == 8) && text[1 + digits] == '\0') {
        *colour++ = '#';
        for (size_t i = 0; i < (is_short ? 2 * digits : digits); i++) {
            *colour++ = (char)toupper((unsigned char)text[1 + (is_short ? i / 2 : i)]);
        }
        *colour = '\0';
    } else if (*text) {
        ol_json_fail(dropped, key, "is not a colour");
    }
}

// As much as fits within `limit` bytes, in whole characters. False if that is not all.
static bool append_text(char **kept, const char *text, size_t limit) {
    const size_t used = *kept ? strlen(*kept) : 0;
    size_t length = strlen(text);
    length = length < limit - used ? length : limit - used;
    while (length > 0 && (text[length] & 0xC0) == 0x80) {
        length--;
    }
    char *longer = length > 0 ? realloc(*kept, used + length + 1) : NULL;
    if (!longer) {
        return !text[0];
    }
    memcpy(longer + used, text, length);
    longer[used + length] = '\0';
    *kept = longer;
    return !text[length];
}

static void forget(char **text) {
    free(*text);
    *text = NULL;
}

static void update_console(OlJsonReader *dropped, const cJSON *message, const char *key,
                           char **kept) {
    if (!append_text(kept, ol_json_optional_string(dropped, message, key), LONGEST_CONSOLE)) {
        ol_json_fail(dropped, key, "is cut off at 64 KiB a turn");
    }
}

static void update_drawing(OlJsonReader *dropped, const cJSON *message, OlIntents *intents) {
    const char *drawing = ol_json_optional_string(dropped, message, "debugGraphics");
    if (drawing[0] || !intents->given) {
        forget(&intents->drawing);
    }
    if (!append_text(&intents->drawing, drawing, LONGEST_DRAWING)) {
        forget(&intents->drawing);
        ol_json_fail(dropped, "debugGraphics", "has more than 256 KiB");
    }
}

static void update_team_messages(OlJsonReader *dropped, const cJSON *list, OlIntents *intents) {
    if (cJSON_GetArraySize(list) == 0) {
        return;
    }
    if (intents->team_messages) {
        ol_json_fail(dropped, "teamMessages", "replaces those of an earlier intent for this turn");
    }
    cJSON_Delete(intents->team_messages);
    intents->team_messages = cJSON_Duplicate(list, true);
}

void ol_read_intent(OlJsonReader *json, const cJSON *message, OlIntents *intents,
                    OlJsonReader *dropped) {
    OlWireIntent intent = intents->given ? intents->intent : (OlWireIntent){.fire_assist = true};
    update_intent(json, message, &intent);
    if (json->failed) {
        return;
    }
    update_team_messages(dropped, ol_json_field(message, "teamMessages"), intents);
    update_console(dropped, message, "stdOut", &intents->output);
    update_console(dropped, message, "stdErr", &intents->errors);
    update_drawing(dropped, message, intents);
    for (int part = 0; part < OL_COLOUR_COUNT; part++) {
        update_colour(dropped, message, OL_COLOUR_FIELDS[part], intents->colours[part].text);
    }
    intents->intent = intent;
    intents->given = true;
}

void ol_intents_end_turn(OlIntents *intents) {
    intents->given = false;
    cJSON_Delete(intents->team_messages);
    intents->team_messages = NULL;
}

void ol_intents_start_round(OlIntents *intents) {
    ol_intents_end_turn(intents);
    free(intents->drawing);
    *intents = (OlIntents){.output = intents->output, .errors = intents->errors};
}

void ol_intents_free(OlIntents *intents) {
    ol_intents_start_round(intents);
    forget(&intents->output);
    forget(&intents->errors);
}

static void write_text(cJSON *state, const char *key, const char *text) {
    if (text && text[0]) {
        cJSON_AddStringToObject(state, key, text);
    }
}

void ol_write_colours(cJSON *state, const OlIntents *intents, bool debugging) {
    for (int part = 0; part < OL_COLOUR_COUNT; part++) {
        write_text(state, OL_COLOUR_FIELDS[part], intents->colours[part].text);
    }
    cJSON_AddBoolToObject(state, "isDebuggingEnabled", debugging);
}

void ol_write_console(cJSON *state, OlIntents *intents, bool debugging) {
    write_text(state, "debugGraphics", debugging ? intents->drawing : NULL);
    write_text(state, "stdOut", intents->output);
    write_text(state, "stdErr", intents->errors);
    forget(&intents->output);
    forget(&intents->errors);
}
