// The hazard of a place: the damage that shots not yet fired will do. The network knows the average
// enemy; this scales it by how each one has really fared.
#ifndef OUTLAST_FLAGSHIP_MOVEMENT_HAZARD_H
#define OUTLAST_FLAGSHIP_MOVEMENT_HAZARD_H

#include "strategy/flagship/predict/hit_log.h"
#include "strategy/flagship/predict/network.h"

// Set the first four, and zero the rest.
typedef struct OlHazard {
    const OlNetwork *network;
    const OlKernels *kernels;
    const OlTracks *tracks;
    const OlHitLog *hits;

    // The damage that the network expected where we went, by OL_HAZARD_TAKEN and OL_HAZARD_DEALT.
    double expected[OL_INDEXES][2];
} OlHazard;

// The nearest enemies as they should stand `turns_ahead` from now, and what it costs when the
// network expects damage: these prices, scaled by how each enemy has really fared.
void ol_list_hazards(const OlHazard *hazard, int turns_ahead, double per_taken, double per_dealt,
                     OlHazards *hazards);

// Adds to the expected damage.
void ol_hazard_update(OlHazard *hazard);

#endif
