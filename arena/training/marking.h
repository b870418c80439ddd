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

    int shots, found, found_rightly; // enemy shots; waves; waves with the right shooter and power
    int drills, hits[OL_MARKED_GUNS];
    double gun_information; // summed log of the chance per radian given to the truth

    int waves, waves_at_us;
    double aim_information, aim_information_at_us;
} OlPhaseMarks;

// All zero to begin with.
typedef struct OlMarking {
    OlPhaseMarks melee, duel;
} OlMarking;

// A `look` for ol_replay_seat, whose context is an OlMarking.
void ol_mark_turn(void *context, const OlSeat *seat);

void ol_marking_print(const OlMarking *marking, FILE *out);

#endif
