// One battle of any line-up at any venue: what is asked for, and what comes of it.
#ifndef OUTLAST_ARENA_BATTLE_H
#define OUTLAST_ARENA_BATTLE_H

#include "arena/run/entrants.h"

// What all battles of a run have in common.
typedef struct Run {
    const BattleOptions *options;
    Programs programs;
    Entrants *entrants;
    int watch_listener; // the socket for --watch, or -1
} Run;

typedef struct Battle {
    int index;     // from 0
    char name[32]; // of its recording and its logs, such as "battle-3"; empty to keep neither
    uint64_t seed;
    int rounds;
    const Entrant *sides[OL_MAX_BOTS];
    int side_count;
} Battle;

typedef enum Ending {
    FAILED,   // no battle can be fought, and the reason is printed
    FINISHED, // it counts
    REFUSED,  // some sides cannot play, and each has its cause
    BROKEN,   // it hung or crashed, and nobody is known to be at fault; another try may work
    STOPPED,  // by a signal
} Ending;

enum { CAUSE_BYTES = 400, STATS_BYTES = 1 << 20 };

// It crosses from one process to another, so it holds no pointers.
typedef struct Outcome {
    Ending ending;
    char causes[OL_MAX_BOTS][CAUSE_BYTES]; // by side; empty for one that is not at fault
    int rounds_played;
    double seconds_played;         // from the game's start to its end
    char recording[OL_PATH_BYTES]; // or empty
    bool recording_failed;
    char stats[STATS_BYTES]; // as JSON
} Outcome;

#endif
