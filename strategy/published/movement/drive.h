// Steering that every movement shares.
#ifndef OUTLAST_PUBLISHED_MOVEMENT_DRIVE_H
#define OUTLAST_PUBLISHED_MOVEMENT_DRIVE_H

#include "strategy/published/recipe/part.h"
#include "strategy/world/walls.h"

// Drives in a direction, in reverse when that is the shorter turn. It slows for a sharp turn.
void ol_drive_along(OlTurn *turn, OlVec direction);

// The same toward a point, which the debug drawing shows as the chosen path.
void ol_drive_toward(OlTurn *turn, OlVec destination);

// Of the two directions square to the line from `from` to `centre`, the one that circles it
// counter-clockwise if `side` is 1, or clockwise if it is -1. A unit vector.
OlVec ol_side_on(OlVec from, OlVec centre, double side);

// The direction nearest to `direction`, in steps of 5 degrees to either side, along which a feeler
// of this length stays `margin` from the walls. Both are unit vectors.
OlVec ol_smooth_walls(const OlWorld *world, OlVec direction, double feeler, double margin);

// Brakes if the command would leave no room to stop before a wall. Returns where the turn ends.
OlBody ol_brake_for_walls(const OlWorld *world, OlCommand *command);

#endif
