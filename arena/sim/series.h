// A series of simulated battles, played on every core and handed back in order.
#ifndef OUTLAST_ARENA_SERIES_H
#define OUTLAST_ARENA_SERIES_H

#include "arena/results/stats.h"
#include "battle.h"

// What one battle came to.
typedef struct OlPlayed {
    OlStats *stats;
    uint64_t signature; // a hash of every bot's state on every turn, if the series asks for it
    char recording_error[512]; // "" if there was none
} OlPlayed;

typedef struct OlSeries {
    void *context;
    int battles, threads;
    const char *record_directory; // or NULL
    bool signing;
    // Describes a battle by its index. Called on any thread.
    OlSimBattle (*plan)(void *context, int index);
    // Takes the battles in order, one at a time, until it returns false.
    bool (*take)(void *context, int index, const OlPlayed *played);
} OlSeries;

// False if a recording could not be written: it has said why, and taken that battle as the last.
bool ol_series_play(const OlSeries *series);

// The seed of a run's battle. Runs with different seeds share no battles, however long they are.
uint64_t ol_series_seed(uint64_t run_seed, int index);

// Turns played by all series so far, for telling the speed.
long long ol_series_turns(void);

#endif
