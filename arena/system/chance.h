// Shuffling and hashing, on the brains' seeded generator.
#ifndef OUTLAST_ARENA_CHANCE_H
#define OUTLAST_ARENA_CHANCE_H

#include <outlast/random.h>
#include <string.h>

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

static inline uint64_t ol_mix_number(uint64_t hash, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return ol_mix_bits(hash, bits);
}

#endif
