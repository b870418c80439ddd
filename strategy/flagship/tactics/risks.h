// Everything that a path is charged for, in units of our own energy.
#ifndef OUTLAST_FLAGSHIP_RISKS_H
#define OUTLAST_FLAGSHIP_RISKS_H

#include "strategy/flagship/learning/threat.h"

enum { OL_MAX_FRONTS = 16, OL_MAX_OBSTACLES = 12 };

typedef struct OlRisks {
    // The bullets in the air.
    int front_count;
    OlWaveFront fronts[OL_MAX_FRONTS];

    // The bullets yet to be fired, at two points along a path.
    int rival_count;
    OlRival rivals[OL_MAX_RIVALS];
    float per_taken[OL_MAX_RIVALS], per_dealt[OL_MAX_RIVALS];
    float near_weight, far_weight;

    // Bots to keep clear of, and places that we have just been.
    int obstacle_count;
    OlObstacle obstacles[OL_MAX_OBSTACLES];
} OlRisks;

// For paths of `steps` turns. The risks point into the mind's waves.
void ol_list_risks(OlMind *mind, int steps, OlRisks *risks);

void ol_add_risks(const OlRisks *risks, const OlKernels *kernels, OlPaths *paths);

#endif
