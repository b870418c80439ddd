// Plays any brain in the simulator: whole battles in one process, with A/B tests and tuning.
#ifndef OUTLAST_SIMULATOR_H
#define OUTLAST_SIMULATOR_H

#include <outlast/brain.h>

// The whole of a simulator's main(), with the flags of outlast-sim. `brains` ends in NULL, or is
// NULL. They are known by name beside Outlast's own, before which they come, and the first is
// under test by default. Many instances of a brain run at once, on several threads.
// Takes over SIGINT, SIGTERM and SIGHUP, and ends the process on an error. Returns the exit status.
int ol_sim_main(int argc, char **argv, const OlBrainType *const *brains);

#endif
