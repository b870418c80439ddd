// The hazard of a place: the damage that shots not yet fired will do. The network knows the average
// enemy; this scales it by how each one has really fared.
#ifndef OUTLAST_FLAGSHIP_MOVEMENT_HAZARD_H
#define OUTLAST_FLAGSHIP_MOVEMENT_HAZARD_H

#include "strategy/flagship/predict/hit_log.h"
#include "strategy/flagship/predict/network.h"

enum { OL_HAZARD_ENEMIES = 10 }; // the nearest, which are all that count

// Set the first four, and zero the rest.
typedef struct OlHazard {
    const OlNetwork *network;
    const OlKernels *kernels;
    const OlTracks *tracks;
    const OlHitLog *hits;

    // The damage that the network expected where we went, by OL_HAZARD_TAKEN and OL_HAZARD_DEALT.
    double expected[OL_INDEXES][2];
} OlHazard;

// Describes the nearest enemies as they should stand `turns_ahead` from now. Returns how many.
int ol_list_hazard_enemies(const OlTracks *tracks, int turns_ahead, int indexes[OL_HAZARD_ENEMIES],
                           OlHazardEnemy enemies[OL_HAZARD_ENEMIES]);

// Adds to the expected damage.
void ol_hazard_update(OlHazard *hazard);

// Real damage over expected, between us and this enemy; it starts at 1.
double ol_hazard_factor(const OlHazard *hazard, int enemy, int kind);

#endif
