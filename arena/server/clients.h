// The practice server's connections, and what each has said about itself.
#ifndef OUTLAST_ARENA_CLIENTS_H
#define OUTLAST_ARENA_CLIENTS_H

#include "arena/system/hub.h"
#include "protocol/host/server.h"

enum { NO_SEAT = -1 };

typedef enum Role { STRANGER, BOT, OBSERVER, CONTROLLER } Role; // a stranger until its handshake

typedef struct Client {
    struct Client *next;
    void *owner; // whoever handles its messages
    OlPeer *peer;
    OlAddress address;
    char session[32];
    Role role;
    long long problems;    // with its messages, so far
    int distinct_problems; // those unlike the one before
    char last_problem[256];

    OlBotHandshake handshake;
    int seat; // in the current game
    bool ready;
    bool debugging; // observers want its drawing; lasts from game to game
} Client;

typedef struct Clients {
    Client *first; // oldest first
    unsigned long sessions;
} Clients;

Client *clients_add(Clients *clients, OlPeer *peer, void *owner);
void clients_remove(Clients *clients, const Client *client); // the caller frees it

Client *clients_find_bot(const Clients *clients, const char *host, int port); // or NULL

// Controllers are observers too.
void clients_tell_observers(const Clients *clients, cJSON *message); // and deletes it
bool clients_observers_lag(const Clients *clients);

cJSON *clients_bot_list(const Clients *clients);

// Says on stderr what was not acted on. Repeats are counted, and shown at each power of ten.
void client_log_problem(Client *client, const char *what, const char *problem);

#endif
