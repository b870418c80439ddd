// Memory for the measuring tools, which have nothing better to do without it than to stop.
#ifndef OUTLAST_ARENA_MEMORY_H
#define OUTLAST_ARENA_MEMORY_H

#include <stddef.h>

// Returns what an allocator returned, or ends the process if that is NULL.
void *ol_must(void *memory);

// A zeroed array, which the caller frees.
void *ol_array(int count, size_t item_size);

// Makes room for one more item in an array of `count` that only this call has allocated.
void *ol_grow(void *items, int count, size_t item_size);

#endif
