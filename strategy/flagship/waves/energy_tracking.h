// Follows each enemy's energy from scan to scan, and turns its changes into waves and hits.
#ifndef OUTLAST_FLAGSHIP_WAVES_ENERGY_TRACKING_H
#define OUTLAST_FLAGSHIP_WAVES_ENERGY_TRACKING_H

#include "strategy/flagship/waves/shot_detection.h"

// All zero to begin with.
typedef struct OlEnergyTracking {
    OlEnemyEnergy bots[OL_INDEXES];
    bool draining; // inactivity is costing everyone energy
} OlEnergyTracking;

// Takes in this turn's events and scans. It adds the shots that it finds to `waves`, and the hits
// between other bots to `hits`.
void ol_track_energy(OlEnergyTracking *tracking, const OlTracks *tracks,
                     const OlObservation *observation, OlEnemyWaves *waves, OlHitLog *hits);

#endif
