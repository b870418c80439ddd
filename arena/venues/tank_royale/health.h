// Noticing, during a Tank Royale battle, the bots whose scores will not show their strength.
#ifndef OUTLAST_ARENA_HEALTH_H
#define OUTLAST_ARENA_HEALTH_H

#include "arena/venues/tank_royale/field.h"

// Fill in the first four fields and zero the rest.
typedef struct OlHealth {
    const OlRunOptions *options;
    OlField *field;
    OlScorer *scorer;
    OlBattleOutcome *outcome;

    int round, turn; // the last one played

    // The official server reports no skipped turns, so there the pace and the tanks must tell.
    bool paced; // every turn takes its whole time, so the pace tells nothing
    double last_turn_seconds;
    int slow_turns;                 // in a row that took the whole timeout
    OlBotState states[OL_MAX_BOTS]; // by contender, on the last turn
} OlHealth;

// Each warns once of a bot, and marks it in the results.

// Also logs the consoles. False, with a cause in the outcome, if a bot has been silent for so long
// that a rumble should go on without it.
bool ol_check_turn(OlHealth *health, const OlTurnRecord *turn);

// For the rejected intents that the practice server adds to a tick.
void ol_check_tick(OlHealth *health, const cJSON *tick);

// For contenders that are no longer in the list.
void ol_check_bot_list(OlHealth *health, const OlJoinedBot *joined, int joined_count);

#endif
