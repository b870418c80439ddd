#include "arena/server/lobby.h"

#include "protocol/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_MESSAGE = 1 << 20, // bytes
    EXCERPT_BYTES = 20,        // shown on each side of where a message stops being JSON
};

static void announce_bots(const Clients *clients) {
    clients_tell_observers(clients, clients_bot_list(clients));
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

static void admit_bot(Lobby *lobby, Client *client, const cJSON *message, OlJsonReader *json) {
    const OlBotHandshake handshake = ol_read_bot_handshake(json, message);
    if (json->failed) {
        cJSON_Delete(handshake.profile);
        ol_peer_close(client->peer, OL_CLOSE_REFUSED, "Invalid handshake");
        return;
    }
    client->handshake = handshake;
    client->role = BOT;
    announce_bots(&lobby->clients);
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

static void hear_stranger(Lobby *lobby, Client *client, const cJSON *message, OlJsonReader *json) {
    const Role role = role_asked(ol_json_type(message));
    const char *secrets = role == BOT ? lobby->bot_secrets : lobby->controller_secrets;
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
        admit_bot(lobby, client, message, json);
    } else {
        client->role = role;
        ol_peer_send_json(client->peer, clients_bot_list(&lobby->clients));
    }
}

// The excerpt shows the usual cause, a NaN, with the name of its field.
static void note_bad_json(OlJsonReader *json, const char *text, size_t length, size_t offset) {
    const size_t from = offset > EXCERPT_BYTES ? offset - EXCERPT_BYTES : 0;
    const size_t to = offset + EXCERPT_BYTES < length ? offset + EXCERPT_BYTES : length;
    char problem[2 * EXCERPT_BYTES + 32];
    snprintf(problem, sizeof problem, "is not JSON near: %.*s", (int)(to - from), text + from);
    ol_json_fail(json, "message", ol_make_printable(problem));
}

static void received(void *party, const char *text, size_t length) {
    Client *client = party;
    Lobby *lobby = client->owner;
    OlJsonReader json = {0};
    size_t offset = 0;
    cJSON *message = ol_json_parse(text, length, &offset);
    if (!message) {
        note_bad_json(&json, text, length, offset);
    }
    if (client->role == STRANGER) {
        hear_stranger(lobby, client, message, &json);
    } else if (client->role == BOT) {
        game_hear_bot(&lobby->game, client, message, &json);
    } else if (client->role == CONTROLLER) {
        game_hear_controller(&lobby->game, message, &json);
    } else {
        ol_json_fail(&json, "message", "is from an observer, which can only watch");
    }
    cJSON_Delete(message);
    if (json.failed) {
        client_log_problem(client, "Ignored a message", json.problem);
    }
}

static void *accepted(void *context, OlPeer *peer) {
    Lobby *lobby = context;
    const Game *game = &lobby->game;
    Client *client = clients_add(&lobby->clients, peer, lobby);
    ol_peer_send_json(peer,
                      ol_server_handshake(client->session,
                                          game->record.rounds ? &game->record : NULL, game->terms));
    return client;
}

static void closed(void *party, int code) {
    (void)code;
    Client *client = party;
    Lobby *lobby = client->owner;
    clients_remove(&lobby->clients, client);
    if (client->role == BOT) {
        announce_bots(&lobby->clients);
        game_lose_bot(&lobby->game, client);
        cJSON_Delete(client->handshake.profile);
    }
    free(client);
}

OlHubSetup lobby_hub_setup(Lobby *lobby) {
    return (OlHubSetup){lobby, accepted, received, closed, LONGEST_MESSAGE, false};
}
