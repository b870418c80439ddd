#include "arena/controller/options.h"

#include "arena/common/arguments.h"
#include "arena/controller/jars.h"
#include "strategy/brains/catalogue.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_ROUNDS = 10, // short enough for a first look
    MOST_ROUNDS = 1000000,
    MOST_BATTLES = 100000,
    USUAL_TIMEOUT_US = 30000,
    USUAL_JOIN_SECONDS = 60, // Java bots are compiled as they boot
    MOST_JOIN_SECONDS = 3600,
};

static const struct option FLAGS[] = {
    {"rounds", 1, NULL, 'r'},   {"battles", 1, NULL, 'n'},
    {"game", 1, NULL, 'g'},     {"brain", 1, NULL, 'b'},
    {"set", 1, NULL, 's'},      {"seed", 1, NULL, 'S'},
    {"timeout", 1, NULL, 't'},  {"join-timeout", 1, NULL, 'J'},
    {"record", 1, NULL, 'R'},   {"json", 1, NULL, 'j'},
    {"official", 1, NULL, 'o'}, {"robocode", 0, NULL, 'c'},
    {"version", 0, NULL, 'v'},  {NULL, 0, NULL, 0},
};

static void take_flag(BattleOptions *options, int flag, char *value) {
    switch (flag) {
    case 'r':
        options->rounds = ol_argument_int("--rounds", value, 1, MOST_ROUNDS);
        break;
    case 'n':
        options->battles = ol_argument_int("--battles", value, 1, MOST_BATTLES);
        break;
    case 'g':
        options->game = ol_game_type(value);
        break;
    case 'b':
        options->ours.brain = ol_require_brain(value);
        break;
    case 's':
        if (options->ours.settings.count == OL_MAX_PARAMS) {
            ol_die(OL_EXIT_BAD_USAGE, "--set can be given at most %d times", OL_MAX_PARAMS);
        }
        options->settings[options->ours.settings.count++] = ol_require_setting(value);
        break;
    case 'S':
        options->seed = ol_argument_seed("--seed", value);
        break;
    case 't':
        options->turn_timeout_us = (int)(1000 * ol_argument_number("--timeout", value, 0.1, 1e6));
        break;
    case 'J':
        options->join_seconds = ol_argument_int("--join-timeout", value, 1, MOST_JOIN_SECONDS);
        break;
    case 'R':
        options->record_directory = value;
        break;
    case 'j':
        ol_argument_output("--json", value);
        options->json_path = value;
        break;
    case 'o':
        free(ol_find_jar(value, "server"));
        free(ol_find_jar(value, "booter"));
        options->official = value;
        break;
    case 'c':
        options->robocode = true;
        break;
    case 'v':
        puts("arena/battle " OUTLAST_VERSION);
        exit(EXIT_SUCCESS);
    default: // getopt has named the cause
        ol_die(OL_EXIT_BAD_USAGE, "see arena/battle --help");
    }
}

void parse_battle_options(BattleOptions *options, int argc, char **argv) {
    *options = (BattleOptions){.game = ol_game_type("melee"),
                               .rounds = USUAL_ROUNDS,
                               .battles = 1,
                               .seed = ol_fresh_seed() % UINT32_MAX, // short enough to retype
                               .turn_timeout_us = USUAL_TIMEOUT_US,
                               .join_seconds = USUAL_JOIN_SECONDS,
                               .ours = {OL_BRAINS[0], {options->settings, 0}}};
    for (int flag; (flag = getopt_long(argc, argv, "", FLAGS, NULL)) != -1;) {
        take_flag(options, flag, optarg);
    }
    options->opponents = (const char *const *)argv + optind;
    options->opponent_count = argc - optind;
    ol_require_sound(options->ours);
    if (options->official && options->robocode) {
        ol_die(OL_EXIT_BAD_USAGE, "choose one of --official and --robocode");
    }
    if (!ol_executable_path(options->build_directory)) {
        ol_die(EXIT_FAILURE, "cannot tell where this program is");
    }
    *strrchr(options->build_directory, '/') = '\0';
}
