// Whether two runs are of one experiment, and so may be added up.
#ifndef OUTLAST_ARENA_STATS_MERGE_H
#define OUTLAST_ARENA_STATS_MERGE_H

#include "totals.h"

#include <stddef.h>

// False, with the reason in `error`, if the venue, game, settings, bots or their versions differ,
// or if a battle would count twice.
bool ol_can_merge(const OlTotals *into, const OlTotals *from, char *error, size_t error_size);

// False, with a sentence about it in `error`, unless the two texts are the same.
bool ol_require_same(const char *what, const char *theirs, const char *ours, char *error,
                     size_t error_size);

#endif
