// The schedule of a rumble: its line-ups in turn, without the bots that turn out not to work.
#ifndef OUTLAST_ARENA_RUN_SCHEDULES_TOURNAMENT_H
#define OUTLAST_ARENA_RUN_SCHEDULES_TOURNAMENT_H

#include "arena/run/venue.h"

bool ol_run_tournament(OlRun *run);

#endif
