// Tunes a brain's numbers by Spall's simultaneous perturbation (SPSA), within their declared
// ranges.
#ifndef OUTLAST_ARENA_TUNE_H
#define OUTLAST_ARENA_TUNE_H

#include "options.h"

// Prints the result as --set flags, and the A/B test of it against the starting point.
void ol_tune(const OlSimOptions *options);

#endif
