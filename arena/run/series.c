#include "arena/run/series.h"

#include "arena/sim/series.h"
#include "arena/system/arguments.h"
#include "arena/system/machine.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "arena/venues/classic/robocode.h"
#include "arena/venues/tank_royale/tank_royale.h"

#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum {
    TRIES = 2, // of a battle that goes wrong
    LOOK_EVERY_MS = 10,
    CLASSIC_BATTLE_MB = 1200,
    GUEST_BOT_MB = 150, // a Java bot that is compiled as it boots
};

typedef struct Worker {
    pid_t process; // 0 while it is free
    int core;      // for a classic battle
    int tries;
    Battle battle;
    Outcome *outcome; // shared with the process
} Worker;

Battle plan_battle(const Run *run, uint64_t run_seed, int index) {
    Battle battle = {
        .index = index, .seed = ol_series_seed(run_seed, index), .rounds = run->options->rounds};
    snprintf(battle.name, sizeof battle.name, "battle-%d", index + 1);
    return battle;
}

// A Tank Royale turn has a deadline, so another person's bot must find a core free when it wants
// one. All our brains in a battle need only a fraction of one, and classic robots take turns.
int safe_jobs(const Run *run, int bot_count) {
    const BattleOptions *options = run->options;
    if (options->jobs || options->watch) {
        return options->watch ? 1 : options->jobs;
    }
    int guests = 0;
    for (int i = 0; i < run->entrants->count; i++) {
        guests += run->entrants->items[i].brains ? 0 : run->entrants->items[i].bot_count;
    }
    guests = (guests < bot_count ? guests : bot_count) + (options->official ? 1 : 0);
    const int cores = options->robocode || guests == 0 ? 1 : guests;
    const int megabytes = options->robocode ? CLASSIC_BATTLE_MB : cores * GUEST_BOT_MB;
    const int by_cores = count_cores() / cores;
    const int by_memory = available_megabytes() / megabytes;
    const int jobs = by_cores < by_memory ? by_cores : by_memory;
    return jobs > 1 ? jobs : 1;
}

// Its battles from now on would be another bot's.
static bool refuse_changed(const Battle *battle, Outcome *outcome) {
    static const char CAUSE[] = "was changed during the run";
    bool any = false;
    for (int i = 0; i < battle->side_count; i++) {
        if (entrant_has_changed(battle->sides[i])) {
            ol_print_line(stderr, "error: %s %s", battle->sides[i]->path, CAUSE);
            snprintf(outcome->causes[i], CAUSE_BYTES, "it %s", CAUSE);
            any = true;
        }
    }
    return any;
}

static Ending fight(const Run *run, const Worker *worker, Scorer *scorer) {
    if (refuse_changed(&worker->battle, worker->outcome)) {
        return REFUSED;
    }
#ifdef __linux__
    if (run->options->robocode) {
        keep_to_core(worker->core);
        return fight_in_robocode(run, &worker->battle, scorer, worker->outcome);
    }
#endif
    return fight_in_tank_royale(run, &worker->battle, scorer, worker->outcome);
}

static _Noreturn void work(const Run *run, const Worker *worker) {
    Scorer *scorer = scorer_create(run, &worker->battle, worker->outcome);
    const Ending ending = fight(run, worker, scorer);
    scorer_finish(scorer);
    worker->outcome->ending = ending;
    exit(EXIT_SUCCESS);
}

static void start(const Run *run, Worker *worker) {
    worker->tries++;
    memset(worker->outcome, 0, offsetof(Outcome, stats));
    worker->process = ol_fork();
    if (worker->process == 0) {
        work(run, worker);
    }
}

static OlStats *stats_of(const Outcome *outcome) {
    char error[512];
    cJSON *json = cJSON_Parse(outcome->stats);
    OlStats *stats = ol_stats_from_json(json, error, sizeof error);
    cJSON_Delete(json);
    if (!stats) {
        ol_die(EXIT_FAILURE, "a battle's result is damaged: %s", error);
    }
    return stats;
}

typedef struct Progress {
    bool stopping, failed;
} Progress;

static void collect(const Series *series, Worker *worker, int status, Progress *progress) {
    Outcome *outcome = worker->outcome;
    const int number = worker->battle.index + 1;
    worker->process = 0;
    if (WIFSIGNALED(status) && outcome->ending == FAILED) {
        fprintf(stderr, "error: battle %d was killed (%s)\n", number, strsignal(WTERMSIG(status)));
        outcome->ending = BROKEN;
    }
    if (progress->stopping && outcome->ending != FINISHED) {
        return;
    }
    if (outcome->ending == FAILED || outcome->ending == STOPPED) {
        *progress = (Progress){.stopping = true, .failed = true};
        return;
    }
    // A rumble leaves a refused bot out for good, which one accident should not bring about.
    const bool may_retry = outcome->ending == BROKEN ||
                           (outcome->ending == REFUSED && series->run->options->mode == RUMBLE);
    if (may_retry && worker->tries < TRIES) {
        fprintf(stderr, "Battle %d starts afresh\n", number);
        start(series->run, worker);
        return;
    }
    OlStats *stats = outcome->ending == FINISHED ? stats_of(outcome) : NULL;
    progress->stopping |= !series->take(series->context, &worker->battle, outcome, stats);
    progress->stopping |= outcome->recording_failed;
    progress->failed |= outcome->recording_failed;
}

// Returns whether it has a battle under way.
static bool keep_busy(const Series *series, Worker *worker, bool *may_have_next,
                      Progress *progress) {
    int status = 0;
    if (worker->process && progress->stopping) {
        kill(worker->process, SIGTERM);
    }
    if (worker->process && waitpid(worker->process, &status, WNOHANG) != 0) {
        collect(series, worker, status, progress);
        *may_have_next = true;
    }
    if (!worker->process && !progress->stopping && *may_have_next) {
        *may_have_next = series->next(series->context, &worker->battle);
        worker->tries = 0;
        if (*may_have_next) {
            start(series->run, worker);
        }
    }
    return worker->process != 0;
}

bool fight_series(const Series *series) {
    const size_t shared_size = (size_t)series->jobs * sizeof(Outcome);
    Outcome *outcomes =
        mmap(NULL, shared_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    Worker *workers = ol_array(series->jobs, sizeof *workers);
    int *cores = ol_array(series->jobs, sizeof *cores);
    choose_cores(cores, series->jobs);
    for (int i = 0; i < series->jobs; i++) {
        workers[i].core = cores[i];
        workers[i].outcome = (Outcome *)ol_must(outcomes == MAP_FAILED ? NULL : outcomes) + i;
    }
    free(cores);
    Progress progress = {0};
    bool may_have_next = true;
    for (bool busy = true; busy;) {
        progress.stopping |= ol_stop_signal() != 0;
        busy = false;
        for (int i = 0; i < series->jobs; i++) {
            busy |= keep_busy(series, &workers[i], &may_have_next, &progress);
        }
        poll(NULL, 0, busy ? LOOK_EVERY_MS : 0);
    }
    ol_stop_children(); // those that a killed worker has left
    free(workers);
    munmap(outcomes, shared_size);
    return !progress.failed;
}
