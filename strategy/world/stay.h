// How long a bot has stayed near one spot, by which a movement knows that it is stuck.
#ifndef OUTLAST_WORLD_STAY_H
#define OUTLAST_WORLD_STAY_H

#include "strategy/world/world.h"

// Starts each round as zeroes.
typedef struct OlStay {
    OlVec spot;
    int since; // the turn of getting there; 0 starts the count afresh
} OlStay;

// Returns for how many turns we have been within `radius` of one spot.
static inline int ol_turns_stayed(OlStay *stay, const OlWorld *world, double radius) {
    const OlVec here = world->self.body.position;
    if (!stay->since || ol_distance_squared(here, stay->spot) > radius * radius) {
        *stay = (OlStay){here, world->turn};
    }
    return world->turn - stay->since;
}

#endif
