// What energy is worth in points: the score that the rest of the round promises, given everyone's.
#ifndef OUTLAST_FLAGSHIP_PROSPECTS_H
#define OUTLAST_FLAGSHIP_PROSPECTS_H

#include "strategy/flagship/mind.h"

// The points that firing this power costs us, hit or miss.
double ol_shot_cost(const OlMind *mind, double power);

// The points that a hit on this enemy then earns, at once and later.
double ol_hit_worth(const OlMind *mind, int enemy, double power);

#endif
