// Brings the world model up to date with one observation.
#ifndef OUTLAST_WORLD_OBSERVE_H
#define OUTLAST_WORLD_OBSERVE_H

#include "strategy/world/world.h"

// False if the observation is ignored: it is no newer than the last, or comes after our death.
bool ol_world_observe(OlWorld *world, const OlObservation *observation);

#endif
