// The A/B test: two variants play the same battles, in pairs, until the difference is known.
#ifndef OUTLAST_ARENA_AB_H
#define OUTLAST_ARENA_AB_H

#include "interval.h"
#include "stats.h"

#define OL_AB_ERROR_RATE 0.05 // unless --alpha says otherwise
#define OL_AB_MARGIN 0.1      // unless --margin does; in points of share

enum { OL_AB_LINE_BYTES = 128 };

typedef enum OlVerdict {
    OL_UNDECIDED,
    OL_B_IS_BETTER,
    OL_B_IS_WORSE,
    OL_EQUAL, // within the margin
} OlVerdict;

// Fill in the first four fields and zero the rest.
typedef struct OlAbTest {
    OlStats *a, *b; // owned; battle i of one is paired with battle i of the other
    double error_rate, margin;
    OlRatio differences; // B's share less A's, in points, of every pair judged so far
    OlEstimate difference;
    OlVerdict verdict;
} OlAbTest;

void ol_ab_free(OlAbTest *test);

// Brings the difference and the verdict up to date with the battles, of which `a` and `b` must have
// equally many. It may be asked after every pair.
void ol_ab_judge(OlAbTest *test);

// The second half of that: the difference and the verdict from `differences` alone.
void ol_ab_weigh(OlAbTest *test);

// Words the last pair that was judged, and the mean so far, as a line of progress with no end.
void ol_ab_word_pair(const OlAbTest *test, char line[OL_AB_LINE_BYTES]);

void ol_ab_print(const OlAbTest *test, FILE *out);
struct cJSON *ol_ab_to_json(const OlAbTest *test); // the caller deletes it

#endif
