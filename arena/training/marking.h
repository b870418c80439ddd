// Marks the flagship's perception, gun and danger model against what a recording shows.
#ifndef OUTLAST_ARENA_TRAINING_MARKING_H
#define OUTLAST_ARENA_TRAINING_MARKING_H

#include "arena/training/seat.h"

#include <stdio.h>

// The flagship's own gun, then each cue that is a gun by itself.
enum { OL_MARKED_GUNS = 4 };

typedef struct OlPhaseMarks {
    int turns;
    double scan_age; // summed over the turns, of the mean enemy

    int shots, shots_found;   // enemy shots fired in this phase; those that got a wave
    int found, found_rightly; // waves made in this phase; those that were the first for a real shot
    int drills, hits[OL_MARKED_GUNS];
    double gun_information; // summed log of the chance per radian given to the truth

    int waves, waves_at_us;
    double aim_information, aim_information_at_us;
} OlPhaseMarks;

// A shot may be found in a later phase than it was fired in, and counts only once.
typedef struct OlRecentShot {
    int event; // its index in the film
    bool in_duel, found;
} OlRecentShot;

enum { OL_RECENT_SHOTS = 1024 }; // more than a full arena fires while one wave is in doubt

// All zero to begin with.
typedef struct OlMarking {
    OlPhaseMarks melee, duel;
    OlRecentShot recent[OL_RECENT_SHOTS]; // a ring
    int shots_noted;
} OlMarking;

// A `look` for ol_replay_seat, whose context is an OlMarking.
void ol_mark_turn(void *context, const OlSeat *seat);

void ol_marking_print(const OlMarking *marking, FILE *out);

#endif
