// Classic Robocode as a venue.
#ifndef OUTLAST_ARENA_BATTLE_ROBOCODE_H
#define OUTLAST_ARENA_BATTLE_ROBOCODE_H

#include "arena/run/venue.h"

extern const OlVenue OL_CLASSIC_ROBOCODE;

#endif
