// What every gun does once it has chosen a point.
#ifndef OUTLAST_PUBLISHED_GUN_AIM_H
#define OUTLAST_PUBLISHED_GUN_AIM_H

#include "strategy/published/recipe/part.h"

// Turns the gun so that it points there when this turn's move has ended.
void ol_aim_at(OlTurn *turn, OlVec point);

// Whether a bullet fired in this command passes within `tolerance` of a point. It leaves before
// anything turns, so only last turn's aim counts.
bool ol_points_at(const OlWorld *world, OlVec point, double tolerance);

#endif
