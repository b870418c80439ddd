// outlast-sim, as a library call that can be given more brains.
#include <outlast/simulator.h>

#include "arena/results/ab.h"
#include "arena/run/runner.h"
#include "arena/system/processes.h"
#include "arena/venues/simulator/simulation.h"

#include <signal.h>
#include <string.h>

static const OlRunOptions DEFAULTS = {
    .simulated = true, .battles = 10, .pairs = 1000, .margin = OL_AB_MARGIN, .seed.value = 1};

static const char NOTES[] =
    "A plain run has 10 battles of the game's usual rounds, and the seed is 1. There --rounds "
    "without --battles is the length of the whole run, which is split into battles of up to the "
    "usual length. An A/B test has at most 1000 pairs, and tuning 400.";

static const OlVenue *choose_venue(const OlRunOptions *options) {
    (void)options;
    return &OL_SIMULATOR;
}

int ol_sim_main(int argc, char **argv, const OlBrainType *const *brains) {
    const char *slash = strrchr(argv[0], '/');
    const OlUsage usage = {.program = slash ? slash + 1 : argv[0],
                           .summary = "plays battles between brains in one process",
                           .operands = "[OPPONENT]...",
                           .notes = NOTES,
                           .implied = "sim",
                           .only_brains = true};
    const int status =
        ol_run_program(&(OlProgram){usage, &DEFAULTS, brains, choose_venue}, argc, argv);
    return ol_stop_signal() == SIGTERM ? status - SIGTERM + SIGINT : status;
}
