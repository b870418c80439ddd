// APS, the rumbles' measure: a bot's percentage of the points that it and one opponent scored,
// averaged over their battles, and then over its opponents.
#ifndef OUTLAST_ARENA_APS_H
#define OUTLAST_ARENA_APS_H

#include "arena/results/interval.h"

// One bot's figure against one opponent in one battle: its share, or a difference of two shares.
typedef struct OlMeeting {
    int battle, opponent;
    double value;
} OlMeeting;

// Those of one battle stand together. Start from zero, and free `items`.
typedef struct OlMeetings {
    OlMeeting *items;
    int count;
} OlMeetings;

void ol_meetings_add(OlMeetings *meetings, OlMeeting meeting);

// 50 if neither scored.
double ol_pairwise_share(double score, double other_score);

// Fills in, for each of `pool` opponents, how often it was met and the mean value (NAN if never).
void ol_pairwise_means(OlMeetings meetings, int pool, int *counts, double *means);

// The mean of those means. Its interval is for the luck of the battles against these opponents.
// An opponent that was met only once shows no luck by itself, so all of its distance from the
// expected value is taken for luck, which errs on the wide side. `others` is each opponent's APS,
// which makes that expectation better; or NULL.
OlEstimate ol_aps(OlMeetings meetings, int pool, const double *others);

// The same, with the interval kept within 0 and 100.
OlEstimate ol_aps_of_shares(OlMeetings meetings, int pool, const double *others);

#endif
