// The gun's practice: it thinks shots through, fired or not, and learns from where the target went.
#ifndef OUTLAST_FLAGSHIP_DRILLS_H
#define OUTLAST_FLAGSHIP_DRILLS_H

#include "strategy/flagship/mind.h"

enum { OL_GUN_TARGETS = 4 }; // the nearest enemies, whom the gun considers

// The question for a shot that leaves `muzzle` on the next turn.
OlQuestion ol_gun_question(const OlMind *mind, int target, OlVec muzzle, double power);

// Learns from the drills that have reached their targets, and starts new ones.
void ol_drills_update(OlMind *mind);

// Notes that this shot hit this target.
void ol_drills_note_hit(OlMind *mind, const OlShot *shot, int target);

#endif
