// Battles of one line-up: for its standings, or in pairs for an A/B test of two bots in it.
#ifndef OUTLAST_ARENA_BATTLE_STANDINGS_H
#define OUTLAST_ARENA_BATTLE_STANDINGS_H

#include "arena/run/battle.h"

// Each prints and saves what was finished, however it ends. True if it did all that was asked.
bool run_standings(const Run *run);
bool run_ab_test(const Run *run);

#endif
