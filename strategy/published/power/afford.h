#ifndef OUTLAST_PUBLISHED_POWER_AFFORD_H
#define OUTLAST_PUBLISHED_POWER_AFFORD_H

#include "strategy/world/world.h"

// The legal power nearest to `wanted` that does not disable us, or 0 if every shot would.
static inline double ol_affordable_power(const OlWorld *world, double wanted) {
    const double reserve = 0.01;
    const double spare = world->self.energy - reserve;
    return spare < OL_MIN_POWER ? 0 : ol_clamp(wanted, OL_MIN_POWER, ol_min(spare, OL_MAX_POWER));
}

#endif
