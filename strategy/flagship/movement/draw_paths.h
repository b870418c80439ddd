// The movement's debug drawing.
#ifndef OUTLAST_FLAGSHIP_MOVEMENT_DRAW_PATHS_H
#define OUTLAST_FLAGSHIP_MOVEMENT_DRAW_PATHS_H

#include "strategy/flagship/kernels/kernels.h"

#include <outlast/command.h>

// Where each path ends, from green for the cheapest to red.
void ol_draw_candidates(const OlPaths *paths, OlCommand *command);
void ol_draw_path(const OlPaths *paths, int path, OlCommand *command);

#endif
