// Scores the flagship's shot detection, gun and danger model against what a recording shows.
#ifndef OUTLAST_ARENA_TRAINING_METRICS_H
#define OUTLAST_ARENA_TRAINING_METRICS_H

#include "arena/training/playback.h"

#include <stdio.h>

// The flagship's own gun, then each predictor that is a gun by itself.
enum { OL_SCORED_GUNS = 4 };

typedef struct OlPhaseMetrics {
    int turns;
    double scan_age; // summed over the turns, of the mean enemy

    int shots, shots_found;   // enemy shots fired in this phase; those that got a wave
    int found, found_rightly; // waves made in this phase; those that were the first for a real shot
    int virtual_waves, hits[OL_SCORED_GUNS];
    double gun_information; // summed log of the chance per radian given to the truth

    int waves, waves_at_us;
    double aim_information, aim_information_at_us;
} OlPhaseMetrics;

// A shot may be found in a later phase than it was fired in, and counts only once.
typedef struct OlRecentShot {
    int event; // its index in the game
    bool in_duel, found;
} OlRecentShot;

enum { OL_RECENT_SHOTS = 1024 }; // more than a full arena fires while one wave is in doubt

// All zero to begin with.
typedef struct OlMetrics {
    OlPhaseMetrics melee, duel;
    OlRecentShot recent[OL_RECENT_SHOTS]; // a ring
    int shots_noted;
} OlMetrics;

// A `look` for ol_play_back, whose context is an OlMetrics.
void ol_measure_turn(void *context, const OlPlayback *seat);

void ol_metrics_print(const OlMetrics *metrics, FILE *out);

#endif
