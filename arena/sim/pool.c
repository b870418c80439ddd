#include "pool.h"

#include "arena/common/memory.h"

#include <pthread.h>
#include <stdlib.h>

enum { STACK_BYTES = 8 << 20 }; // a main thread's usual; some systems give others far less

typedef struct Pool {
    const OlJobs *jobs;
    pthread_mutex_t lock; // guards the rest
    int started, collected;
    void **results; // by job, until their turn to be collected
} Pool;

// Shared with the signal handler, which is why only one pool runs at a time.
static atomic_bool stop, interrupted;

void ol_interrupt_jobs(void) {
    interrupted = true;
    stop = true;
}

bool ol_jobs_interrupted(void) { return interrupted; }

static void collect_in_order(Pool *pool) {
    const OlJobs *jobs = pool->jobs;
    while (!stop && pool->collected < pool->started && pool->results[pool->collected]) {
        const int job = pool->collected++;
        if (!jobs->collect(jobs->context, job, pool->results[job])) {
            stop = true;
        }
        jobs->release(pool->results[job]);
    }
}

static void *work(void *context) {
    Pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    while (!stop && pool->started < pool->jobs->count) {
        const int job = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        void *result = pool->jobs->work(pool->jobs->context, job, &stop);
        pthread_mutex_lock(&pool->lock);
        pool->results[job] = result;
        collect_in_order(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

void ol_run_jobs(const OlJobs *jobs, int threads) {
    stop = false;
    if (interrupted) {
        return;
    }
    Pool pool = {jobs, PTHREAD_MUTEX_INITIALIZER, 0, 0, ol_array(jobs->count, sizeof(void *))};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    // The calling thread works too, so a helper that cannot be started only costs time.
    pthread_t *helpers = ol_array(threads, sizeof(pthread_t));
    int running = 0;
    for (int i = 1; i < threads && i < jobs->count; i++) {
        running += pthread_create(&helpers[running], &attributes, work, &pool) == 0;
    }
    work(&pool);
    for (int i = 0; i < running; i++) {
        pthread_join(helpers[i], NULL);
    }
    for (int job = pool.collected; job < pool.started; job++) {
        if (pool.results[job]) {
            jobs->release(pool.results[job]);
        }
    }
    pthread_attr_destroy(&attributes);
    free(helpers);
    free(pool.results);
}
