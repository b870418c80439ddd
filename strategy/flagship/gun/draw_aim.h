// The gun's debug drawing.
#ifndef OUTLAST_FLAGSHIP_GUN_DRAW_AIM_H
#define OUTLAST_FLAGSHIP_GUN_DRAW_AIM_H

#include "strategy/flagship/gun/gun.h"

// The density of expected points as rays around us, and the aim.
void ol_draw_aim(const OlGun *gun, OlVec muzzle, OlCommand *command);

#endif
