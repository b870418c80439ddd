#include "memory.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void *ol_must(void *memory) {
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *ol_array(int count, size_t item_size) {
    return ol_must(calloc(count > 0 ? (size_t)count : 1, item_size));
}

// The capacity is always the next power of two, so nobody has to keep it.
void *ol_grow(void *items, int count, size_t item_size) {
    const bool full = (count & (count - 1)) == 0;
    return full ? ol_must(realloc(items, (count ? 2 * (size_t)count : 1) * item_size)) : items;
}
