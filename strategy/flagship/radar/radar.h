// The melee radar. Every turn it can sweep the eighth of the circle to its left or to its right, so
// it plays out each order of the next few sweeps and starts on the one that keeps enemies freshest.
#ifndef OUTLAST_FLAGSHIP_RADAR_RADAR_H
#define OUTLAST_FLAGSHIP_RADAR_RADAR_H

#include "strategy/world/tracks.h"

// All zero to begin with.
typedef struct OlRadar {
    // Of a bot that the beam should have found and did not: how often, and where to look now.
    int misses[OL_INDEXES];
    double guesses[OL_INDEXES];
} OlRadar;

// A command's radar_turn. `carried` is how far body and gun turn; `target` is the bot that the
// gun wants seen just before it fires, or OL_NOBODY.
double ol_turn_radar(OlRadar *radar, const OlTracks *tracks, OlVec next_position, double carried,
                     int target);

#endif
