// The executor for battles that are too short to be worth a process.
#ifndef OUTLAST_ARENA_RUN_THREADS_H
#define OUTLAST_ARENA_RUN_THREADS_H

#include "queue.h"

// Returns when the queue has no battle left.
void ol_execute_on_threads(OlQueue *queue, int threads);

#endif
