#include "arena/run/options.h"

#include "arena/results/ab.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/venues/tank_royale/jars.h"
#include "strategy/brains/catalogue.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    USUAL_ROUNDS = 10, // short enough for a first look
    MOST_ROUNDS = 1000000,
    MOST_BATTLES = 100000,
    USUAL_MARGIN = 1, // points of share; the simulator's would take days of real battles
    MOST_JOBS = 1024,
    USUAL_TIMEOUT_US = 30000,
    USUAL_JOIN_SECONDS = 60, // Java bots are compiled as they boot
    MOST_JOIN_SECONDS = 3600,
};

static const struct option FLAGS[] = {
    {"rounds", 1, NULL, 'r'},       {"battles", 1, NULL, 'n'},  {"game", 1, NULL, 'g'},
    {"arena", 1, NULL, 'A'},        {"brain", 1, NULL, 'b'},    {"subject", 1, NULL, 'u'},
    {"set", 1, NULL, 's'},          {"seed", 1, NULL, 'S'},     {"timeout", 1, NULL, 't'},
    {"join-timeout", 1, NULL, 'J'}, {"jobs", 1, NULL, 'P'},     {"ab", 1, NULL, 'a'},
    {"alpha", 1, NULL, 'e'},        {"margin", 1, NULL, 'm'},   {"rumble", 0, NULL, 'U'},
    {"resume", 0, NULL, 'E'},       {"compare", 0, NULL, 'C'},  {"record", 1, NULL, 'R'},
    {"logs", 1, NULL, 'L'},         {"json", 1, NULL, 'j'},     {"csv", 1, NULL, 'V'},
    {"watch", 0, NULL, 'w'},        {"official", 1, NULL, 'o'}, {"robocode", 0, NULL, 'c'},
    {"only", 1, NULL, 'O'},         {"merge", 0, NULL, 'M'},    {"weights", 1, NULL, 'W'},
    {"version", 0, NULL, 'v'},      {NULL, 0, NULL, 0},
};

static void refuse_if(bool wrong, const char *reason) {
    if (wrong) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", reason);
    }
}

static void choose_mode(BattleOptions *options, Mode mode) {
    refuse_if(options->mode != STANDINGS && options->mode != mode,
              "choose one of --ab, --rumble, --compare and --merge");
    options->mode = mode;
}

static void add_change(Changes *changes, char *text) {
    if (ol_weights_path_in(text)) {
        changes->weights_path = ol_weights_path_in(text);
    } else {
        ol_require_setting(changes->settings, &changes->setting_count, text);
    }
}

// A directory may have "=" in its path, and so may a brain with its parameters.
static bool is_setting(const char *text) {
    return text[strcspn(text, "=:/")] == '=' && access(text, F_OK) != 0;
}

// The flags that say who is under test, and how. False for any other.
static bool take_test_flag(BattleOptions *options, int flag, char *value) {
    switch (flag) {
    case 'b':
        options->subject = ol_require_brain(value)->name;
        break;
    case 'u':
        options->subject = value;
        break;
    case 's':
        add_change(&options->subject_changes, value);
        break;
    case 'W':
        options->subject_changes.weights_path = value;
        break;
    case 'a':
        choose_mode(options, AB_TEST);
        if (is_setting(value)) {
            add_change(&options->challenger_changes, value);
        } else {
            refuse_if(options->challenger, "--ab takes one bot; --rumble ranks several");
            options->challenger = value;
        }
        break;
    case 'e':
        options->error_rate = ol_argument_number("--alpha", value, 1e-6, 0.5);
        break;
    case 'm':
        options->margin = ol_argument_number("--margin", value, 0, 100);
        break;
    case 'E':
        options->resume = true;
        break;
    case 'U':
        choose_mode(options, RUMBLE);
        break;
    case 'O':
        options->only = ol_argument_int("--only", value, 1, MOST_BATTLES);
        break;
    case 'M':
        choose_mode(options, MERGE);
        break;
    case 'C':
        choose_mode(options, COMPARISON);
        break;
    default:
        return false;
    }
    return true;
}

// The flags that say where the results go. False for any other.
static bool take_output_flag(BattleOptions *options, int flag, const char *value) {
    switch (flag) {
    case 'R':
        options->record_directory = value;
        break;
    case 'L':
        options->log_directory = value;
        break;
    case 'j':
        ol_argument_output("--json", value);
        options->json_path = value;
        break;
    case 'V':
        ol_argument_output("--csv", value);
        options->csv_path = value;
        break;
    case 'w':
        options->watch = true;
        break;
    default:
        return false;
    }
    return true;
}

