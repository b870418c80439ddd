// Temporary bot directories for our own brains, each with its settings, its weights and its seed.
#ifndef OUTLAST_ARENA_BRAIN_DIRECTORY_H
#define OUTLAST_ARENA_BRAIN_DIRECTORY_H

#include "arena/run/entrant.h"

// Returns the path of a bot's directory, or of a team's. `program` is build/outlast. Each bot has a
// description of its own, by which it is told from its namesakes.
const char *make_brain_directory(const char *program, const OlEntrant *entrant, int side,
                                 uint64_t seed);

#endif
