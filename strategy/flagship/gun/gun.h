// The gun: one density of expected points over all firing angles, pooled over the enemies. Its
// peak picks the target, and the power is the one that gains the most.
#ifndef OUTLAST_FLAGSHIP_GUN_GUN_H
#define OUTLAST_FLAGSHIP_GUN_GUN_H

#include "strategy/flagship/team/plans.h"
#include "strategy/flagship/value/value.h"

#include <outlast/command.h>

typedef struct OlAim {
    double angle, power;
    double chance;    // of a hit, by the forecasts
    double points;    // what it gains, by ol_plan_worth
    double tolerance; // how far off `angle` the gun may be
    int target;       // an index, or OL_NOBODY
    int turn;         // on which the shot is meant to leave
} OlAim;

typedef struct OlGun {
    const OlTuning *tuning;
    const OlTracks *tracks;
    const OlValue *value;
    OlForecaster *forecaster;
    const OlEnemyWaves *waves;
    const OlPlans *plans;

    OlAim aim;
    OlAim cover;        // at an enemy's bullet, to spare a teammate; all zero if `aim` is better
    double usual_power; // of the latest aim in any round
    float points[OL_SECTORS]; // the density behind the latest aim, from due west
} OlGun;

// It reads its arguments for as long as it lives.
OlGun ol_make_gun(const OlTuning *tuning, const OlTracks *tracks, const OlValue *value,
                  OlForecaster *forecaster, const OlEnemyWaves *waves, const OlPlans *plans);

// The aim of a shot that leaves on this turn, as far as it is the latest.
static inline const OlAim *ol_aim_for(const OlGun *gun, int turn) {
    return turn > 0 && gun->cover.turn == turn ? &gun->cover : &gun->aim;
}

// For a new round.
void ol_gun_reset(OlGun *gun);

// Sets the command's fire power and gun turn. `next` is our body after this turn's move, and
// `crossings` are where the paths that we could take meet the enemy's waves.
void ol_aim_and_fire(OlGun *gun, OlBody next, const OlCrossings *crossings, double effort,
                     OlCommand *command);

// Logs what the latest aim is worth, and why.
void ol_explain_aim(const OlGun *gun, OlCommand *command);

static inline double ol_sector_angle(int sector) {
    return (sector + 0.5) * OL_TAU / OL_SECTORS - OL_PI;
}

#endif
