// What the schedules share: planning a battle, fighting a series, and telling how far it is.
#ifndef OUTLAST_ARENA_RUN_SERIES_H
#define OUTLAST_ARENA_RUN_SERIES_H

#include "queue.h"

// The battle of that index, with no sides yet.
OlBattle ol_plan_battle(const OlRun *run, uint64_t run_seed, int index);

// The same with `subject` and the opponents. An index means one field and seed for any subject.
OlBattle ol_plan_lineup(const OlRun *run, uint64_t run_seed, int index, const OlEntrant *subject);

// Empty statistics that know how the run was set up, so that unlike runs do not merge.
OlStats *ol_run_stats(const OlRun *run, const OlEntrant *subject);

// --jobs, or as many battles as the cores and the memory can safely take.
int ol_safe_jobs(const OlRun *run);

// Says what is about to be fought, and with which seed.
void ol_announce(const OlRun *run);

// Battles that are under way when it ends are stopped. False if a recording failed, or a battle in
// a way that ends the run; the reason is then printed.
bool ol_fight_series(OlRun *run, OlSchedule schedule);

// A line on the standard error. Simulated battles come too fast for that, so there it rewrites one
// line on a terminal, and is silent elsewhere.
OL_PRINTF(2) void ol_show_progress(const OlRun *run, const char *format, ...);

#endif
