// How well we and each enemy have hit each other in this game's duels.
#ifndef OUTLAST_FLAGSHIP_VALUE_HIT_RATES_H
#define OUTLAST_FLAGSHIP_VALUE_HIT_RATES_H

#include "strategy/flagship/waves/enemy_waves.h"

typedef struct OlHitTally {
    double shots, power; // the power of all shots together
    double hits, expected_hits;
} OlHitTally;

// By enemy. All zero to begin with.
typedef struct OlHitRates {
    OlHitTally ours[OL_INDEXES];   // expected by the gun's forecasts
    OlHitTally theirs[OL_INDEXES]; // expected of a gun that aims at random
} OlHitRates;

// Counts this turn's shots and hits. `chance` is what the gun gave to its latest aim.
void ol_hit_rates_update(OlHitRates *rates, const OlTracks *tracks, const OlEnemyWaves *waves,
                         const OlObservation *observation, double chance);

// The chance that a shot of ours hits, if the forecast says `forecast`.
double ol_our_hit_rate(const OlHitRates *rates, int enemy, double forecast);

// The chance that a shot of this enemy's hits us.
double ol_their_hit_rate(const OlHitRates *rates, int enemy, double distance, double power);

#endif
