// From tallies to estimates. Rounds of one battle depend on each other, since bots learn as they
// play, so the unit of every interval is a battle.
#ifndef OUTLAST_ARENA_STANDINGS_H
#define OUTLAST_ARENA_STANDINGS_H

#include "interval.h"
#include "totals.h"

// A row with what follows from its tallies. Shares and rates are percentages.
typedef struct OlStanding {
    const OlRow *row;
    int index; // of the row
    OlEstimate share, last_alive_rate;
    OlEstimate ours_ratio; // our score over this row's, in the battles that both fought
    double mean_place, hit_rate;
} OlStanding;

// In the order of the rows. The caller frees the array.
OlStanding *ol_standings(const OlTotals *totals);

// The same, highest score first.
OlStanding *ol_standings_by_score(const OlTotals *totals);

// Our score over the mean of the others'.
OlEstimate ol_ours_to_field(const OlTotals *totals);

#endif
