// Clients come, say who they are, and go.
#include "arena/common/memory.h"
#include "arena/server/server.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_MESSAGE = 1 << 20, // bytes
    MOST_COMPLAINTS = 3,       // per client, lest it flood the log
};

void lobby_tell_observers(const Server *server, cJSON *message) {
    char *text = ol_must(ol_json_finish(message));
    for (const Client *client = server->clients; client; client = client->next) {
        if (client->role == OBSERVER || client->role == CONTROLLER) {
            ol_peer_send(client->peer, text);
        }
    }
    free(text);
}

bool lobby_observers_lag(const Server *server) {
    for (const Client *client = server->clients; client; client = client->next) {
        if (client->role != BOT && ol_peer_lags(client->peer)) {
            return true;
        }
    }
    return false;
}

static cJSON *bot_list(const Server *server) {
    cJSON *message = ol_json_message("BotListUpdate");
    cJSON *bots = cJSON_AddArrayToObject(message, "bots");
    for (const Client *client = server->clients; client; client = client->next) {
        if (client->role == BOT) {
            cJSON *bot = ol_append_profile(bots, &client->applicant);
            cJSON_AddStringToObject(bot, "host", client->address.host);
            ol_json_add_int(bot, "port", client->address.port);
        }
    }
    return message;
}

static bool is_admitted(const char *secrets, const char *secret) {
    if (secrets[0] == '\0') {
        return true;
    }
    while (secret && *secret && *secrets) {
        secrets += strspn(secrets, ", ");
        const size_t field = strcspn(secrets, ",");
        const size_t length = strlen(secret);
        if (strncmp(secrets, secret, length) == 0 &&
            length + strspn(secrets + length, " ") == field) {
            return true;
        }
        secrets += field;
    }
    return false;
}

static void admit_bot(Client *client, const cJSON *message, OlJsonReader *json) {
    const OlApplicant applicant = ol_read_bot_handshake(json, message);
    if (json->failed) {
        cJSON_Delete(applicant.profile);
        ol_peer_close(client->peer, OL_CLOSE_REFUSED, "Invalid handshake");
        return;
    }
    client->applicant = applicant;
    client->role = BOT;
    lobby_tell_observers(client->server, bot_list(client->server));
}

static Role role_asked(const char *type) {
    if (strcmp(type, "BotHandshake") == 0) {
        return BOT;
    }
    if (strcmp(type, "ObserverHandshake") == 0) {
        return OBSERVER;
    }
    return strcmp(type, "ControllerHandshake") == 0 ? CONTROLLER : STRANGER;
}

static void hear_stranger(Client *client, const cJSON *message, OlJsonReader *json) {
    const Server *server = client->server;
    const Role role = role_asked(ol_json_type(message));
    const char *secrets = role == BOT ? server->bot_secrets : server->controller_secrets;
    const char *session = cJSON_GetStringValue(ol_json_field(message, "sessionId"));
    if (role == STRANGER) {
        ol_json_fail(json, "type", "is not a handshake");
    } else if (!session || strcmp(session, client->session) != 0) {
        ol_json_fail(json, "sessionId", "is not the one that it was given");
        ol_peer_close(client->peer, OL_CLOSE_REFUSED, "Missing session id");
    } else if (!is_admitted(secrets, cJSON_GetStringValue(ol_json_field(message, "secret")))) {
        ol_json_fail(json, "secret", "is wrong");
        ol_peer_close(client->peer, OL_CLOSE_REFUSED, "Invalid secret");
    } else if (role == BOT) {
        admit_bot(client, message, json);
    } else {
        client->role = role;
        ol_peer_send_json(client->peer, bot_list(server));
    }
}

static void received(void *party, const char *text, size_t length) {
    Client *client = party;
    OlJsonReader json = {0};
    cJSON *message = ol_json_parse(text, length, NULL);
    if (!message) {
        ol_json_fail(&json, "message", "is not JSON");
    } else if (client->role == STRANGER) {
        hear_stranger(client, message, &json);
    } else if (client->role == BOT) {
        game_hear_bot(client, message, &json);
    } else if (client->role == CONTROLLER) {
        game_hear_controller(client->server, message, &json);
    }
    cJSON_Delete(message);
    if (json.failed && client->complaints < MOST_COMPLAINTS) {
        client->complaints++;
        fprintf(stderr, "Ignored a message from %s port %d: %s\n", client->address.host,
                client->address.port, json.problem);
    }
}

static void *accepted(void *context, OlPeer *peer) {
    Server *server = context;
    Client **end = &server->clients;
    while (*end) {
        end = &(*end)->next;
    }
    Client *client = *end = ol_array(1, sizeof *client);
    *client =
        (Client){.server = server, .peer = peer, .address = ol_peer_address(peer), .seat = NO_SEAT};
    snprintf(client->session, sizeof client->session, "session-%lu", ++server->sessions);
    ol_peer_send_json(peer, ol_server_handshake(client->session));
    return client;
}

static void closed(void *party, int code) {
    (void)code;
    Client *client = party;
    Client **link = &client->server->clients;
    while (*link != client) {
        link = &(*link)->next;
    }
    *link = client->next;
    if (client->role == BOT) {
        lobby_tell_observers(client->server, bot_list(client->server));
        game_lose_bot(client);
        cJSON_Delete(client->applicant.profile);
    }
    free(client);
}

OlHubSetup lobby_hub_setup(Server *server) {
    return (OlHubSetup){server, accepted, received, closed, LONGEST_MESSAGE};
}
