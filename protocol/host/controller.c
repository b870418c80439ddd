#include "protocol/host/controller.h"

#include "protocol/state.h"

#include <stdint.h>
#include <string.h>

cJSON *ol_controller_handshake(const cJSON *server_handshake) {
    OlJsonReader json = {0};
    cJSON *message = ol_json_message("ControllerHandshake");
    cJSON_AddStringToObject(message, "sessionId",
                            ol_json_string(&json, server_handshake, "sessionId"));
    cJSON_AddStringToObject(message, "name", "Outlast battle");
    cJSON_AddStringToObject(message, "version", "1");
    return message;
}

int ol_read_bot_list(OlJsonReader *json, const cJSON *message, OlJoinedBot bots[OL_MAX_BOTS]) {
    const cJSON *list = ol_json_array(json, message, "bots");
    int count = 0;
    for (const cJSON *item = list ? list->child : NULL; item && count < OL_MAX_BOTS;
         item = item->next) {
        OlJoinedBot *bot = &bots[count++];
        ol_copy_name(bot->session, ol_json_string(json, item, "sessionId"));
        ol_copy_name(bot->host, ol_json_string(json, item, "host"));
        ol_copy_name(bot->description, ol_json_optional_string(json, item, "description"));
        bot->port = ol_json_int(json, item, "port", 0, UINT16_MAX);
    }
    return count;
}

cJSON *ol_start_game(const OlGameRecord *game, OlStartTerms terms, const OlJoinedBot *bots,
                     int bot_count) {
    cJSON *message = ol_json_message("StartGame");
    cJSON *setup = cJSON_AddObjectToObject(message, "gameSetup");
    ol_write_setup(setup, game, terms);
    // A course's fork of the server needs this, and ends the game at that turn. Others ignore it.
    ol_json_add_int(setup, "maxTurnCount", INT32_MAX);
    cJSON *addresses = cJSON_AddArrayToObject(message, "botAddresses");
    for (int i = 0; i < bot_count; i++) {
        cJSON *address = ol_json_append_object(addresses);
        cJSON_AddStringToObject(address, "host", bots[i].host);
        ol_json_add_int(address, "port", bots[i].port);
    }
    return message;
}

int ol_id_of_session(const cJSON *game_started, const char *session) {
    OlJsonReader json = {0};
    const cJSON *participants = ol_json_array(&json, game_started, "participants");
    const cJSON *participant;
    cJSON_ArrayForEach(participant, participants) {
        if (strcmp(ol_json_string(&json, participant, "sessionId"), session) == 0) {
            return ol_read_id(&json, participant, "id");
        }
    }
    return OL_NOBODY;
}
