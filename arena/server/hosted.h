// One game as its clients see it: intents go in and messages come out. No sockets and no clock.
#ifndef OUTLAST_ARENA_HOSTED_H
#define OUTLAST_ARENA_HOSTED_H

#include "arena/engine/engine.h"
#include "protocol/host/intents.h"

enum { OL_OBSERVERS = -1 }; // in place of a seat

// Receives each message, and deletes it.
typedef struct OlAudience {
    void *context;
    void (*tell)(void *context, int seat, cJSON *message);
} OlAudience;

// What the server keeps for one bot of the game.
typedef struct OlHostedBot {
    OlIntents intents;
    bool awaited;         // the next turn waits for its intent
    bool debugging;       // observers want its drawing
    bool refuses_batches; // of team messages; false once it has left
    char session[OL_NAME_BYTES];
    OlWireColour bullet_colour; // as of the last turn, which is what a shot gets
    OlJsonReader rejection;     // why its last message for this turn was not taken
    OlJsonReader dropped;       // what of its intents was not passed on; the caller clears it
} OlHostedBot;

typedef struct OlHostedGame {
    OlGameRecord game;
    OlParticipant participants[OL_MAX_BOTS];
    OlHostedBot seats[OL_MAX_BOTS];
    OlEngine *engine;
    OlAudience audience;
    OlWireColour *bullet_colours; // of this round's bullets, by id from 1
    int bullet_count;
} OlHostedGame;

// Copies the game. NULL if its bots do not fit its arena.
OlHostedGame *ol_hosted_create(const OlGameRecord *game, uint64_t seed, OlAudience audience);
void ol_hosted_destroy(OlHostedGame *hosted); // accepts NULL

// Takes a BotIntent for the next turn, unless it has a problem.
void ol_hosted_hear(OlHostedGame *hosted, int seat, const cJSON *message, OlJsonReader *json);

// Has the next tick tell observers why a message from the bot was not taken.
void ol_hosted_reject(OlHostedGame *hosted, int seat, const OlJsonReader *json);

// Plays a turn with the intents that have come, and tells everyone what happened.
OlProgress ol_hosted_play_turn(OlHostedGame *hosted);

#endif
