// Noticing, during a Tank Royale battle, the bots whose scores will not show their strength.
#ifndef OUTLAST_ARENA_HEALTH_H
#define OUTLAST_ARENA_HEALTH_H

#include "arena/venues/tank_royale/field.h"
#include "protocol/host/controller.h"

// Fill in the first four fields and zero the rest.
typedef struct Health {
    const OlRunOptions *options;
    Field *field;
    OlScorer *scorer;
    OlBattleOutcome *outcome;

    // The official server reports no skipped turns, so there the pace and the tanks must tell.
    double last_turn_seconds;
    int slow_turns;                 // in a row that took the whole timeout
    OlBotState states[OL_MAX_BOTS]; // by contender, on the last turn
} Health;

// Each warns once of a bot, and marks it in the results.

// Also logs the consoles. False, with a cause in the outcome, if a bot has been silent for so long
// that a rumble should go on without it.
bool check_turn(Health *health, const OlTurnRecord *turn);

// For the rejected intents that the practice server adds to a tick.
void check_tick(Health *health, const cJSON *tick);

// For contenders that are no longer in the list.
void check_bot_list(Health *health, const OlJoinedBot *joined, int joined_count);

// Call it before the game's end reaches the scorer, when the last words of those that left are in.
void mark_leavers(Health *health);

#endif
