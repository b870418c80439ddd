// A radar sees every bot whose circle touches the sector that it swept.
#ifndef OUTLAST_ARENA_RADAR_H
#define OUTLAST_ARENA_RADAR_H

#include "arena/engine/state.h"

void ol_sweep_radars(OlEngine *engine);

#endif
