// Temporary bot directories for our own brains, each with its settings and its seed.
#ifndef OUTLAST_ARENA_STAND_INS_H
#define OUTLAST_ARENA_STAND_INS_H

#include "arena/controller/options.h"

// Returns the side's directory: a bot's, or a team's in a game of teams. Each bot has a description
// of its own, by which it is told from its namesakes.
const char *make_stand_in(const BattleOptions *options, OlPlayer player, int side, uint64_t seed);

#endif
