// A wave: the growing circle on which a bullet lies, whatever its angle.
#ifndef OUTLAST_WORLD_WAVE_H
#define OUTLAST_WORLD_WAVE_H

#include "strategy/world/trail.h"

// From `turn` + k to the next turn, the bullet covers the distances k x speed to (k + 1) x speed.
typedef struct OlWave {
    OlVec origin;
    double speed;
    int turn;
} OlWave;

static inline double ol_wave_radius(OlWave wave, int turn) {
    return (turn - wave.turn) * wave.speed;
}

// Where a bot was when the wave reached its centre. False if its trail does not go that far yet.
bool ol_wave_meets_trail(OlWave wave, const OlTrail *trail, OlVec *position);

#endif
