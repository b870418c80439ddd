// The radar: it locks on one bot, searches for those that are missing, or plans its sweeps.
#ifndef OUTLAST_FLAGSHIP_RADAR_RADAR_H
#define OUTLAST_FLAGSHIP_RADAR_RADAR_H

#include "strategy/world/tracks.h"

#include <outlast/command.h>

// All zero to begin with.
typedef struct OlRadar {
    // Of a bot that the beam should have found and did not: how often, and where to look now.
    int misses[OL_INDEXES];
    double guesses[OL_INDEXES];
} OlRadar;

// Sets the command's radar turn, once its shot and gun turn are set. `next` is our body after this
// turn's move. A hot gun may be turned along instead, but is back at the angle `aim` in time to
// fire. `target` is the bot that it wants seen just before that, or OL_NOBODY.
void ol_turn_radar(OlRadar *radar, const OlTracks *tracks, OlBody next, int target, double aim,
                   OlCommand *command);

#endif
