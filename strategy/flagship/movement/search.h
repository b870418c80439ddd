// Where to go when no enemy is near: to the nearest one, or else to where our radar has not been.
#ifndef OUTLAST_FLAGSHIP_MOVEMENT_SEARCH_H
#define OUTLAST_FLAGSHIP_MOVEMENT_SEARCH_H

#include "strategy/world/tracks.h"

enum { OL_SEARCH_CELLS = 12 }; // along each side of the arena

// All zero to begin with.
typedef struct OlSearch {
    int seen_turns[OL_SEARCH_CELLS * OL_SEARCH_CELLS]; // when each cell was last in radar range
    int cell;                                          // that we are heading for
} OlSearch;

// A place, and how near to it we want to be.
typedef struct OlGoal {
    OlVec position;
    double range;
} OlGoal;

// Call for every tick.
void ol_search_observe(OlSearch *search, const OlTracks *tracks);

// `range` is the farthest that we want to be from the nearest enemy.
OlGoal ol_search_goal(const OlSearch *search, const OlTracks *tracks, double range);

#endif
