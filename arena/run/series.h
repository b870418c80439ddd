// A series of battles, side by side. Each runs in a process of its own, which takes with it all
// that the battle started.
#ifndef OUTLAST_ARENA_SERIES_OF_BATTLES_H
#define OUTLAST_ARENA_SERIES_OF_BATTLES_H

#include "arena/results/stats.h"
#include "arena/run/battle.h"

typedef struct Series {
    const Run *run;
    int jobs; // battles at once
    void *context;
    // Fills in a battle to fight. False if there is none; it is asked again after each `take`.
    bool (*next)(void *context, Battle *battle);
    // Takes the battles as they end, in any order. One that broke has been fought twice. `stats` is
    // NULL unless it was finished, and the callee then owns it. False ends the series.
    bool (*take)(void *context, const Battle *battle, const Outcome *outcome, OlStats *stats);
} Series;

// Battles that are under way when it ends are stopped. False if a recording failed, or a battle in
// a way that ends the run; the reason is then printed.
bool fight_series(const Series *series);

// The battle of that index, with no sides yet.
Battle plan_battle(const Run *run, uint64_t run_seed, int index);

// --jobs, or as many battles of that many bots as the cores and the memory can safely take.
int safe_jobs(const Run *run, int bot_count);

#endif
