// Plays one game of Tank Royale, turn by turn, with no sockets and no clock.
//
//     do {
//         progress = ol_engine_play_turn(engine);
//         for each seat with an ol_engine_observe:
//             if ol_engine_alive, ol_engine_command
//     } while (progress != OL_GAME_ENDED);
//
// A seat is a bot's index among the participants. Bots are handled in the order of their seats,
// which decides who gets a shared kill. Only ol_engine_create allocates.
#ifndef OUTLAST_ARENA_ENGINE_H
#define OUTLAST_ARENA_ENGINE_H

#include "protocol/host/record.h"
#include "protocol/host/wire.h"

#include <outlast/command.h>

typedef struct OlEngine OlEngine;

typedef enum OlProgress {
    OL_ROUND_GOES_ON,
    OL_ROUND_ENDED, // the next turn is turn 1 of the next round
    OL_GAME_ENDED,  // and its last round with it
} OlProgress;

// The most bots that find room to start in this arena; at most OL_MAX_BOTS.
int ol_engine_capacity(const OlRules *rules);

// Copies what it needs. The seed fixes every round's starts, whatever the bots then do.
// NULL when out of memory, or unless there are from 1 to ol_engine_capacity participants.
OlEngine *ol_engine_create(const OlGameRecord *game, uint64_t seed);
void ol_engine_destroy(OlEngine *engine); // accepts NULL

// Both take effect when a round begins.
void ol_engine_make_droid(OlEngine *engine, int seat);
void ol_engine_set_start(OlEngine *engine, int seat, OlWireStart start);

// What the bot is told when the game starts.
void ol_engine_describe(const OlEngine *engine, int seat, OlGame *game);

// Two ways to steer. Either holds until the next one, or to the end of the round.
void ol_engine_command(OlEngine *engine, int seat, const OlCommand *command);
void ol_engine_intend(OlEngine *engine, int seat, const OlWireIntent *intent);

OlProgress ol_engine_play_turn(OlEngine *engine);

// The rest describe the turn just played. What they return lasts until the next turn.

bool ol_engine_alive(const OlEngine *engine, int seat);
bool ol_engine_acted(const OlEngine *engine, int seat); // it had the energy to follow its intent

// NULL for a bot that died on an earlier turn. The next call overwrites it.
const OlObservation *ol_engine_observe(OlEngine *engine, int seat);

const OlTurnRecord *ol_engine_record(OlEngine *engine);

// Best first, unrounded, over the rounds that have ended.
const OlResults *ol_engine_results(const OlEngine *engine);

// One bot's own points, with the rank of its row in the results.
OlScore ol_engine_score(const OlEngine *engine, int seat);

OlWireBot ol_engine_wire_bot(const OlEngine *engine, int seat);

// Whether a team message that `sender` addressed to the id `receiver` (or to OL_NOBODY, for its
// whole team) reached `seat`. For hosts that carry messages themselves.
bool ol_engine_delivers(const OlEngine *engine, int sender, int receiver, int seat);

#endif
