#include "tests/arena/callers.h"

#include "arena/common/arguments.h"
#include "arena/common/memory.h"
#include "protocol/host/controller.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATIENCE_US = 60 * 1000 * 1000 };

double number_in(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(ol_json_field(object, key));
}

const char *text_in(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(ol_json_field(object, key));
    return text ? text : "";
}

bool is_type(const cJSON *message, const char *type) {
    return strcmp(ol_json_type(message), type) == 0;
}

static void received(void *party, const char *text, size_t length) {
    (void)length;
    cJSON_AddItemToArray(((Caller *)party)->inbox, cJSON_CreateString(text));
}

static void closed(void *party, int code) {
    Caller *caller = party;
    caller->peer = NULL;
    caller->close_code = code;
}

OlHub *callers_hub(void) {
    return ol_hub_create(
        (OlHubSetup){.received = received, .closed = closed, .longest_message = 1 << 24});
}

Caller *call(OlHub *hub, int port) {
    Caller *caller = ol_array(1, sizeof *caller);
    caller->hub = hub;
    caller->inbox = cJSON_CreateArray();
    caller->peer = ol_hub_dial(hub, port, caller);
    ol_copy_name(caller->session, text_in(hear_until(caller, "ServerHandshake"), "sessionId"));
    return caller;
}

Caller *call_as(OlHub *hub, int port, const char *role, const char *name, const char *fields) {
    Caller *caller = call(hub, port);
    say(caller,
        "{\"type\":\"%sHandshake\",\"sessionId\":\"%s\",\"name\":\"%s\",\"version\":\"1\","
        "\"authors\":[\"Outlast\"]%s}",
        role, caller->session, name, fields);
    return caller;
}

void caller_free(Caller *caller) {
    cJSON_Delete(caller->inbox);
    cJSON_Delete(caller->message);
    free(caller->text);
    free(caller);
}

void say(Caller *caller, const char *format, ...) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = ol_must(open_memstream(&text, &size));
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
    va_end(arguments);
    fclose(stream);
    if (caller->peer) {
        ol_peer_send(caller->peer, text);
    }
    free(text);
}

const cJSON *hear(Caller *caller) {
    const int64_t deadline_us = ol_hub_now_us() + PATIENCE_US;
    while (caller->peer && !caller->inbox->child) {
        if (ol_hub_now_us() > deadline_us) {
            ol_die(EXIT_FAILURE, "the server is silent");
        }
        ol_hub_wait(caller->hub, deadline_us);
    }
    cJSON *first = cJSON_DetachItemFromArray(caller->inbox, 0);
    cJSON_Delete(caller->message);
    free(caller->text);
    caller->text = first ? strdup(first->valuestring) : NULL;
    caller->message = first ? cJSON_Parse(caller->text) : NULL;
    cJSON_Delete(first);
    return caller->message;
}

const cJSON *hear_until(Caller *caller, const char *type) {
    while (hear(caller)) {
        if (is_type(caller->message, type)) {
            return caller->message;
        }
    }
    ol_die(EXIT_FAILURE, "the connection closed before a %s", type);
}

void start_game_with(Caller *controller, int count, const OlGameRecord *game, OlStartTerms terms) {
    OlJoinedBot bots[OL_MAX_BOTS];
    OlJsonReader json = {0};
    int joined = -1;
    while (joined != count) {
        joined = ol_read_bot_list(&json, hear_until(controller, "BotListUpdate"), bots);
    }
    ol_peer_send_json(controller->peer, ol_start_game(game, terms, bots, count));
}

void get_ready(Caller *bot) {
    bot->id = (int)number_in(hear_until(bot, "GameStartedEventForBot"), "myId");
    say(bot, "{\"type\":\"BotReady\"}");
}
