#include "jobs.h"

#include "arena/system/memory.h"

#include <pthread.h>
#include <stdlib.h>

enum { STACK_BYTES = 8 << 20 }; // a main thread's usual; some systems give others far less

typedef struct Queue {
    const OlJobs *jobs;
    pthread_mutex_t lock; // guards the rest
    int started, collected;
    void **results; // by job, until their turn to be collected
} Queue;

// Shared with the signal handler, which is why only one queue runs at a time.
static atomic_bool stop, interrupted;

void ol_interrupt_jobs(void) {
    interrupted = true;
    stop = true;
}

bool ol_jobs_interrupted(void) { return interrupted; }

static void collect_in_order(Queue *queue) {
    const OlJobs *jobs = queue->jobs;
    while (!stop && queue->collected < queue->started && queue->results[queue->collected]) {
        const int job = queue->collected++;
        if (!jobs->collect(jobs->context, job, queue->results[job])) {
            stop = true;
        }
        jobs->release(queue->results[job]);
    }
}

static void *work(void *context) {
    Queue *queue = context;
    pthread_mutex_lock(&queue->lock);
    while (!stop && queue->started < queue->jobs->count) {
        const int job = queue->started++;
        pthread_mutex_unlock(&queue->lock);
        void *result = queue->jobs->work(queue->jobs->context, job, &stop);
        pthread_mutex_lock(&queue->lock);
        queue->results[job] = result;
        collect_in_order(queue);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

void ol_run_jobs(const OlJobs *jobs, int threads) {
    stop = false;
    if (interrupted) {
        return;
    }
    Queue queue = {jobs, PTHREAD_MUTEX_INITIALIZER, 0, 0, ol_array(jobs->count, sizeof(void *))};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    // The calling thread works too, so a thread that cannot be started only costs time.
    pthread_t *others = ol_array(threads, sizeof(pthread_t));
    int running = 0;
    for (int i = 1; i < threads && i < jobs->count; i++) {
        running += pthread_create(&others[running], &attributes, work, &queue) == 0;
    }
    work(&queue);
    for (int i = 0; i < running; i++) {
        pthread_join(others[i], NULL);
    }
    for (int job = queue.collected; job < queue.started; job++) {
        if (queue.results[job]) {
            jobs->release(queue.results[job]);
        }
    }
    pthread_attr_destroy(&attributes);
    free(others);
    free(queue.results);
}
