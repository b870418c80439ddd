// The cores and the memory that this process may use.
#ifndef OUTLAST_ARENA_MACHINE_H
#define OUTLAST_ARENA_MACHINE_H

#include <stdbool.h>

int ol_count_cores(void);
int ol_available_megabytes(void);

// Keeps the other battles of this user and TMPDIR off that many cores, or off all if there are
// fewer, until this process ends. It takes those that are free, or `waits` for enough or for a stop
// signal. Returns one of them, or else the one that it is on. It does nothing outside Linux.
int ol_reserve_cores(int count, bool waits);

// For this process and those that it starts. It does nothing outside Linux.
void ol_keep_to_core(int core);

#endif
