// A rumble's ranking by APS, and its table and CSV.
#ifndef OUTLAST_ARENA_RANKING_H
#define OUTLAST_ARENA_RANKING_H

#include "aps.h"
#include "arena/results/standings.h"
#include "rumble.h"

typedef struct OlRank {
    OlStanding standing; // its index is the entry's
    OlMeetings meetings; // with those that are not left out
    OlEstimate aps;      // NAN for a bot that is left out, or has not played
    double survival;     // the percentage of its opponents that it outlived, over all rounds
    int battles;
} OlRank;

// One for each entry, best first, and those without an APS last.
OlRank *ol_ranking_create(const OlRumble *rumble);
void ol_ranking_destroy(OlRank *ranks, const OlRumble *rumble);

// The ranking as a table, and then who was left out and why.
void ol_rumble_print(const OlRumble *rumble, FILE *out);

// Replaces a file, as ol_replace_file does. False, with errno set, if it cannot.
bool ol_rumble_save_csv(const OlRumble *rumble, const char *path);

#endif
