// The brain's end of the adapter robot. It runs in a process of its own, which hears from the
// adapter and from nothing else.
#ifndef OUTLAST_ARENA_CLASSIC_BRAIN_PROCESS_H
#define OUTLAST_ARENA_CLASSIC_BRAIN_PROCESS_H

#include <outlast/brain.h>

typedef struct OlClassicBrain {
    const OlBrainType *type;
    OlSettings settings;
    const OlWeights *weights; // NULL for the built-in ones
    uint64_t seed;
    int turn_timeout_us; // the time that the brain is told it has
} OlClassicBrain;

// Answers the adapter on a two-way descriptor until that ends. False if a message was malformed or
// memory ran out.
bool ol_classic_serve(const OlClassicBrain *brain, int descriptor);

#endif
