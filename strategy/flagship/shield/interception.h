// Shooting down a bullet whose angle is known.
#ifndef OUTLAST_FLAGSHIP_SHIELD_INTERCEPTION_H
#define OUTLAST_FLAGSHIP_SHIELD_INTERCEPTION_H

#include "strategy/world/wave.h"

typedef struct OlInterception {
    double angle;   // at which to fire
    double overlap; // the length over which the two bullets pass within one turn; 0 if too late
    int turn;       // whose stretches cross
} OlInterception;

// Aims the bullet `ours` across the one that flies at `angle` on `theirs`, before that hits a bot
// at our muzzle. The muzzle must be off the bullet's line, since parallel bullets never collide.
OlInterception ol_intercept_bullet(const OlRules *rules, OlWave theirs, double angle, OlWave ours);

#endif
