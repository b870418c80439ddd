// The shield's debug drawing.
#ifndef OUTLAST_FLAGSHIP_SHIELD_DRAW_SHIELD_H
#define OUTLAST_FLAGSHIP_SHIELD_DRAW_SHIELD_H

#include "strategy/flagship/shield/shield.h"

// While it is raised: a ring around us, which says why we stand still.
void ol_draw_shield(const OlShield *shield, OlCommand *command);

#endif
