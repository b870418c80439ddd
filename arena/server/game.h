// The course of the practice server's one game at a time: a controller asks for it, the bots get
// ready, and turns follow the clock.
#ifndef OUTLAST_ARENA_SERVER_GAME_H
#define OUTLAST_ARENA_SERVER_GAME_H

#include "arena/server/clients.h"
#include "arena/server/hosted.h"

#include <outlast/random.h>

enum { UNLIMITED_TPS = -1, MOST_TPS = 999 };

typedef enum Phase { NO_GAME, GETTING_READY, PLAYING } Phase;

// Set the first four fields, and leave the rest zero.
typedef struct Game {
    const Clients *clients;
    bool initial_positions; // bots may choose where they start
    int tps;                // turns a second at most, or UNLIMITED_TPS
    OlRandom random;

    Phase phase;
    bool paused;
    bool debug_mode;     // it pauses after every turn
    OlGameRecord record; // of the last game that was asked for; its rounds are 0 before the first
    OlStartTerms terms;
    OlParticipant participants[OL_MAX_BOTS];
    Client *seated[OL_MAX_BOTS]; // NULL where a bot has left
    OlHostedGame *hosted;        // while it is PLAYING
    bool ticks_unsent;           // they leave during the next ol_hub_wait
    int64_t waiting_since_us;    // for the bots to be ready, or to answer
    int64_t next_turn_us;        // the earliest that `tps` allows
} Game;

// Each notes in `json` why it ignored a message. A bot's is NULL if `json` already says that.
void game_hear_bot(Game *game, Client *bot, const cJSON *message, OlJsonReader *json);
void game_hear_controller(Game *game, const cJSON *message, OlJsonReader *json);

void game_lose_bot(Game *game, const Client *bot);

// Does what is due, and returns the time at which more may be.
int64_t game_advance(Game *game);

#endif
