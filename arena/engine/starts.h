// Where bots begin a round: each somewhere within a grid cell of its own.
#ifndef OUTLAST_ARENA_STARTS_H
#define OUTLAST_ARENA_STARTS_H

#include "arena/engine/state.h"

int ol_start_cells(const OlRules *rules);
void ol_place_tanks(OlEngine *engine);
OlVec ol_random_place(OlEngine *engine);

#endif
