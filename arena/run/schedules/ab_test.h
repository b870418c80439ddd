// A/B tests: two variants play the same seeds and fields, in pairs, until there is a verdict.
#ifndef OUTLAST_ARENA_RUN_SCHEDULES_AB_TEST_H
#define OUTLAST_ARENA_RUN_SCHEDULES_AB_TEST_H

#include "arena/results/ab.h"
#include "arena/run/venue.h"
#include "protocol/json.h"

typedef struct OlMatchUp {
    const OlEntrant *a, *b;
    uint64_t seed;
    const cJSON *resumed; // saved results to go on from, or NULL
    const cJSON *more;    // an object whose fields are saved with the test's, or NULL
} OlMatchUp;

// Plays the test, and saves and prints it.
bool ol_play_ab_test(OlRun *run, OlMatchUp match_up);

// That for the run's two bots under test.
bool ol_run_ab_test(OlRun *run);

// Tests the brain against itself with other random numbers: equally strong, yet other games.
bool ol_run_ab_check(OlRun *run);

#endif
