#include "queue.h"

#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "publish.h"

#include <stdlib.h>

// Saving never takes a large part of the time, even with tens of thousands of battles.
enum { SAVE_PAUSE_FACTOR = 20 };
static const double SLOW_SAVE_SECONDS = 0.1;
static const double SIMULATED_SAVE_SECONDS = 5; // between saves, where a battle is shorter than one

OlJob *ol_queue_start(OlQueue *queue) {
    OlBattle battle;
    if (queue->stopping || ol_stop_signal() ||
        !queue->schedule.next(queue->schedule.context, &battle)) {
        return NULL;
    }
    OlJob **last = &queue->first;
    while (*last) {
        last = &(*last)->later;
    }
    *last = ol_array(1, sizeof(OlJob));
    (*last)->battle = battle;
    return *last;
}

void ol_fight(const OlRun *run, const OlBattle *battle, OlBattleOutcome *outcome) {
    const OlVenue *venue = run->venue;
    const OlScoring scoring = {.options = run->options,
                               .venue = venue->name,
                               .rounds_per_report = venue->rounds_per_report,
                               .watch = run->watch,
                               .steered = venue->steered};
    OlScorer *scorer = ol_scorer_create(scoring, battle, outcome);
    ol_scorer_finish(scorer, venue->fight(run, battle, scorer, outcome));
}

static void save(OlQueue *queue) {
    const double began = ol_seconds();
    const bool simulated = queue->run->venue->in_process;
    if (queue->next_save == 0 && simulated) {
        queue->next_save = began + SIMULATED_SAVE_SECONDS;
    }
    if (queue->schedule.to_json && began >= queue->next_save && ol_saves_progress(queue->run)) {
        ol_save_progress(queue->run, queue->schedule.to_json(queue->schedule.context));
        const double cost = ol_seconds() - began;
        const double pause = cost > SLOW_SAVE_SECONDS ? SAVE_PAUSE_FACTOR * cost : 0;
        queue->next_save = began + ol_max(pause, simulated ? SIMULATED_SAVE_SECONDS : 0);
    }
}

static void hand_over(OlQueue *queue, const OlJob *job) {
    const OlBattleOutcome *outcome = &job->outcome;
    const bool stopping = queue->stopping || ol_stop_signal();
    if (queue->declined || (stopping && outcome->ending != OL_FINISHED)) {
        return;
    }
    const bool is_fatal = outcome->ending == OL_FAILED || outcome->ending == OL_STOPPED;
    if (!is_fatal) {
        queue->run->turns += outcome->stats ? ol_stats_totals(outcome->stats)->turns : 0;
        queue->declined = !queue->schedule.take(queue->schedule.context, &job->battle, outcome);
        save(queue);
    }
    queue->failed |= is_fatal || outcome->recording_failed;
    queue->stopping = queue->stopping || queue->declined || queue->failed;
}

void ol_queue_finish(OlQueue *queue, OlJob *job) {
    job->finished = true;
    for (OlJob **link = &queue->first;
         *link && ((*link)->finished || queue->schedule.in_any_order);) {
        job = *link;
        if (job->finished) {
            hand_over(queue, job);
            *link = job->later;
            ol_stats_destroy(job->outcome.stats);
            free(job);
        } else {
            link = &job->later;
        }
    }
}
