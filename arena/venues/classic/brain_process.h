// The brains' end of the adapter robots. They run in a process of their own, in which each hears
// from its adapter and from nothing else.
#ifndef OUTLAST_ARENA_CLASSIC_BRAIN_PROCESS_H
#define OUTLAST_ARENA_CLASSIC_BRAIN_PROCESS_H

#include "protocol/host/record.h"

#include <outlast/brain.h>

typedef struct OlClassicBrain {
    const OlBrainType *type; // NULL for a robot that is not ours
    OlSettings settings;
    const OlWeights *weights; // NULL for the built-in ones
    uint64_t seed;
} OlClassicBrain;

// Answers the adapters on a two-way descriptor until that ends. `brains` has one for each of the
// game's participants. False if a message was malformed or memory ran out.
bool ol_classic_serve(const OlGameRecord *game, const OlClassicBrain *brains, int descriptor);

#endif