static void take_battle_flag(BattleOptions *options, int flag, char *value) {
    switch (flag) {
    case 'r':
        options->rounds = ol_argument_int("--rounds", value, 1, MOST_ROUNDS);
        break;
    case 'n':
        options->battles = ol_argument_int("--battles", value, 1, MOST_BATTLES);
        break;
    case 'P':
        options->jobs = ol_argument_int("--jobs", value, 1, MOST_JOBS);
        break;
    case 'g':
        options->game = ol_game_type(value);
        break;
    case 'A':
        ol_argument_arena("--arena", value, &options->width, &options->height);
        break;
    case 'S':
        options->seed = ol_argument_seed("--seed", value);
        options->seed_given = true;
        break;
    case 't':
        options->turn_timeout_us = (int)(1000 * ol_argument_number("--timeout", value, 0.1, 1e6));
        break;
    case 'J':
        options->join_seconds = ol_argument_int("--join-timeout", value, 1, MOST_JOIN_SECONDS);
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

static void check_combination(const BattleOptions *options) {
    const bool has_json_file = options->json_path && strcmp(options->json_path, "-") != 0;
    refuse_if(options->official && options->robocode, "choose one of --official and --robocode");
    refuse_if(options->resume && (options->mode != RUMBLE || !has_json_file),
              "--resume goes with the rest of the rumble's command, with its --rumble and --json");
    refuse_if(options->csv_path && options->mode != RUMBLE && options->mode != MERGE,
              "--csv goes with --rumble");
    refuse_if(options->only && options->mode != RUMBLE, "--only goes with --rumble");
    refuse_if(options->mode == MERGE && options->operand_count == 0,
              "--merge takes the JSON files of a rumble's parts");
    refuse_if(options->csv_path && options->json_path &&
                  strcmp(options->csv_path, options->json_path) == 0,
              "--csv and --json need a file each");
    refuse_if(options->mode == COMPARISON && options->operand_count != 2,
              "--compare takes the JSON files of two rumbles");
    refuse_if(options->watch && (options->official || options->robocode),
              "--watch needs the practice server; elsewhere, use --record and outlast-report");
    refuse_if(options->watch && options->mode != STANDINGS,
              "--watch shows plain battles; with --ab or --rumble, use --record");
    refuse_if(options->robocode && options->game->team_size > 1,
              "--robocode fights single robots, so it cannot play twinduel");
#ifndef __linux__
    refuse_if(options->robocode, "--robocode needs Linux");
#endif
}

void parse_battle_options(BattleOptions *options, int argc, char **argv) {
    *options = (BattleOptions){.game = ol_game_type("melee"),
                               .rounds = USUAL_ROUNDS,
                               .seed = ol_fresh_seed() % UINT32_MAX, // short enough to retype
                               .turn_timeout_us = USUAL_TIMEOUT_US,
                               .join_seconds = USUAL_JOIN_SECONDS,
                               .error_rate = OL_AB_ERROR_RATE,
                               .margin = USUAL_MARGIN};
    bool brain_given = false;
    bool subject_given = false;
    for (int flag; (flag = getopt_long(argc, argv, "", FLAGS, NULL)) != -1;) {
        brain_given |= flag == 'b';
        subject_given |= flag == 'u';
        if (!take_test_flag(options, flag, optarg) && !take_output_flag(options, flag, optarg)) {
            take_battle_flag(options, flag, optarg);
        }
    }
    options->operands = (const char *const *)argv + optind;
    options->operand_count = argc - optind;
    refuse_if(brain_given && subject_given, "choose one of --brain and --subject");
    check_combination(options);
    const Changes *changes = &options->subject_changes;
    if (!options->subject &&
        (options->mode != RUMBLE || changes->setting_count || changes->weights_path)) {
        options->subject = OL_BRAINS[0]->name;
    }
    if (!options->width) {
        options->width = options->game->width;
        options->height = options->game->height;
    }
    if (!ol_executable_path(options->build_directory)) {
        ol_die(EXIT_FAILURE, "cannot tell where this program is");
    }
    *strrchr(options->build_directory, '/') = '\0';
}

const char *venue_name(const BattleOptions *options) {
    if (options->robocode) {
        return "classic Robocode";
    }
    return options->official ? "official server" : "practice server";
}

char *describe_settings(const BattleOptions *options, OlSettings subject_settings) {
    char *settings = NULL;
    size_t size = 0;
    FILE *text = ol_must(open_memstream(&settings, &size));
    fprintf(text, "--timeout %g", options->turn_timeout_us / 1000.0);
    if (options->width != options->game->width || options->height != options->game->height) {
        fprintf(text, " --arena %dx%d", options->width, options->height);
    }
    for (int i = 0; i < subject_settings.count; i++) {
        fprintf(text, " --set %s=%s", subject_settings.items[i].key,
                subject_settings.items[i].value);
    }
    fclose(text);
    return ol_must(settings);
}
