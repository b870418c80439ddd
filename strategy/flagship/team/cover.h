// Covering fire: a light shot across an enemy's wave casts its shadow where a teammate plans to
// meet that wave. From the side, a shadow is far wider than any that the teammate could cast.
#ifndef OUTLAST_FLAGSHIP_TEAM_COVER_H
#define OUTLAST_FLAGSHIP_TEAM_COVER_H

#include "strategy/flagship/team/plans.h"
#include "strategy/flagship/waves/enemy_waves.h"

// Our gun, when it can next fire.
typedef struct OlCoverGun {
    OlVec muzzle;
    int turn;
    double heading, swing; // it can turn that far from that heading by then
} OlCoverGun;

typedef struct OlCover {
    double angle, power;
    double damage; // that it is expected to spare teammates; 0 if no shot spares any
} OlCover;

// The shot that spares the most.
OlCover ol_best_cover(const OlEnemyWaves *waves, const OlPlans *plans, OlCoverGun gun);

#endif
