// The paired difference in APS between the subjects of two rumbles on the same line-ups.
#ifndef OUTLAST_ARENA_COMPARE_H
#define OUTLAST_ARENA_COMPARE_H

#include "arena/results/interval.h"
#include "bot/error.h"
#include "rumble.h"

// All of it is over the line-ups that both subjects met.
typedef struct OlComparison {
    const OlRumble *a, *b;
    int pairs; // of battles
    OlEstimate a_aps, b_aps;
    OlEstimate difference; // B's less A's
} OlComparison;

// Fails unless both have a subject and a line-up in common, and differ in nothing but the subject
// and its own settings. The rumbles must outlive the comparison.
bool ol_rumble_compare(const OlRumble *a, const OlRumble *b, OlComparison *comparison,
                       OlError *error);

void ol_comparison_print(const OlComparison *comparison, FILE *out);
struct cJSON *ol_comparison_to_json(const OlComparison *comparison); // the caller deletes it

#endif
