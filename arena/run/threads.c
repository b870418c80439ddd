#include "threads.h"

#include "arena/system/memory.h"

#include <pthread.h>
#include <stdlib.h>

enum { STACK_BYTES = 8 << 20 }; // a main thread's usual; some systems give others far less

typedef struct Crew {
    OlQueue *queue;
    pthread_mutex_t lock;    // guards the queue
    pthread_cond_t finished; // a battle, after which the schedule may have more
} Crew;

static void *work(void *context) {
    Crew *crew = context;
    OlQueue *queue = crew->queue;
    pthread_mutex_lock(&crew->lock);
    for (OlJob *job; (job = ol_queue_start(queue)) || queue->first;) {
        if (!job) {
            pthread_cond_wait(&crew->finished, &crew->lock);
            continue;
        }
        pthread_mutex_unlock(&crew->lock);
        job->battle.stop = &queue->stopping;
        ol_fight(queue->run, &job->battle, &job->outcome);
        pthread_mutex_lock(&crew->lock);
        ol_queue_finish(queue, job);
        pthread_cond_broadcast(&crew->finished);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

void ol_execute_on_threads(OlQueue *queue, int threads) {
    Crew crew = {queue, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    // The calling thread works too, so a thread that cannot be started only costs time.
    pthread_t *others = ol_array(threads, sizeof(pthread_t));
    int running = 0;
    for (int i = 1; i < threads; i++) {
        running += pthread_create(&others[running], &attributes, work, &crew) == 0;
    }
    work(&crew);
    for (int i = 0; i < running; i++) {
        pthread_join(others[i], NULL);
    }
    pthread_attr_destroy(&attributes);
    free(others);
}
