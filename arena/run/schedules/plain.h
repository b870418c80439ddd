// Battles of one line-up, for its standings.
#ifndef OUTLAST_ARENA_RUN_SCHEDULES_PLAIN_H
#define OUTLAST_ARENA_RUN_SCHEDULES_PLAIN_H

#include "arena/run/venue.h"

// Like every schedule, it prints and saves what was finished, however it ends, and returns whether
// it did all that was asked.
bool ol_run_plain(OlRun *run);

#endif
