// Numbered jobs on many threads, with an outcome that does not depend on how many.
#ifndef OUTLAST_ARENA_JOBS_H
#define OUTLAST_ARENA_JOBS_H

#include <stdatomic.h>
#include <stdbool.h>

typedef struct OlJobs {
    void *context;
    int count;
    // Called on any thread. It may give up, returning NULL, once `*stop` is raised.
    void *(*work)(void *context, int job, const atomic_bool *stop);
    // Called for jobs 0, 1, 2... in that order and one at a time, until it returns false.
    bool (*collect)(void *context, int job, void *result);
    // Called once for every result, collected or not.
    void (*release)(void *result);
} OlJobs;

void ol_run_jobs(const OlJobs *jobs, int threads);

// Stops the jobs under way and all later ones. Safe in a signal handler.
void ol_interrupt_jobs(void);
bool ol_jobs_interrupted(void);

#endif
