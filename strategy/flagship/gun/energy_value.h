// The value of energy: the points that the rest of the round promises, given everyone's energy.
#ifndef OUTLAST_FLAGSHIP_GUN_ENERGY_VALUE_H
#define OUTLAST_FLAGSHIP_GUN_ENERGY_VALUE_H

#include "strategy/flagship/gun/hit_rates.h"
#include "strategy/flagship/waves/energy_tracking.h"

// What the value is worked out from.
typedef struct OlEnergyValue {
    const OlTuning *tuning;
    const OlTracks *tracks;
    const OlHitLog *hits;
    const OlEnergyTracking *energies;
    const OlHitRates *rates;
} OlEnergyValue;

// In a melee: the points that firing this power costs us, hit or miss.
double ol_shot_cost(const OlEnergyValue *value, double power);

// In a melee: the points that a hit on this enemy then earns, at once and later.
double ol_hit_worth(const OlEnergyValue *value, int enemy, double power);

// In a duel: the points that shots like this one earn over the rest of the round, beyond those of
// holding fire. `chance` is the forecast's, of a hit.
double ol_duel_gain(const OlEnergyValue *value, int enemy, double power, double chance);

#endif
