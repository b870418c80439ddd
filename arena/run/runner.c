#include "runner.h"

#include "arena/recording/recording.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/output.h"
#include "arena/system/processes.h"
#include "brains.h"
#include "entering.h"
#include "parameters.h"
#include "publish.h"
#include "schedules/ab_test.h"
#include "schedules/plain.h"
#include "schedules/spsa.h"
#include "schedules/tournament.h"
#include "stored_runs.h"

#include <stdlib.h>
#include <time.h>

enum { EXIT_BY_SIGNAL = 128 };

typedef struct Mode {
    bool (*run)(OlRun *run);
    OlResultsKind kind;
} Mode;

static Mode mode_of(const OlRunOptions *options) {
    return options->ab.count     ? (Mode){ol_run_ab_test, OL_AB_RESULTS}
           : options->rumble     ? (Mode){ol_run_tournament, OL_RUMBLE_RESULTS}
           : options->tuned      ? (Mode){ol_run_spsa, OL_TUNING_RESULTS}
           : options->checks     ? (Mode){ol_run_ab_check, OL_AB_CHECK}
           : options->parameters ? (Mode){ol_list_parameters, OL_PARAMETER_LIST}
                                 : (Mode){ol_run_plain, OL_PLAIN_RESULTS};
}

static void read_options(const OlProgram *program, OlRunOptions *options, int argc, char **argv) {
    static char *notes;
    size_t size = 0;
    FILE *text = ol_must(open_memstream(&notes, &size));
    fprintf(text,
            "%s\nA side of brains is written BRAIN, BRAIN:KEY=VALUE or BRAIN:weights=FILE, with "
            "gruwel:3 for three of a kind and gruwel+meteor for a team. The brains:",
            program->usage.notes);
    for (int i = 0; ol_known_brain(i); i++) {
        const OlBrainType *brain = ol_known_brain(i);
        fprintf(text, "\n%s: %s", brain->name, brain->summary ? brain->summary : "");
    }
    fclose(text);
    OlUsage usage = program->usage;
    usage.notes = notes;
    *options = *program->defaults;
    ol_read_run_options(options, usage, argc, argv);
    free(notes);
}

// Makes it if need be, so that a bad one is refused before the first battle.
static void require_directory(const char *flag, const char *directory) {
    OlError error;
    if (directory && !ol_can_record(directory, &error)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s: %s", flag, error.text);
    }
}

static bool fight(OlRun *run) {
    const OlRunOptions *options = run->options;
    const Mode mode = mode_of(options);
    ol_claim_results(options, mode.kind);
    ol_enter(run);
    require_directory("--record", options->record_directory);
    require_directory("--logs", options->log_directory);
    run->watch = options->watch ? ol_watch_open() : NULL;
    const double began = ol_seconds();
    const bool complete = mode.run(run);
    fflush(stdout);
    if (run->venue->in_process && run->turns > 0) {
        fprintf(stderr, "%.0f turns in %.1f s: %.0f a second per core\n", run->turns,
                ol_seconds() - began, run->turns * CLOCKS_PER_SEC / (double)clock());
    }
    ol_dismiss(run);
    return complete;
}

int ol_run_program(const OlProgram *program, int argc, char **argv) {
    static OlRunOptions options;
    static OlRun run;
    ol_check_stdout_at_exit();
    ol_offer_brains(program->brains);
    read_options(program, &options, argc, argv);
    run = (OlRun){
        .options = &options, .venue = program->choose_venue(&options), .seed = options.seed.value};
    ol_catch_stop_signals();
    const bool complete = options.merge     ? ol_merge_files(&run)
                          : options.compare ? ol_compare_files(&run)
                                            : fight(&run);
    if (ol_stop_signal()) {
        fputs("Interrupted\n", stderr);
        return EXIT_BY_SIGNAL + ol_stop_signal();
    }
    return complete ? EXIT_SUCCESS : EXIT_FAILURE;
}
