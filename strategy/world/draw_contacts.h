// The debug drawing of the world model.
#ifndef OUTLAST_WORLD_DRAW_CONTACTS_H
#define OUTLAST_WORLD_DRAW_CONTACTS_H

#include "strategy/world/world.h"

#include <outlast/command.h>

// A ring where each tracked bot was seen, with its course, and a faint one as far as it can be.
void ol_draw_contacts(const OlWorld *world, const OlContact *target, OlCommand *command);

#endif
