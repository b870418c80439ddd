// Shot detection. A shot shows only as a drop in the shooter's energy, mixed with whatever else
// happened to it between two scans. This looks for the likeliest causes that add up to the change.
#ifndef OUTLAST_FLAGSHIP_WAVES_SHOT_DETECTION_H
#define OUTLAST_FLAGSHIP_WAVES_SHOT_DETECTION_H

#include "strategy/flagship/waves/enemy_waves.h"

#define OL_SAME_ENERGY 1e-5
enum { OL_MAX_HITS_TAKEN = 2 }; // between two scans

// A change of energy between two scans, less all that events told us of.
typedef struct OlEnergyChange {
    int from, to; // turns; `to` is 0 once its causes are settled
    double amount;
} OlEnergyChange;

// What we know of one enemy's energy and gun.
typedef struct OlEnemyEnergy {
    int turn; // of the latest scan, or 0
    double energy;
    double known;      // changes that the next scan will show
    double known_late; // changes that no scan shows before the next turn
    OlEnergyChange change;

    int ready_turn;     // the earliest on which it can fire again
    double usual_power; // of its latest shot
} OlEnemyEnergy;

typedef struct OlCauses {
    double surprise;             // roughly minus the logarithm of their likelihood
    int shots;                   // that the bot fired
    double power;                // of each
    int hits[OL_MAX_HITS_TAKEN]; // the indexes of known waves that hit it, or OL_NOBODY
    int refund;                  // that of a wave of its own that hit someone, or OL_NOBODY
} OlCauses;

// The causes of energies[bot].change.
OlCauses ol_detect_shot(const OlTracks *tracks, const OlEnemyWaves *waves,
                        const OlEnemyEnergy *energies, int bot);

#endif
