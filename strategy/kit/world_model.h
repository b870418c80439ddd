// What the kit's radar and gun see of the world model.
#ifndef OUTLAST_KIT_WORLD_MODEL_H
#define OUTLAST_KIT_WORLD_MODEL_H

#include "strategy/world/world.h"

#include <outlast/world_model.h>

struct OlWorldModel {
    OlWorld world;
    bool droid;
};

// NULL unless the bot with this id is tracked.
const OlContact *ol_tracked_contact(const OlWorld *world, int id);

// Where our body is once this command has been carried out.
OlBody ol_body_after(const OlWorld *world, const OlCommand *command);

#endif
