// The battles of a schedule that are under way. An executor starts and finishes them here, and the
// schedule gets them back in the order of their starts. So a seed repeats a run on any number of
// cores, and short battles have no more say in a verdict than long ones.
#ifndef OUTLAST_ARENA_RUN_QUEUE_H
#define OUTLAST_ARENA_RUN_QUEUE_H

#include "venue.h"

typedef struct OlSchedule {
    void *context;
    // Fills in a battle to fight. False if there is none; it is asked again after each `take`.
    bool (*next)(void *context, OlBattle *battle);
    // False ends the series. After a stop signal it may get battles out of their order.
    bool (*take)(void *context, const OlBattle *battle, const OlBattleOutcome *outcome);
    // The results so far, or NULL. They are saved as they grow. The call itself may be NULL.
    struct cJSON *(*to_json)(void *context);
    bool in_any_order; // it gets each battle as it ends
} OlSchedule;

typedef struct OlJob {
    OlBattle battle;
    OlBattleOutcome outcome;
    bool finished;
    struct OlJob *later;
} OlJob;

// Not for two threads at once.
typedef struct OlQueue {
    OlRun *run;
    OlSchedule schedule;
    OlJob *first;
    atomic_bool stopping; // no more battles are wanted
    bool declined;        // by the schedule, which takes no more either
    bool failed;          // a recording, or a battle in a way that ends the run
    double next_save;     // the earliest, in seconds
} OlQueue;

// NULL if there is nothing to fight now. The queue owns the job.
OlJob *ol_queue_start(OlQueue *queue);

// Fights a job's battle. It touches nothing of the queue, so any thread or process may call it.
void ol_fight(const OlRun *run, const OlBattle *battle, OlBattleOutcome *outcome);

void ol_queue_finish(OlQueue *queue, OlJob *job);

#endif
