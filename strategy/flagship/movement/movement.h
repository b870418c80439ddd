// Minimum-risk movement over whole paths: propose plans, drive each on the rule book's physics, add
// up the damage that it can expect, and start down the cheapest.
#ifndef OUTLAST_FLAGSHIP_MOVEMENT_MOVEMENT_H
#define OUTLAST_FLAGSHIP_MOVEMENT_MOVEMENT_H

#include "strategy/flagship/movement/risks.h"
#include "strategy/world/stay.h"

#include <outlast/command.h>
#include <outlast/random.h>

typedef struct OlRoute {
    struct OlLeg {
        float course, pace, until; // as in OlPaths
    } legs[OL_LEGS];
} OlRoute;

// Set the first four, and zero the rest.
typedef struct OlMovement {
    const OlTuning *tuning;
    const OlEnemyWaves *waves;
    const OlHazard *hazard;
    OlRandom random;

    OlSearch search;
    OlStay stay;
    OlRoute plan; // the best so far, which every turn's search starts from
    OlPaths paths;
    OlCrossings crossings; // of the last batch; none outside a duel
} OlMovement;

// Sets the command's speed and body turn, going by `rules`.
void ol_move(OlMovement *movement, const OlRules *rules, double effort, OlCommand *command);

#endif
