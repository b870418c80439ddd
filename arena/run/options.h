// The command line of arena/battle, whose --help describes it.
#ifndef OUTLAST_ARENA_BATTLE_OPTIONS_H
#define OUTLAST_ARENA_BATTLE_OPTIONS_H

#include "arena/sim/lineup.h"
#include "bot/system.h"

typedef enum Mode { STANDINGS, AB_TEST, RUMBLE, COMPARISON, MERGE } Mode;

// To one of our brains.
typedef struct Changes {
    OlSetting settings[OL_MAX_PARAMS];
    int setting_count;
    const char *weights_path; // or NULL
} Changes;

// A text that was not given is NULL.
typedef struct BattleOptions {
    Mode mode;
    const OlGameType *game;
    int width, height;
    int rounds;
    int battles, jobs, only; // 0 if not given
    uint64_t seed;
    bool seed_given;
    int turn_timeout_us;
    int join_seconds;

    const char *subject;    // as an opponent is given; NULL only in a rumble that has none
    const char *challenger; // the BOT of --ab
    Changes subject_changes, challenger_changes;
    double error_rate, margin;
    const char *const *operands; // the opponents, or the files to compare or merge
    int operand_count;

    const char *record_directory, *log_directory, *json_path, *csv_path;
    const char *official; // the folder of jars
    bool robocode, resume, watch;
    char build_directory[OL_PATH_BYTES]; // where this program and its siblings are
} BattleOptions;

// Ends the process, with the reason, on bad usage.
void parse_battle_options(BattleOptions *options, int argc, char **argv);

// As the statistics name it.
const char *venue_name(const BattleOptions *options);

// The options that decide whether two runs' battles may be counted together. The caller frees it.
char *describe_settings(const BattleOptions *options, OlSettings subject_settings);

#endif
