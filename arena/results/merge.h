// Whether two runs are of one experiment, and so may be added up.
#ifndef OUTLAST_ARENA_STATS_MERGE_H
#define OUTLAST_ARENA_STATS_MERGE_H

#include "bot/error.h"
#include "totals.h"

#include <stddef.h>

// False, with the reason in `error`, if the venue, game, settings, bots or their versions or
// contents differ, or if a battle would count twice.
bool ol_can_merge(const OlTotals *into, const OlTotals *from, OlError *error);

// False, with a sentence about it in `error`, unless the two texts are the same.
bool ol_require_same(const char *what, const char *theirs, const char *ours, OlError *error);

// Likewise for two sides' checksums. A side without one passes.
bool ol_same_contents(const OlSide *theirs, const OlSide *ours, OlError *error);

// The battles of some totals, each known by its seed if it has one. The caller frees `keys`.
typedef struct OlBattleSet {
    uint64_t *keys; // ascending
    size_t count;
} OlBattleSet;

OlBattleSet ol_battle_set(const OlTotals *totals);
bool ol_is_among(uint64_t seed, OlBattleSet set);

#endif
