#include "tests/fuzz/invariants.h"

#include "protocol/text.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

void broken_invariant(const char *condition) {
    fprintf(stderr, "broken invariant: %s\n", condition);
    abort();
}

OlSession *quiet_session(const OlBrainConfig *brain) {
    static const OlIdentity IDENTITY = {.name = "Fuzz", .version = "1", .team_id = OL_NOBODY};
    OlSession *session = ol_session_create((OlSessionSetup){brain, .identity = &IDENTITY});
    REQUIRE(session);
    return session;
}

cJSON *parse_reply(const char *text) {
    REQUIRE(text && ol_is_utf8(text));
    cJSON *json = ol_json_parse(text, strlen(text), NULL);
    REQUIRE(ol_json_type(json)[0]);
    return json;
}

static void check_intent(const cJSON *intent) {
    OlJsonReader reader = {0};
    ol_json_number(&reader, intent, "targetSpeed", -DBL_MAX, DBL_MAX);
    ol_json_number(&reader, intent, "turnRate", -DBL_MAX, DBL_MAX);
    ol_json_number(&reader, intent, "gunTurnRate", -DBL_MAX, DBL_MAX);
    ol_json_number(&reader, intent, "radarTurnRate", -DBL_MAX, DBL_MAX);
    ol_json_number(&reader, intent, "firepower", 0, OL_MAX_POWER);
    const char *drawing = ol_json_optional_string(&reader, intent, "debugGraphics");
    REQUIRE(!reader.failed);
    REQUIRE(!strstr(drawing, "nan") && !strstr(drawing, "inf"));
    REQUIRE(cJSON_GetArraySize(ol_json_field(intent, "teamMessages")) <= OL_MAX_MESSAGES);
}

int check_replies(OlSession *session) {
    int intents = 0;
    while (ol_session_has_reply(session)) {
        char *text = ol_session_reply(session);
        cJSON *reply = parse_reply(text);
        if (strcmp(ol_json_type(reply), "BotIntent") == 0) {
            check_intent(reply);
            intents++;
        }
        cJSON_Delete(reply);
        free(text);
    }
    REQUIRE(intents <= 1);
    return intents;
}
