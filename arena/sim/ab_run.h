// A/B tests in the simulator: two variants play the same seeds and fields.
#ifndef OUTLAST_ARENA_AB_RUN_H
#define OUTLAST_ARENA_AB_RUN_H

#include "arena/results/ab.h"
#include "run.h"

// Plays until there is a verdict, or --battles pairs. The caller frees the test.
OlAbTest ol_ab_play(const OlSimOptions *options, const OlVariant *a, const OlVariant *b);

// Tests the brain against itself with other random numbers: equally strong, yet other games.
void ol_ab_check(const OlSimOptions *options);

#endif
