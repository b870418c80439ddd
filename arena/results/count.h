// Counts one battle from its record.
#ifndef OUTLAST_ARENA_COUNT_H
#define OUTLAST_ARENA_COUNT_H

#include "totals.h"

typedef struct OlCount OlCount;

OlCount *ol_count_create(const OlGameRecord *game);
void ol_count_destroy(OlCount *count); // accepts NULL

void ol_count_turn(OlCount *count, const OlTurnRecord *turn);
void ol_count_round(OlCount *count, const OlResults *results);

// The finished battle, which `count` owns. `seed` is NULL if there was none.
const OlTotals *ol_count_finish(OlCount *count, const OlResults *results, const uint64_t *seed);

#endif
