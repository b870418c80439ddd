// Follows one battle's record, whatever the venue: shows its progress, counts it and records it.
#ifndef OUTLAST_ARENA_SCORER_H
#define OUTLAST_ARENA_SCORER_H

#include "arena/run/battle.h"
#include "arena/system/logs.h"

typedef struct Scorer Scorer;

// The three must outlive it.
Scorer *scorer_create(const Run *run, const Battle *battle, Outcome *outcome);

// Fills in the rest of the outcome.
void scorer_finish(Scorer *scorer);

// It has all four calls. Give it participants that label_participant has seen.
OlRecordSink scorer_sink(Scorer *scorer);

// Marks a bot in the results, if the game has not ended. False if it has such a mark already.
OL_PRINTF(4) bool scorer_mark(Scorer *scorer, int bot_id, OlFaultKind kind, const char *cause, ...);

// A log of this battle, which --logs keeps in a file. `number` counts the bots from 1, and is 0
// for a program that is no bot.
OlLog *scorer_log(const Scorer *scorer, int number, const char *name, const char *extension);

#endif
