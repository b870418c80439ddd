// Line-ups drawn from a pool by a seed, so that pairs meet about equally often.
#ifndef OUTLAST_ARENA_DRAW_H
#define OUTLAST_ARENA_DRAW_H

#include <stdint.h>

// Returns `seats` numbers below `pool` for each battle, which the caller frees. Two seats give a
// round robin, over and over. A longer draw begins with the shorter one.
int *ol_draw_lineups(int pool, int seats, int battles, uint64_t seed);

// Where a bot stands, lowest first, in the queue for a seat of that battle that has become free.
uint64_t ol_substitute_rank(uint64_t seed, int battle, int bot);

#endif
