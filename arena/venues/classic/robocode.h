// One battle in classic Robocode.
#ifndef OUTLAST_ARENA_BATTLE_ROBOCODE_H
#define OUTLAST_ARENA_BATTLE_ROBOCODE_H

#include "arena/run/scorer.h"

// Fills in the outcome's causes, and says what went wrong on the standard error.
Ending fight_in_robocode(const Run *run, const Battle *battle, Scorer *scorer, Outcome *outcome);

#endif
