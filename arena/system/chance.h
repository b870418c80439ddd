// Shuffling and hashing, on the brains' seeded generator.
#ifndef OUTLAST_ARENA_CHANCE_H
#define OUTLAST_ARENA_CHANCE_H

#include <outlast/random.h>

// Fills `order` with 0 to count - 1, in a random order.
static inline void ol_shuffle(int *order, int count, OlRandom *random) {
    for (int i = 0; i < count; i++) {
        const int other = ol_random_index(random, i + 1);
        order[i] = other == i ? i : order[other];
        order[other] = i;
    }
}

// A hash that has taken in 64 more bits. Start from 0.
static inline uint64_t ol_mix_bits(uint64_t hash, uint64_t bits) {
    return ol_random_bits(&(OlRandom){hash ^ bits});
}

#endif
