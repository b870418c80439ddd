// Bots move, turn, and run into walls and each other.
#ifndef OUTLAST_ARENA_DRIVING_H
#define OUTLAST_ARENA_DRIVING_H

#include "arena/engine/state.h"

void ol_drive_tanks(OlEngine *engine);
void ol_collide_tanks(OlEngine *engine);

#endif
