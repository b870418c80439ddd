// The command line of the runner, which is both arena/battle and outlast-sim.
#ifndef OUTLAST_ARENA_RUN_OPTIONS_H
#define OUTLAST_ARENA_RUN_OPTIONS_H

#include "arena/system/game_types.h"
#include "arena/system/usage.h"

#include <outlast/rules.h>

// A text that was not given is NULL, and a number 0, unless the program has a default for it.
typedef struct OlRunOptions {
    // Who plays
    const char *subject, *brain, *weights;
    OlTexts settings, fields, trusted, awaited;
    char *const *operands; // the opponents, or the files to compare or merge
    int operand_count;

    // The schedule
    OlTexts ab;
    double error_rate, margin;
    int checks, only;
    const char *tuned;
    bool rumble, resume, merge, compare, parameters;

    // The battles
    const char *game_name, *official; // the latter is the folder of jars
    bool simulated, robocode, hide_deaths;
    OlArenaSize arena;
    int rounds, battles, jobs, inactivity, join_seconds;
    int pairs; // the most of an A/B test, unless `battles` is given
    double timeout_ms, cooling_rate;
    OlSeed seed;

    // The output
    const char *record_directory, *log_directory, *json_path, *csv_path;
    bool watch, signing;

    // What follows from the flags
    const OlGameType *game;
    OlRules rules;
    int turn_timeout_us;
    int total_rounds; // when not 0, to be spread over the battles
} OlRunOptions;

// `options` come with the program's defaults. Without one for `rounds`, a battle has the game's,
// and --rounds without --battles is the length of a whole plain run. `usage` needs no flags. Ends
// the process, with the reason, on bad usage.
void ol_read_run_options(OlRunOptions *options, OlUsage usage, int argc, char **argv);

// Whether the run is a series of one line-up, for its standings.
bool ol_is_plain_run(const OlRunOptions *options);

#endif
