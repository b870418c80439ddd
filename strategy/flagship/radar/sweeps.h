// Plays out every order of the radar's next few sweeps, to find the one that keeps bots freshest.
// The radar rides on the gun, so while the gun is hot, turning it along makes a sweep wider.
#ifndef OUTLAST_FLAGSHIP_RADAR_SWEEPS_H
#define OUTLAST_FLAGSHIP_RADAR_SWEEPS_H

#include "strategy/world/tracks.h"

enum { OL_STEADY_TURNS = 2 }; // before a shot, in which the gun keeps to its aim

// Angles are in radians, counter-clockwise. The arrays are by bot.
typedef struct OlLookout {
    int count;
    float bearings[OL_INDEXES];  // from the radar's heading, within half a circle either way
    float margins[OL_INDEXES];   // by which a sweep passes it before turning back
    float interests[OL_INDEXES]; // what a turn of its age costs
    float ages[OL_INDEXES];
    int target; // the one that the gun wants seen just before it fires, or OL_NOBODY

    int cooling;      // turns until the gun can fire
    float gun_offset; // of its heading from its aim
    float body_turn;  // on this turn
} OlLookout;

typedef struct OlSweep {
    float angle;    // by which body, gun and radar together turn the beam
    float gun_turn; // relative to the body
    float cost;     // of the best plan that starts with it
} OlSweep;

OlSweep ol_best_sweep(const OlLookout *lookout);

#endif
