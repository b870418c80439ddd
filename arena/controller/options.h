// The command line of arena/battle, whose --help describes it.
#ifndef OUTLAST_ARENA_BATTLE_OPTIONS_H
#define OUTLAST_ARENA_BATTLE_OPTIONS_H

#include "arena/sim/lineup.h"
#include "bot/system.h"

typedef struct BattleOptions {
    const OlGameType *game;
    int rounds, battles;
    uint64_t seed;
    int turn_timeout_us;
    int join_seconds;
    OlPlayer ours;
    OlSetting settings[OL_MAX_PARAMS];
    const char *const *opponents; // as typed
    int opponent_count;
    const char *record_directory, *json_path; // or NULL
    const char *official;                     // the folder of jars, or NULL
    bool robocode;
    char build_directory[OL_PATH_BYTES]; // where this program and its siblings are
} BattleOptions;

// Ends the process, with the reason, on bad usage.
void parse_battle_options(BattleOptions *options, int argc, char **argv);

#endif
