// Whether to shield. It is tried from the first turn of a game, since a gun that has seen us move
// has learned other angles, and given up for good once it costs more than dodging would.
#ifndef OUTLAST_FLAGSHIP_SHIELD_TRIAL_H
#define OUTLAST_FLAGSHIP_SHIELD_TRIAL_H

#include "strategy/flagship/waves/shot_detection.h"

// All zero to begin with.
typedef struct OlTrial {
    bool given_up;
    int lowered_turn; // since which we fight as usual, or 0
    int parries;      // that have struck
    double conceded;  // points that the enemy has scored through the shield
    double strain;    // the same, fading with each bullet that is shot down
    double ease; // turns of fighting as usual, less some for each point that the enemy scored then
} OlTrial;

// What the trial is told of one tick.
typedef struct OlEvidence {
    const OlObservation *observation;
    const OlEnemyEnergy *enemy;
    double slipped; // the damage of the bullets that have got past their parry, and still fly
    bool can_stop;  // no bullet in the air is likely to hit us if we do
} OlEvidence;

// Returns whether to shield on this turn.
bool ol_trial_update(OlTrial *trial, const OlWorld *world, OlEvidence evidence);

// Whether the enemy's gun has long been cool, or it has no energy to fire with.
bool ol_has_ceased_fire(const OlWorld *world, const OlEnemyEnergy *enemy);

#endif
