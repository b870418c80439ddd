// The two venues of Tank Royale, and whom they admit.
#ifndef OUTLAST_ARENA_VENUES_TANK_ROYALE_ADMISSION_H
#define OUTLAST_ARENA_VENUES_TANK_ROYALE_ADMISSION_H

#include "arena/run/venue.h"

extern const OlVenue OL_PRACTICE_SERVER, OL_OFFICIAL_SERVER;

#endif
