// Fleeing a rammer. Where it will be depends on where we go, so it is driven after each path.
#ifndef OUTLAST_FLAGSHIP_MOVEMENT_PURSUIT_H
#define OUTLAST_FLAGSHIP_MOVEMENT_PURSUIT_H

#include "strategy/flagship/kernels/kernels.h"
#include "strategy/world/tracks.h"

// How the enemy of a game of two has lately driven. All zero to begin with.
typedef struct OlPursuit {
    double advance, turns; // toward us, over so many; both fade
} OlPursuit;

// Call for every tick.
void ol_pursuit_observe(OlPursuit *pursuit, const OlTracks *tracks);

// How surely it is a rammer, from 0 to 1.
double ol_rammer_chance(const OlPursuit *pursuit);

// Charges each path `price` for each unit of damage that a rammer, starting so, would do on it.
void ol_add_pursuit(OlPaths *paths, const OlRules *rules, OlBody rammer, float price);

#endif
