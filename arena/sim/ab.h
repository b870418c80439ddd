// The A/B test: two variants play the same seeds and fields until the difference is known.
#ifndef OUTLAST_ARENA_AB_H
#define OUTLAST_ARENA_AB_H

#include "arena/stats/interval.h"
#include "run.h"

typedef enum OlVerdict {
    OL_UNDECIDED,
    OL_B_IS_BETTER,
    OL_B_IS_WORSE,
    OL_EQUAL, // within the margin
} OlVerdict;

typedef struct OlAbTest {
    OlStats *a, *b; // battle i of one is paired with battle i of the other
    double error_rate, margin;
    OlRatio differences; // B's share less A's, in points, of every pair judged so far
    OlEstimate difference;
    OlVerdict verdict;
} OlAbTest;

// Plays until there is a verdict, or --battles pairs. The caller frees the test.
OlAbTest ol_ab_play(const OlSimOptions *options, const OlVariant *a, const OlVariant *b);
void ol_ab_free(OlAbTest *test);

// Brings the difference and the verdict up to date with the battles.
void ol_ab_judge(OlAbTest *test);

void ol_ab_print(const OlAbTest *test, FILE *out);
struct cJSON *ol_ab_to_json(const OlAbTest *test);

// Tests the brain against itself with other random numbers: equally strong, yet other games.
void ol_ab_check(const OlSimOptions *options);

#endif
