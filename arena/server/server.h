// The practice server: its clients (lobby.c) and the course of its one game at a time (game.c).
#ifndef OUTLAST_ARENA_SERVER_H
#define OUTLAST_ARENA_SERVER_H

#include "arena/net/hub.h"
#include "arena/server/hosted.h"
#include "protocol/host/server.h"

#include <outlast/random.h>

enum { UNLIMITED_TPS = -1, MOST_TPS = 999, NO_SEAT = -1 };

typedef enum Role { STRANGER, BOT, OBSERVER, CONTROLLER } Role;

typedef struct Client {
    struct Client *next;
    struct Server *server;
    OlPeer *peer;
    OlAddress address;
    char session[32];
    Role role;
    int complaints;

    OlApplicant applicant;
    int seat;
    bool ready;
} Client;

typedef enum Phase { NO_GAME, GETTING_READY, PLAYING } Phase;

typedef struct Server {
    const char *bot_secrets, *controller_secrets; // parted by commas; "" admits everyone
    bool initial_positions;
    int tps; // turns a second at most, or UNLIMITED_TPS
    OlRandom random;

    Client *clients; // oldest first
    unsigned long sessions;

    Phase phase;
    bool paused;
    OlGameRecord game;
    OlStartTerms terms;
    OlParticipant participants[OL_MAX_BOTS];
    Client *seated[OL_MAX_BOTS]; // NULL where a bot has left
    OlHostedGame *hosted;
    bool ticks_unsent;        // they leave during the next ol_hub_wait
    int64_t waiting_since_us; // for the bots to be ready, or to answer
    int64_t next_turn_us;     // the earliest that `tps` allows
} Server;

OlHubSetup lobby_hub_setup(Server *server);
void lobby_tell_observers(const Server *server, cJSON *message); // and deletes it
bool lobby_observers_lag(const Server *server);

// Each notes in `json` why it ignored a message.
void game_hear_bot(Client *bot, const cJSON *message, OlJsonReader *json);
void game_hear_controller(Server *server, const cJSON *message, OlJsonReader *json);
void game_lose_bot(Client *bot);

// Does what is due, and returns the time at which more may be.
int64_t game_advance(Server *server);

#endif
