// One bot's round in figures, as the player's panel shows them. All but the death add up.
#ifndef OUTLAST_ARENA_BREAKDOWN_H
#define OUTLAST_ARENA_BREAKDOWN_H

#include "protocol/json.h"
#include "summary.h"

// Adds "distanceBands" and "powerBands": the upper ends of all but the last band of each.
void ol_add_bands(cJSON *game);

// web/battle.js describes it as Breakdown. The caller deletes it.
cJSON *ol_breakdown(const OlRoundSummary *summary, int index);

#endif
