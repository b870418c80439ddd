// The two venues where bots are processes that talk over WebSocket. Each battle boots a server and
// the bots afresh, and ends every process again.
#ifndef OUTLAST_ARENA_TANK_ROYALE_H
#define OUTLAST_ARENA_TANK_ROYALE_H

#include "arena/run/venue.h"

extern const OlVenue OL_PRACTICE_SERVER, OL_OFFICIAL_SERVER;

#endif
