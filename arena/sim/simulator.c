#include <outlast/simulator.h>

#include "ab_run.h"
#include "arena/system/chance.h"
#include "arena/system/output.h"
#include "jobs.h"
#include "merge.h"
#include "parameters.h"
#include "tune.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum { EXIT_INTERRUPTED = 128 + SIGINT, EXIT_HUNG_UP = 128 + SIGHUP };

static volatile sig_atomic_t exit_status;

typedef struct Standings {
    const OlSimOptions *options;
    OlStats *stats;
    uint64_t signature;
} Standings;

static OlSimBattle plan(void *context, int index) {
    const OlSimOptions *options = ((Standings *)context)->options;
    return ol_sim_battle(options, &options->battle.ours, index);
}

static bool take(void *context, int index, const OlPlayed *played) {
    Standings *standings = context;
    ol_stats_add(standings->stats, played->stats);
    standings->signature = ol_mix_bits(standings->signature, played->signature);
    char line[64];
    snprintf(line, sizeof line, "%d of %d battles", index + 1, standings->options->battles);
    ol_sim_progress(line);
    return true;
}

static void run_standings(const OlSimOptions *options) {
    Standings standings = {options, ol_sim_stats(options, &options->battle.ours), 0};
    const bool recorded = ol_series_play(&(OlSeries){.context = &standings,
                                                     .battles = options->battles,
                                                     .threads = options->threads,
                                                     .record_directory = options->record_directory,
                                                     .signing = options->signing,
                                                     .plan = plan,
                                                     .take = take});
    ol_sim_progress("");
    ol_stats_print(standings.stats, options->out);
    if (options->signing) {
        fprintf(options->out, "Signature: %016" PRIx64 "\n", standings.signature);
    }
    // A run stopped before its first battle must not wipe out an earlier run's file.
    if (ol_stats_battle_count(standings.stats) > 0) {
        ol_sim_save(options, ol_stats_to_json(standings.stats));
    }
    ol_stats_destroy(standings.stats);
    if (!recorded) {
        exit_status = EXIT_FAILURE;
    }
}

static void run_ab(const OlSimOptions *options) {
    OlAbTest test = ol_ab_play(options, &options->battle.ours, &options->challenger);
    ol_ab_print(&test, options->out);
    if (test.differences.count > 0) {
        ol_sim_save(options, ol_ab_to_json(&test));
    }
    ol_ab_free(&test);
}

static void on_signal(int number) {
    exit_status = number == SIGHUP ? EXIT_HUNG_UP : EXIT_INTERRUPTED;
    ol_interrupt_jobs(); // NOLINT(bugprone-signal-handler): it only sets lock-free flags
}

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// A run that is stopped, or cannot write, still reports the battles that it finished.
static void catch_signals(void) {
    static const int STOPPING[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < sizeof STOPPING / sizeof *STOPPING; i++) {
        struct sigaction old;
        sigaction(STOPPING[i], &action, &old);
        if (STOPPING[i] == SIGHUP && old.sa_handler == SIG_IGN) {
            signal(SIGHUP, SIG_IGN); // under nohup
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int ol_sim_main(int argc, char **argv, const OlBrainType *const *brains) {
    static void (*const MODES[])(const OlSimOptions *) = {
        [OL_SIM_STANDINGS] = run_standings, [OL_SIM_AB] = run_ab,
        [OL_SIM_AB_CHECK] = ol_ab_check,    [OL_SIM_TUNE] = ol_tune,
        [OL_SIM_MERGE] = ol_merge,          [OL_SIM_PARAMETERS] = ol_list_parameters,
    };
    static OlSimOptions options;
    ol_check_stdout_at_exit();
    ol_offer_brains(brains);
    ol_sim_options_parse(&options, argc, argv);
    catch_signals();

    const double start = seconds(CLOCK_MONOTONIC);
    MODES[options.mode](&options);
    fflush(stdout);
    const long long turns = ol_series_turns();
    if (turns > 0) {
        fprintf(stderr, "%s%lld turns in %.1f s: %.0f a second per core\n",
                ol_jobs_interrupted() ? "Interrupted after " : "", turns,
                seconds(CLOCK_MONOTONIC) - start,
                (double)turns / seconds(CLOCK_PROCESS_CPUTIME_ID));
    }
    ol_sim_options_free(&options);
    return exit_status;
}
