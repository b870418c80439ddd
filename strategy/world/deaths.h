// Who has died. Older servers never say, so it is also worked out from what they do say.
#ifndef OUTLAST_WORLD_DEATHS_H
#define OUTLAST_WORLD_DEATHS_H

#include "strategy/world/world.h"

void ol_mark_dead(OlWorld *world, OlContact *contact);

// Draws conclusions from the enemy count and from what the radar failed to see. `swept` is the
// angle that it covered this turn.
void ol_infer_deaths(OlWorld *world, double swept);

#endif
