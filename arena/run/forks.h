// The executor that gives each battle a process, which takes with it all that the battle started.
#ifndef OUTLAST_ARENA_RUN_FORKS_H
#define OUTLAST_ARENA_RUN_FORKS_H

#include "queue.h"

// Returns when the queue has no battle left. One that breaks is fought twice.
void ol_execute_in_processes(OlQueue *queue, int processes);

#endif
