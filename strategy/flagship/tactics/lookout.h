// The melee radar. Every turn it can sweep the eighth of the circle to its left or to its right, so
// it plays out each order of the next few sweeps and starts on the one that keeps enemies freshest.
#ifndef OUTLAST_FLAGSHIP_LOOKOUT_H
#define OUTLAST_FLAGSHIP_LOOKOUT_H

#include "strategy/flagship/mind.h"

typedef struct OlLookout {
    // Of a bot that the beam should have found and did not: how often, and where to look now.
    int misses[OL_MAX_BOTS];
    double guesses[OL_MAX_BOTS];
} OlLookout;

// A command's radar_turn. `carried` is how far body and gun turn; `target` is the player that the
// gun wants seen just before it fires, or OL_NOBODY.
double ol_look(OlLookout *lookout, const OlMind *mind, OlVec next_position, double carried,
               int target);

#endif
