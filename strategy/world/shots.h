// Guesses at the enemy bullets that are coming for us. No radar sees a bullet, but firing one
// costs energy, and most guns aim either at where we are or at where we are going.
#ifndef OUTLAST_STRATEGY_SHOTS_H
#define OUTLAST_STRATEGY_SHOTS_H

#include "strategy/world/world.h"

enum { OL_MAX_SHOTS = 32, OL_TRAIL_TURNS = 64 };

typedef struct OlShot {
    OlVec muzzle;
    OlVec direct, leading; // unit vectors: aimed straight at us, or ahead of us
    int turn;              // on which it lay at the muzzle
    double power;
    double chance; // that it was meant for us
} OlShot;

// Starts each round as all zeroes.
typedef struct OlShots {
    OlShot items[OL_MAX_SHOTS];
    int count;
    int newest_turn;              // when the latest was noticed
    OlBody trail[OL_TRAIL_TURNS]; // our own past, by turn
    int accounted[OL_MAX_BOTS];   // by slot: the turn of the last sighting looked into
} OlShots;

// Call after every observation that the world takes.
void ol_shots_observe(OlShots *shots, const OlWorld *world);

// Ourselves, `turns_ago` turns back, or as far back as the round and the trail go.
OlBody ol_shots_trail(const OlShots *shots, const OlWorld *world, int turns_ago);

// How far a shot has flown by `turn`.
static inline double ol_shot_range(const OlShot *shot, int turn) {
    return (turn - shot->turn) * ol_bullet_speed(shot->power);
}

#endif
