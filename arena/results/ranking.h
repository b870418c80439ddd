// A rumble's ranking by APS.
#ifndef OUTLAST_ARENA_RANKING_H
#define OUTLAST_ARENA_RANKING_H

#include "aps.h"
#include "arena/results/standings.h"
#include "rumble.h"

typedef struct OlRank {
    OlStanding standing; // its index is the entry's
    OlMeetings meetings; // with those that are not left out
    OlEstimate aps;      // NAN for a bot that is left out, or has not played
    double survival;     // the percentage of those opponents that it outlived, over all rounds
    int battles;
} OlRank;

// One for each entry, best first, and those without an APS last.
OlRank *ol_ranking_create(const OlRumble *rumble);
void ol_ranking_destroy(OlRank *ranks, const OlRumble *rumble);

#endif
