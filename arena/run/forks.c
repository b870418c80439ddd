#include "forks.h"

#include "arena/system/arguments.h"
#include "arena/system/machine.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "protocol/json.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum { TRIES = 2, LOOK_EVERY_MS = 10, STATS_BYTES = 1 << 20 };

// In memory that a battle's process shares with this one.
typedef struct Mailbox {
    OlBattleOutcome outcome;
    char stats[STATS_BYTES]; // as JSON
} Mailbox;

typedef struct Worker {
    pid_t process; // 0 while it is free
    int tries;
    OlJob *job;
    Mailbox *mailbox;
} Worker;

// The bots that are not our brains.
static int count_guests(const OlBattle *battle) {
    int guests = 0;
    for (int i = 0; i < battle->side_count; i++) {
        guests += battle->sides[i]->brains ? 0 : battle->sides[i]->bot_count;
    }
    return guests;
}

static _Noreturn void work(const OlRun *run, const Worker *worker) {
    OlBattle *battle = &worker->job->battle;
    OlBattleOutcome *outcome = &worker->job->outcome;
    // Our brains can share a core, and with --jobs the user has said how much the machine takes.
    const int guests = count_guests(battle);
    battle->core =
        ol_reserve_cores(run->venue->needs(run, guests).cores, guests > 0 && !run->options->jobs);
    ol_fight(run, battle, outcome);
    cJSON *json = outcome->stats ? ol_stats_to_json(outcome->stats) : NULL;
    if (json && !cJSON_PrintPreallocated(json, worker->mailbox->stats, STATS_BYTES, false)) {
        ol_die(EXIT_FAILURE, "a battle's statistics take more than %d bytes", STATS_BYTES);
    }
    cJSON_Delete(json);
    worker->mailbox->outcome = *outcome;
    exit(EXIT_SUCCESS);
}

static void start(const OlRun *run, Worker *worker) {
    worker->tries++;
    worker->mailbox->outcome.ending = OL_FAILED;
    worker->process = ol_fork();
    if (worker->process == 0) {
        work(run, worker);
    }
}

static OlStats *read_stats(const Mailbox *mailbox) {
    OlError error;
    cJSON *json = cJSON_Parse(mailbox->stats);
    OlStats *stats = ol_stats_from_json(json, &error);
    cJSON_Delete(json);
    if (!stats) {
        ol_die(EXIT_FAILURE, "a battle's result is damaged: %s", error.text);
    }
    return stats;
}

static void collect(OlQueue *queue, Worker *worker, int status) {
    OlJob *job = worker->job;
    const int number = job->battle.index + 1;
    OlEnding ending = worker->mailbox->outcome.ending;
    worker->process = 0;
    if (ending == OL_FAILED && WIFSIGNALED(status)) {
        fprintf(stderr, "error: battle %d was killed (%s)\n", number, strsignal(WTERMSIG(status)));
        ending = OL_BROKEN;
    }
    // A rumble leaves a refused bot out, which one accident should not bring about.
    const bool may_retry =
        ending == OL_BROKEN || (ending == OL_REFUSED && queue->run->options->rumble);
    if (may_retry && worker->tries < TRIES && !queue->stopping && !ol_stop_signal()) {
        fprintf(stderr, "Battle %d starts afresh\n", number);
        start(queue->run, worker);
        return;
    }
    if (worker->mailbox->outcome.ending != OL_FAILED) {
        job->outcome = worker->mailbox->outcome;
        job->outcome.stats = ending == OL_FINISHED ? read_stats(worker->mailbox) : NULL;
    }
    job->outcome.ending = ending;
    ol_queue_finish(queue, job);
}

// Returns whether a battle has ended.
static bool keep_busy(OlQueue *queue, Worker *worker) {
    int status = 0;
    if (worker->process && (queue->stopping || ol_stop_signal())) {
        kill(worker->process, SIGTERM);
    }
    const bool has_ended = worker->process && waitpid(worker->process, &status, WNOHANG) != 0;
    if (has_ended) {
        collect(queue, worker, status);
    }
    if (!worker->process && (worker->job = ol_queue_start(queue))) {
        worker->tries = 0;
        start(queue->run, worker);
    }
    return has_ended;
}

void ol_execute_in_processes(OlQueue *queue, int processes) {
    const size_t shared_size = (size_t)processes * sizeof(Mailbox);
    Mailbox *mailboxes =
        mmap(NULL, shared_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    Worker *workers = ol_array(processes, sizeof *workers);
    for (int i = 0; i < processes; i++) {
        workers[i].mailbox = (Mailbox *)ol_must(mailboxes == MAP_FAILED ? NULL : mailboxes) + i;
    }
    do {
        bool any_ended = false;
        for (int i = 0; i < processes; i++) {
            any_ended |= keep_busy(queue, &workers[i]);
        }
        poll(NULL, 0, any_ended ? 0 : LOOK_EVERY_MS);
    } while (queue->first);
    ol_stop_children(); // those that a killed worker has left
    free(workers);
    munmap(mailboxes, shared_size);
}
