#include "protocol/host/team_messages.h"

#include "protocol/state.h"
#include "protocol/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PACKETS = 64,          // items of the list
    MOST_PAYLOADS = 128,        // where a batch counts for all that it holds
    LONGEST_MESSAGE = 48 << 10, // bytes
    LONGEST_LIST = 256 << 10,   // bytes, as compact JSON
};

static const char *text_in(const cJSON *message, const char *key) {
    return cJSON_GetStringValue(ol_json_field(message, key));
}

bool ol_is_team_message_batch(const cJSON *message) {
    return strcmp(text_in(message, "messageType"), "team-message-batch-v1") == 0;
}

static bool has_type_and_text(const cJSON *message) {
    const char *type = text_in(message, "messageType");
    return type && !ol_is_blank(type) && text_in(message, "message");
}

static cJSON *parse_text(const cJSON *message) {
    const char *text = text_in(message, "message");
    return ol_json_parse(text, strlen(text), NULL);
}

// 0 unless it is a list of messages whose texts are JSON other than null.
static int count_batch(const cJSON *message) {
    cJSON *batch = parse_text(message);
    const cJSON *items = ol_json_field(batch, "messages");
    bool sound = cJSON_IsArray(items);
    for (const cJSON *item = sound ? items->child : NULL; item && sound; item = item->next) {
        cJSON *payload = has_type_and_text(item) ? parse_text(item) : NULL;
        sound = payload && !cJSON_IsNull(payload);
        cJSON_Delete(payload);
    }
    const int count = sound ? cJSON_GetArraySize(items) : 0;
    cJSON_Delete(batch);
    return count;
}

// Returns how many payloads it holds.
static int check_packet(OlJsonReader *json, const cJSON *message) {
    if (!has_type_and_text(message)) {
        ol_json_fail(json, "teamMessages",
                     "has an item without a \"message\" or a \"messageType\"");
        return 0;
    }
    if (strlen(text_in(message, "message")) > LONGEST_MESSAGE) {
        ol_json_fail(json, "teamMessages", "has a message of more than 48 KiB");
    }
    if (ol_json_field(message, "receiverId")) {
        ol_read_id(json, message, "receiverId");
    }
    const int count = ol_is_team_message_batch(message) ? count_batch(message) : 1;
    if (count == 0) {
        ol_json_fail(json, "teamMessages", "has a batch that is empty or malformed");
    }
    return count;
}

void ol_check_team_messages(OlJsonReader *json, const cJSON *list) {
    if (cJSON_GetArraySize(list) > MOST_PACKETS) {
        ol_json_fail(json, "teamMessages", "has more than 64 items");
    }
    int payloads = 0;
    for (const cJSON *item = list ? list->child : NULL; item && !json->failed; item = item->next) {
        payloads += check_packet(json, item);
    }
    if (payloads > MOST_PAYLOADS) {
        ol_json_fail(json, "teamMessages", "has more than 128 messages, with those in batches");
    }
    char *text = payloads > 0 ? cJSON_PrintUnformatted(list) : NULL;
    if (text && strlen(text) > LONGEST_LIST) {
        ol_json_fail(json, "teamMessages", "has more than 256 KiB in all");
    }
    free(text);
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
