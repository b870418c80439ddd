// The value of energy: the points that the rest of the round promises, given everyone's energy.
#ifndef OUTLAST_FLAGSHIP_GUN_ENERGY_VALUE_H
#define OUTLAST_FLAGSHIP_GUN_ENERGY_VALUE_H

#include "strategy/flagship/waves/energy_tracking.h"

// What the value is worked out from.
typedef struct OlEnergyValue {
    const OlTuning *tuning;
    const OlTracks *tracks;
    const OlHitLog *hits;
    const OlEnergyTracking *energies;
} OlEnergyValue;

// The points that firing this power costs us, hit or miss.
double ol_shot_cost(const OlEnergyValue *value, double power);

// The points that a hit on this enemy then earns, at once and later.
double ol_hit_worth(const OlEnergyValue *value, int enemy, double power);

#endif
