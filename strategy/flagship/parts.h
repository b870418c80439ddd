// The flagship's parts, and what each of them is given. Only outlast.c, training and tests look at
// all of them together.
#ifndef OUTLAST_FLAGSHIP_PARTS_H
#define OUTLAST_FLAGSHIP_PARTS_H

#include "strategy/flagship/gun/gun.h"
#include "strategy/flagship/gun/virtual_waves.h"
#include "strategy/flagship/movement/movement.h"
#include "strategy/flagship/movement/physics_check.h"
#include "strategy/flagship/radar/radar.h"
#include "strategy/flagship/shield/shield.h"
#include "strategy/flagship/team/infer_sides.h"
#include "strategy/flagship/team/news.h"

typedef struct OlParts {
    OlTracks *tracks;         // owned
    OlForecaster *forecaster; // owned
    OlHitLog hits;
    OlOwnBullets own_bullets;
    OlEnemyWaves waves;
    OlEnergyTracking energies;
    OlHitRates hit_rates;
    OlVirtualWaves virtual_waves;
    OlHazard hazard;
    OlValue value;
    OlMovement movement;
    OlGun gun;
    OlRadar radar;
    OlShield shield;
    OlNews news;
    OlPlans plans;
    OlSideEvidence side_evidence;
} OlParts;

// The state of the brain OL_OUTLAST.
typedef struct OlOutlast {
    OlTuning tuning;
    OlNetworks *networks; // owned
    uint64_t seed;
    int turn_timeout_us;
    double effort; // up to 1: the share of the full work that a turn has room for
    OlWorld world;
    OlPhysicsCheck physics;
    OlParts *parts; // owned; NULL until the first tick tells how many bots there are
} OlOutlast;

// Parts for a game of up to `bots`, ourselves included. NULL when out of memory.
OlParts *ol_parts_create(const OlOutlast *outlast, int bots);
void ol_parts_destroy(OlParts *parts); // accepts NULL

#endif
