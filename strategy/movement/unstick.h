// A way out for any movement that gets nowhere: wedged by a rammer, or dithering at a balance
// point.
#ifndef OUTLAST_STRATEGY_UNSTICK_H
#define OUTLAST_STRATEGY_UNSTICK_H

#include "strategy/recipe/part.h"

// Starts each round as zeroes.
typedef struct OlUnstick {
    OlVec spot; // near which we have stayed
    int since;  // from this turn on
    OlVec exit;
    int until; // the last turn of driving there
} OlUnstick;

// Overrides the command's driving while it breaks out. A movement that asks for nothing is obeyed.
void ol_unstick(OlUnstick *unstick, OlTurn *turn);

#endif
