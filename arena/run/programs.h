// A run's own copies of the built programs and of weights, so that building meanwhile changes none
// of its battles.
#ifndef OUTLAST_ARENA_PROGRAMS_H
#define OUTLAST_ARENA_PROGRAMS_H

#include "arena/run/options.h"

// Paths; NULL for what the venue does without.
typedef struct Programs {
    const char *bot, *server, *adapter_jar;
} Programs;

// All three end the process if they cannot copy.
Programs copy_programs(const BattleOptions *options);

// For a path within the build's bots/, the same within a copy of that. Any other stays as it is.
const char *copy_if_built(const BattleOptions *options, const char *path);

// Any file, under a temporary name. A name that is there already is not copied again.
const char *copy_as(const char *path, const char *name);

#endif
