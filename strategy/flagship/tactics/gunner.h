// The gun: one density of expected points over all firing angles, pooled over the enemies. Its
// peak picks the target, and the power is the one whose peak pays best for the time it takes.
#ifndef OUTLAST_FLAGSHIP_GUNNER_H
#define OUTLAST_FLAGSHIP_GUNNER_H

#include "strategy/flagship/mind.h"

#include <outlast/command.h>

typedef struct OlAim {
    double angle, power;
    double points;    // expected, less the cost; per turn that the gun is then busy
    double tolerance; // how far off `angle` the gun may be
    int target;       // a player, or OL_NOBODY
    int turn;         // on which the shot is meant to leave
} OlAim;

typedef struct OlGunner {
    OlAim aim;
    float points[OL_COMPASS]; // the density behind the latest aim, from due west
} OlGunner;

// For a new round.
void ol_gunner_reset(OlGunner *gunner);

// Sets the command's fire power and gun turn. `next` is our body after this turn's move.
void ol_gun(OlGunner *gunner, OlMind *mind, OlBody next, OlCommand *command);

static inline double ol_sector_angle(int sector) {
    return (sector + 0.5) * OL_TAU / OL_COMPASS - OL_PI;
}

#endif
