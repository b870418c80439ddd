// The gun: one density of expected points over all firing angles, pooled over the enemies. Its
// peak picks the target, and the power is the one that gains the most.
#ifndef OUTLAST_FLAGSHIP_GUN_GUN_H
#define OUTLAST_FLAGSHIP_GUN_GUN_H

#include "strategy/flagship/gun/energy_value.h"

#include <outlast/command.h>

typedef struct OlAim {
    double angle, power;
    double chance;    // of a hit, by the forecasts
    double points;    // what it gains; in a melee, per turn until the next shot
    double tolerance; // how far off `angle` the gun may be
    int target;       // an index, or OL_NOBODY
    int turn;         // on which the shot is meant to leave
} OlAim;

typedef struct OlGun {
    OlEnergyValue value;
    OlForecaster *forecaster;

    OlAim aim;
    double usual_power;       // of the latest aim in any round
    float points[OL_SECTORS]; // the density behind the latest aim, from due west
} OlGun;

void ol_gun_init(OlGun *gun, OlEnergyValue value, OlForecaster *forecaster);

// For a new round.
void ol_gun_reset(OlGun *gun);

// Sets the command's fire power and gun turn. `next` is our body after this turn's move, and
// `crossings` are where the paths that we could take meet the enemy's waves.
void ol_aim_and_fire(OlGun *gun, OlBody next, const OlCrossings *crossings, double effort,
                     OlCommand *command);

static inline double ol_sector_angle(int sector) {
    return (sector + 0.5) * OL_TAU / OL_SECTORS - OL_PI;
}

#endif
