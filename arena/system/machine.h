// The cores and the memory that this process may use.
#ifndef OUTLAST_ARENA_MACHINE_H
#define OUTLAST_ARENA_MACHINE_H

int count_cores(void);
int available_megabytes(void);

// Fills in cores in turn. It begins at the one that the system chose for us, so that two short runs
// seldom share one.
void choose_cores(int *cores, int count);

// For this process and those that it starts. It does nothing outside Linux.
void keep_to_core(int core);

#endif
