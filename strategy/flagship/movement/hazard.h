// The hazard of a place: what shots not yet fired will do there, given what each enemy is like.
#ifndef OUTLAST_FLAGSHIP_MOVEMENT_HAZARD_H
#define OUTLAST_FLAGSHIP_MOVEMENT_HAZARD_H

#include "strategy/flagship/predict/forecaster.h"

typedef struct OlHazard {
    const OlNetwork *network;
    const OlTracks *tracks;
    const OlHitLog *hits;
    OlForecaster *forecaster;
} OlHazard;

// The nearest enemies as they should stand a few turns from now, and these prices of damage.
void ol_list_hazards(const OlHazard *hazard, double per_taken, double per_dealt,
                     OlHazards *hazards);

#endif
