// Bullets are fired, fly, and meet walls, each other and bots.
#ifndef OUTLAST_ARENA_BULLETS_H
#define OUTLAST_ARENA_BULLETS_H

#include "arena/engine/state.h"

void ol_fire_guns(OlEngine *engine);
void ol_fly_bullets(OlEngine *engine);

#endif
