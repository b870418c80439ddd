// FNV-1a of 64 bits. Its results are stored and shared between releases, so it must not change.
#ifndef OUTLAST_BOT_HASH_H
#define OUTLAST_BOT_HASH_H

#include <stdint.h>

static inline uint64_t ol_hash_byte(uint64_t hash, uint8_t byte) {
    return (hash ^ byte) * 0x100000001B3U;
}

static inline uint64_t ol_hash_text(const char *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++) {
        hash = ol_hash_byte(hash, (uint8_t)*text);
    }
    return hash;
}

#endif
