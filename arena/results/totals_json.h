// The results JSON. Besides the standings it keeps each battle's scores, so that a merge can work
// the intervals out afresh.
#ifndef OUTLAST_ARENA_TOTALS_JSON_H
#define OUTLAST_ARENA_TOTALS_JSON_H

#include "protocol/json.h"
#include "standings.h"

// "bots" is in the order of `standings`. A battle's lists have an entry for every bot, unless
// `short_lists` is set: they then have those that played, and "bots" says which those are.
cJSON *ol_totals_to_json(const OlTotals *totals, const OlStanding *standings, bool short_lists);

// Rows come in the order of "bots". The caller frees the totals, also when the reader has failed.
OlTotals ol_totals_from_json(OlJsonReader *reader, const cJSON *json);

// A seed is written as text, since a JSON number cannot hold 64 bits.
void ol_json_add_seed(cJSON *object, uint64_t seed);

#endif
