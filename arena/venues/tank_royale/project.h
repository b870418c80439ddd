// What a confined bot may read around its directory.
#ifndef OUTLAST_ARENA_PROJECT_H
#define OUTLAST_ARENA_PROJECT_H

#include "arena/system/confinement.h"
#include "arena/venues/tank_royale/bot_directory.h"

// Lets it read ../lib, jars in ../../lib, each node_modules above it, the virtual environments that
// its launcher names, and its `submission`, or without one its repository.
void ol_let_read_project(OlConfinement *confinement, const OlBotDirectory *bot,
                         const char *submission);

#endif
