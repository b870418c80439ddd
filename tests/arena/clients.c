#include "tests/arena/clients.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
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
    cJSON_AddItemToArray(((TestClient *)party)->inbox, cJSON_CreateString(text));
}

static void closed(void *party, int code) {
    TestClient *client = party;
    client->peer = NULL;
    client->close_code = code;
}

OlHub *clients_hub(void) {
    return ol_hub_create(
        (OlHubSetup){.received = received, .closed = closed, .longest_message = 1 << 24});
}

TestClient *connect_client(OlHub *hub, int port) {
    TestClient *client = ol_array(1, sizeof *client);
    client->hub = hub;
    client->inbox = cJSON_CreateArray();
    client->peer = ol_hub_dial(hub, port, client);
    ol_copy_name(client->session, text_in(hear_until(client, "ServerHandshake"), "sessionId"));
    return client;
}

TestClient *connect_as(OlHub *hub, int port, const char *role, const char *name,
                       const char *fields) {
    TestClient *client = connect_client(hub, port);
    say(client,
        "{\"type\":\"%sHandshake\",\"sessionId\":\"%s\",\"name\":\"%s\",\"version\":\"1\","
        "\"authors\":[\"Outlast\"]%s}",
        role, client->session, name, fields);
    return client;
}

void client_free(TestClient *client) {
    cJSON_Delete(client->inbox);
    cJSON_Delete(client->message);
    free(client->text);
    free(client);
}

void say(TestClient *client, const char *format, ...) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = ol_must(open_memstream(&text, &size));
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
    va_end(arguments);
    fclose(stream);
    if (client->peer) {
        ol_peer_send(client->peer, text);
    }
    free(text);
}

const cJSON *hear(TestClient *client) {
    const int64_t deadline_us = ol_hub_now_us() + PATIENCE_US;
    while (client->peer && !client->inbox->child) {
        if (ol_hub_now_us() > deadline_us) {
            ol_die(EXIT_FAILURE, "the server is silent");
        }
        ol_hub_wait(client->hub, deadline_us);
    }
    cJSON *first = cJSON_DetachItemFromArray(client->inbox, 0);
    cJSON_Delete(client->message);
    free(client->text);
    client->text = first ? strdup(first->valuestring) : NULL;
    client->message = first ? cJSON_Parse(client->text) : NULL;
    cJSON_Delete(first);
    return client->message;
}

const cJSON *hear_until(TestClient *client, const char *type) {
    while (hear(client)) {
        if (is_type(client->message, type)) {
            return client->message;
        }
    }
    ol_die(EXIT_FAILURE, "the connection closed before a %s", type);
}

void start_game_with(TestClient *controller, int count, const OlGameRecord *game,
                     OlStartTerms terms) {
    OlJoinedBot bots[OL_MAX_BOTS];
    OlJsonReader json = {0};
    int joined = -1;
    while (joined != count) {
        joined = ol_read_bot_list(&json, hear_until(controller, "BotListUpdate"), bots);
    }
    ol_peer_send_json(controller->peer, ol_start_game(game, terms, bots, count));
}

void get_ready(TestClient *bot) {
    bot->id = (int)number_in(hear_until(bot, "GameStartedEventForBot"), "myId");
    say(bot, "{\"type\":\"BotReady\"}");
}
