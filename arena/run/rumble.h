// arena/battle --rumble.
#ifndef OUTLAST_ARENA_BATTLE_RUMBLE_H
#define OUTLAST_ARENA_BATTLE_RUMBLE_H

#include "arena/run/battle.h"

// Prints and saves what was finished, however it ends. True if no battle is left to fight.
bool run_rumble(const Run *run);

#endif
