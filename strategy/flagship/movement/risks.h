// Everything that a path is charged for, in units of our own energy.
#ifndef OUTLAST_FLAGSHIP_MOVEMENT_RISKS_H
#define OUTLAST_FLAGSHIP_MOVEMENT_RISKS_H

#include "strategy/flagship/movement/hazard.h"
#include "strategy/flagship/movement/search.h"
#include "strategy/flagship/waves/enemy_waves.h"

enum {
    OL_MAX_FRONTS = 16,
    OL_MAX_OBSTACLES = 12, // risks.c lists up to 7
};

typedef struct OlRisks {
    // The bullets in the air.
    int front_count;
    OlWaveFront fronts[OL_MAX_FRONTS]; // the most dangerous first
    const OlEnemyWave *waves[OL_MAX_FRONTS];

    // The bullets yet to be fired, at two points along a path.
    const OlNetwork *hazard;
    int enemy_count;
    OlHazardEnemy enemies[OL_HAZARD_ENEMIES];
    float per_taken[OL_HAZARD_ENEMIES], per_dealt[OL_HAZARD_ENEMIES]; // cost of 1 damage
    float near_weight, far_weight;

    // Bots to keep clear of, and places that we have just been.
    int obstacle_count;
    OlObstacle obstacles[OL_MAX_OBSTACLES];

    OlGoal goal;
    double goal_cost; // for each unit by which a path ends too far from it
} OlRisks;

// For paths of `steps` turns. The risks point into the waves.
void ol_list_risks(const OlTuning *tuning, const OlEnemyWaves *waves, const OlHazard *hazard,
                   OlGoal goal, int turns_stayed, double effort, int steps, OlRisks *risks);

void ol_add_risks(const OlRisks *risks, const OlKernels *kernels, OlPaths *paths);

// Where the paths meet the most dangerous waves; `plan` is the cheapest. It spoils their costs.
OlCrossings ol_find_crossings(const OlRisks *risks, const OlKernels *kernels, OlPaths *paths,
                              int plan);

#endif
