// A way out for any movement that gets nowhere: wedged by a rammer, or dithering at a balance
// point.
#ifndef OUTLAST_PUBLISHED_MOVEMENT_UNSTICK_H
#define OUTLAST_PUBLISHED_MOVEMENT_UNSTICK_H

#include "strategy/published/recipe/part.h"
#include "strategy/world/stay.h"

// Starts each round as zeroes.
typedef struct OlUnstick {
    OlStay stay;
    OlVec exit;
    int until; // the last turn of driving there
} OlUnstick;

// Overrides the command's driving while it breaks out. A movement that asks for nothing is obeyed.
void ol_unstick(OlUnstick *unstick, OlTurn *turn);

#endif
