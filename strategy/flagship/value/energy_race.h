// A duel as an energy race: both bots go on firing as they do, until one has nothing left. The
// idea of choosing power this way is from Kev's BeepBoop.
#ifndef OUTLAST_FLAGSHIP_VALUE_ENERGY_RACE_H
#define OUTLAST_FLAGSHIP_VALUE_ENERGY_RACE_H

#include "strategy/flagship/value/terms.h"

#include <outlast/rules.h>

typedef struct OlRacer {
    double energy;
    double power; // of its shots; 0 if it holds fire
    double hit_rate;
} OlRacer;

typedef struct OlRace {
    const OlRules *rules;
    OlRacer us, enemy;
    double prize;        // the points for winning the round
    double enemy_weight; // how many of our points it is worth to deny the enemy one
    double sharpness;    // the log-odds of winning, per standard deviation of our lead
} OlRace;

// The points that we can expect from the rest of the round, less the enemy's by their weight.
OlTerms ol_race_worth(const OlRace *race);

#endif
