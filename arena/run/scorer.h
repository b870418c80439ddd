// Follows one battle's record, whatever the venue: shows its progress, counts it and records it.
#ifndef OUTLAST_ARENA_RUN_SCORER_H
#define OUTLAST_ARENA_RUN_SCORER_H

#include "arena/system/logs.h"
#include "arena/viewer/watch.h"
#include "battle.h"
#include "options.h"

// What a scorer needs to know of the run and its venue.
typedef struct OlScoring {
    const OlRunOptions *options;
    const char *venue;
    int rounds_per_report;
    OlWatch *watch; // or NULL
    bool steered;
} OlScoring;

typedef struct OlScorer OlScorer;

// The battle and the outcome must outlive it.
OlScorer *ol_scorer_create(OlScoring scoring, const OlBattle *battle, OlBattleOutcome *outcome);

// Fills in the rest of the outcome, and frees the scorer.
void ol_scorer_finish(OlScorer *scorer, OlEnding ending);

// It has all four calls. Give it the participants in the order of the battle's sides, after
// ol_label_participant.
OlRecordSink ol_scorer_sink(OlScorer *scorer);

// Marks a bot in the results, if the game has not ended. False if it has such a mark already.
OL_PRINTF(4)
bool ol_scorer_mark(OlScorer *scorer, int bot_id, OlFaultKind kind, const char *cause, ...);

// A log of this battle, which --logs keeps in a file. `number` counts the bots from 1, and is 0
// for a program that is no bot.
OlLog *ol_scorer_log(const OlScorer *scorer, int number, const char *name, const char *extension);

#endif
