// Everything that a path is charged for, in points.
#ifndef OUTLAST_FLAGSHIP_MOVEMENT_RISKS_H
#define OUTLAST_FLAGSHIP_MOVEMENT_RISKS_H

#include "strategy/flagship/movement/hazard.h"
#include "strategy/flagship/movement/pursuit.h"
#include "strategy/flagship/movement/search.h"
#include "strategy/flagship/team/plans.h"
#include "strategy/flagship/value/value.h"

enum {
    OL_MAX_FRONTS = 16,
    OL_MAX_OBSTACLES = 12, // risks.c lists up to 7
};

// What the risks are worked out from.
typedef struct OlRiskSources {
    const OlTuning *tuning;
    const OlKernels *kernels;
    const OlTracks *tracks;
    const OlEnemyWaves *waves;
    const OlHazard *hazard;
    const OlPrices *prices;
    const OlPlans *plans;
} OlRiskSources;

// Reasons to move that no bullet gives.
typedef struct OlErrand {
    OlGoal goal;
    OlVec whim; // damage that it is worth to go one unit east and north, to explore
    int turns_stayed;
    double rammer_chance; // that the enemy is one
} OlErrand;

typedef struct OlRisks {
    OlRiskSources sources;
    OlErrand errand;

    // The bullets in the air.
    int front_count;
    OlWaveFront fronts[OL_MAX_FRONTS]; // the most dangerous first
    const OlEnemyWave *waves[OL_MAX_FRONTS];

    // The bullets yet to be fired, at two points along a path.
    OlHazards hazards;

    // Bots to keep clear of, and places that we have just been.
    int obstacle_count;
    OlObstacle obstacles[OL_MAX_OBSTACLES];
} OlRisks;

// The risks point into the waves.
void ol_list_risks(OlRiskSources sources, OlErrand errand, double effort, OlRisks *risks);

// Drives the plans from where we are, and begins their costs with that of the walls.
void ol_drive_paths(const OlRisks *risks, const OlRules *rules, OlPaths *paths);

void ol_add_risks(const OlRisks *risks, OlPaths *paths);

// The same, and returns what one of the paths is worth.
OlTerms ol_path_worth(const OlRisks *risks, OlPaths *paths, int path);

// Where the paths meet the most dangerous waves; `plan` is the cheapest. It spoils their costs.
OlCrossings ol_find_crossings(const OlRisks *risks, OlPaths *paths, int plan);

#endif
