// Minimum-risk movement over whole paths: propose plans, drive each on the rule book's physics, add
// up the points that it can expect to lose, and start down the cheapest.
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

typedef struct OlMovement {
    OlRiskSources sources;
    OlRandom random;

    OlSearch search;
    OlPursuit pursuit;
    OlStay stay;
    int turns_stayed;
    OlVec whim;         // see OlErrand
    OlRoute plan;       // the best so far, which every turn's search starts from
    OlPlannedPath path; // where that leads
    OlPaths paths;
    OlCrossings crossings; // of the last batch; none while shadows are worth nothing
} OlMovement;

// It reads the sources for as long as it lives.
void ol_movement_init(OlMovement *movement, OlRiskSources sources, uint64_t seed);

// Call for every tick: a turn may go by without ol_move.
void ol_movement_observe(OlMovement *movement);

// Sets the command's speed and body turn, going by `rules`. Fills `worth` with the chosen path's,
// unless it is NULL.
void ol_move(OlMovement *movement, const OlRules *rules, double effort, OlCommand *command,
             OlTerms *worth);

#endif
