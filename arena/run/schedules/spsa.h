// Tunes a brain's numbers by Spall's simultaneous perturbation (SPSA), within their declared
// ranges.
#ifndef OUTLAST_ARENA_RUN_SCHEDULES_SPSA_H
#define OUTLAST_ARENA_RUN_SCHEDULES_SPSA_H

#include "arena/run/venue.h"

// Prints the result as --set flags, and the A/B test of it against the starting point.
bool ol_run_spsa(OlRun *run);

#endif
