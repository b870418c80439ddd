// One battle of any line-up at any venue: what is asked for, and what comes of it.
#ifndef OUTLAST_ARENA_RUN_BATTLE_H
#define OUTLAST_ARENA_RUN_BATTLE_H

#include "arena/results/stats.h"
#include "arena/system/chance.h"
#include "bot/system.h"
#include "entrant.h"

#include <stdatomic.h>

typedef struct OlBattle {
    int index;     // in its schedule, from 0
    char name[32]; // of its recording and its logs, such as "battle-3"; empty to keep neither
    uint64_t seed;
    int rounds;
    const OlEntrant *sides[OL_MAX_BOTS];
    int side_count;
    // The executor's:
    int core;                // for a battle that keeps to one
    const atomic_bool *stop; // raised when a battle on a thread is no longer wanted; or NULL
} OlBattle;

typedef enum OlEnding {
    OL_FAILED,   // no battle can be fought, and the reason is printed
    OL_FINISHED, // it counts
    OL_REFUSED,  // some sides cannot play, and each has its cause
    OL_BROKEN,   // it hung or crashed, and nobody is known to be at fault; another try may work
    OL_STOPPED,  // by a signal, or because it is no longer wanted
} OlEnding;

enum { OL_REFUSAL_BYTES = 400 };

typedef struct OlBattleOutcome {
    OlEnding ending;
    char causes[OL_MAX_BOTS][OL_REFUSAL_BYTES]; // by side; empty for one that is not at fault
    int rounds_played;
    double seconds_played;         // from the game's start to its end
    char recording[OL_PATH_BYTES]; // or empty
    bool recording_failed;
    uint64_t signature; // with --signature, a hash of every bot's state on every turn
    OlStats *stats;     // of a battle that is finished, or NULL
} OlBattleOutcome;

// The seed of a run's battle. Runs with different seeds share no battles, however long they are.
// Stored results depend on it.
static inline uint64_t ol_series_seed(uint64_t run_seed, int index) {
    return ol_mix_bits(ol_mix_bits(0, run_seed), (uint64_t)index);
}

#endif
