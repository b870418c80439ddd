// The waves' debug drawing.
#ifndef OUTLAST_FLAGSHIP_WAVES_DRAW_WAVES_H
#define OUTLAST_FLAGSHIP_WAVES_DRAW_WAVES_H

#include "strategy/flagship/waves/enemy_waves.h"

#include <outlast/command.h>

// The part of each wave that is coming our way, coloured by its danger.
void ol_draw_waves(const OlEnemyWaves *waves, OlCommand *command);

#endif
