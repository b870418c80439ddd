#include "arena/server/clients.h"

#include "arena/system/memory.h"
#include "protocol/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DISTINCT_PROBLEMS = 20 }; // that are logged for one client

Client *clients_add(Clients *clients, OlPeer *peer, void *owner) {
    Client **end = &clients->first;
    while (*end) {
        end = &(*end)->next;
    }
    Client *client = *end = ol_array(1, sizeof *client);
    *client =
        (Client){.owner = owner, .peer = peer, .address = ol_peer_address(peer), .seat = NO_SEAT};
    snprintf(client->session, sizeof client->session, "session-%lu", ++clients->sessions);
    return client;
}

void clients_remove(Clients *clients, const Client *client) {
    Client **link = &clients->first;
    while (*link != client) {
        link = &(*link)->next;
    }
    *link = client->next;
}

Client *clients_find_bot(const Clients *clients, const char *host, int port) {
    Client *client = clients->first;
    while (client && (client->role != BOT || client->address.port != port ||
                      strcmp(client->address.host, host) != 0)) {
        client = client->next;
    }
    return client;
}

void clients_tell_observers(const Clients *clients, cJSON *message) {
    char *text = ol_must(ol_json_finish(message));
    for (const Client *client = clients->first; client; client = client->next) {
        if (client->role == OBSERVER || client->role == CONTROLLER) {
            ol_peer_send(client->peer, text);
        }
    }
    free(text);
}

bool clients_observers_lag(const Clients *clients) {
    for (const Client *client = clients->first; client; client = client->next) {
        if (client->role != BOT && ol_peer_lags(client->peer)) {
            return true;
        }
    }
    return false;
}

cJSON *clients_bot_list(const Clients *clients) {
    cJSON *message = ol_json_message("BotListUpdate");
    cJSON *bots = cJSON_AddArrayToObject(message, "bots");
    for (const Client *client = clients->first; client; client = client->next) {
        if (client->role == BOT) {
            cJSON *bot = ol_append_profile(bots, &client->handshake);
            cJSON_AddStringToObject(bot, "host", client->address.host);
            ol_json_add_int(bot, "port", client->address.port);
        }
    }
    return message;
}

static bool is_power_of_ten(long long number) {
    while (number % 10 == 0) {
        number /= 10;
    }
    return number == 1;
}

void client_log_problem(Client *client, const char *what, const char *problem) {
    const bool is_new = client->distinct_problems < MOST_DISTINCT_PROBLEMS &&
                        strcmp(problem, client->last_problem) != 0;
    client->distinct_problems += is_new;
    snprintf(client->last_problem, sizeof client->last_problem, "%s", problem);
    if (is_power_of_ten(++client->problems) || is_new) {
        char line[1024];
        snprintf(line, sizeof line, "%s from %s%s%s port %d: %s", what,
                 client->handshake.participant.name, client->role == BOT ? " at " : "",
                 client->address.host, client->address.port, problem);
        fprintf(stderr, "%s (%lld so far)\n", ol_make_printable(line), client->problems);
    }
}
