// arena/battle --robocode.
#ifndef OUTLAST_ARENA_BATTLE_ROBOCODE_H
#define OUTLAST_ARENA_BATTLE_ROBOCODE_H

#include "arena/controller/options.h"
#include "arena/stats/stats.h"

// True if every battle was finished. Ends the process, with the reason, on bad usage.
bool fight_in_robocode(const BattleOptions *options, OlStats *stats, bool (*interrupted)(void));

#endif
