// The flagship's debug drawing.
#ifndef OUTLAST_FLAGSHIP_SHOW_H
#define OUTLAST_FLAGSHIP_SHOW_H

#include "strategy/flagship/tactics/gunner.h"

// Where each path ends, from green for the cheapest to red.
void ol_show_candidates(const OlPaths *paths, OlCommand *command);
void ol_show_path(const OlPaths *paths, int path, OlCommand *command);

// The part of each wave that is coming our way, coloured by its danger.
void ol_show_waves(OlMind *mind, OlCommand *command);

// The density of expected points as rays around us, and the aim.
void ol_show_aim(const OlGunner *gunner, OlVec muzzle, OlCommand *command);

#endif
