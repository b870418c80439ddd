// A seeded generator that gives the same numbers everywhere (Steele, Lea and Flood's SplitMix64).
#ifndef OUTLAST_RANDOM_H
#define OUTLAST_RANDOM_H

#include <assert.h>
#include <stdint.h>

// Any state is a good seed. Draw in separate statements: C leaves the order of operands open.
typedef struct OlRandom {
    uint64_t state;
} OlRandom;

static inline uint64_t ol_random_bits(OlRandom *random) {
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

// Uniform in [low, high).
static inline double ol_random_between(OlRandom *random, double low, double high) {
    return low + (high - low) * ((double)(ol_random_bits(random) >> 11) * 0x1p-53);
}

// From 0 to count - 1, for a positive count.
static inline int ol_random_index(OlRandom *random, int count) {
    assert(count > 0);
    return (int)(ol_random_bits(random) % (uint64_t)count);
}

#endif
