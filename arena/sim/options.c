#include "options.h"

#include "arena/engine/engine.h"
#include "arena/recording/recording.h"
#include "arena/results/ab.h"
#include "arena/system/arguments.h"
#include "bot/weights_file.h"

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_ROUNDS = 10000000,
    MAX_BATTLES = 1000000,
    MAX_THREADS = 1024,
    USUAL_BATTLES = 10,
    USUAL_AB_PAIRS = 1000,
    USUAL_TUNING_PAIRS = 400,
};

static const char USAGE[] =
    "Plays battles between brains in one process, and prints the standings.\n"
    "\n"
    "  --brains LIST    who plays; the first is under test. As in minrisk,gruwel:9 for\n"
    "                   nine of a kind, gruwel+meteor for a team, minrisk:KEY=VALUE and\n"
    "                   outlast:weights=FILE. Repeat it, and battles take the lists in turn\n"
    "  --set KEY=VALUE  sets a parameter of the brain under test\n"
    "  --weights FILE   gives it other networks\n"
    "  --game TYPE      melee (the default), 1v1, twinduel or classic\n"
    "  --arena WxH      another size than the game's, 400 to 5000 a side\n"
    "  --cooling-rate R the heat that a gun loses each turn (0.1)\n"
    "  --inactivity N   turns without damage before everyone loses energy (450)\n"
    "  --battles N      how many (10); brains start afresh in each\n"
    "  --rounds N       of each battle (35; twinduel 75). Without --battles: of the whole\n"
    "                   run, which is split into battles of up to that usual length\n"
    "  --seed N         fixes the result, whatever the number of threads (1)\n"
    "  --threads N      default: one per core\n"
    "  --timeout MS     the turn timeout that brains are told (30)\n"
    "  --hide-deaths    tells brains of no deaths, like servers before 1.2.0\n"
    "  --json FILE      writes the statistics; - is the standard output\n"
    "  --record DIR     saves each battle as a .battle.gz\n"
    "  --signature      prints a hash of every turn, which a refactor must keep\n"
    "\n"
    "  --ab CHANGE      tests the brain under test against itself with a KEY=VALUE changed\n"
    "                   (repeatable) or with weights=FILE, or against another BRAIN, on the same\n"
    "                   seeds. It stops when it knows, or after --battles pairs (1000)\n"
    "  --alpha P        the test's error rate (0.05)\n"
    "  --margin POINTS  a difference in share too small to matter (0.1)\n"
    "  --ab-check N     runs N tests between equals, and counts the false alarms\n"
    "  --tune LIST      tunes parameters (names, groups, or all) over --battles pairs (400),\n"
    "                   then tests the result on fresh seeds\n"
    "  --merge          adds up the --json files of runs with different seeds\n"
    "  --parameters     lists the parameters of the brain under test, as JSON\n"
    "  --help, --version\n"
    "\n"
    "Brains:\n";

static const struct option FLAGS[] = {
    {"brains", 1, NULL, 'b'},       {"set", 1, NULL, 's'},        {"game", 1, NULL, 'g'},
    {"arena", 1, NULL, 'A'},        {"battles", 1, NULL, 'n'},    {"rounds", 1, NULL, 'r'},
    {"seed", 1, NULL, 'S'},         {"threads", 1, NULL, 't'},    {"timeout", 1, NULL, 'T'},
    {"hide-deaths", 0, NULL, 'd'},  {"json", 1, NULL, 'j'},       {"record", 1, NULL, 'R'},
    {"signature", 0, NULL, 'x'},    {"ab", 1, NULL, 'a'},         {"alpha", 1, NULL, 'e'},
    {"margin", 1, NULL, 'm'},       {"ab-check", 1, NULL, 'c'},   {"tune", 1, NULL, 'u'},
    {"merge", 0, NULL, 'M'},        {"help", 0, NULL, 'h'},       {"version", 0, NULL, 'v'},
    {"cooling-rate", 1, NULL, 'C'}, {"inactivity", 1, NULL, 'I'}, {"weights", 1, NULL, 'w'},
    {"parameters", 0, NULL, 'P'},   {NULL, 0, NULL, 0},
};

// What can be made sense of only once all flags are in.
typedef struct Pending {
    const char *program;
    const char *lists[OL_MAX_FIELDS];
    const OlGameType *game;
    char *arena;
    double cooling_rate; // 0 for the usual
    int inactivity;      // -1 for the usual
    OlSetting changes[OL_MAX_PARAMS];
    int list_count, change_count;
} Pending;

_Noreturn static void print_help(const char *program) {
    printf("Usage: %s [OPTION]...\n       %s --merge FILE... [--json FILE]\n", program, program);
    fputs(USAGE, stdout);
    const OlBrainType *brain;
    for (int i = 0; (brain = ol_known_brain(i)) != NULL; i++) {
        printf("  %-16s %s\n", brain->name, brain->summary ? brain->summary : "");
    }
    exit(EXIT_SUCCESS);
}

static void choose_mode(OlSimOptions *options, OlSimMode mode) {
    if (options->mode != OL_SIM_STANDINGS && options->mode != mode) {
        ol_die(OL_EXIT_BAD_USAGE,
               "choose one of --ab, --ab-check, --tune, --merge and --parameters");
    }
    options->mode = mode;
}

static int next_slot(const char *flag, int *count, int limit) {
    if (*count == limit) {
        ol_die(OL_EXIT_BAD_USAGE, "%s can be given at most %d times", flag, limit);
    }
    return (*count)++;
}

static void take_experiment_flag(OlSimOptions *options, Pending *pending, int flag, char *value) {
    switch (flag) {
    case 'a':
        choose_mode(options, OL_SIM_AB);
        if (ol_weights_path_in(value)) {
            options->challenger.weights_path = ol_weights_path_in(value);
        } else if (strchr(value, '=')) {
            ol_require_setting(pending->changes, &pending->change_count, value);
        } else {
            options->challenger.brain = ol_require_brain(value);
        }
        break;
    case 'e':
        options->error_rate = ol_argument_number("--alpha", value, 1e-6, 0.5);
        break;
    case 'm':
        options->margin = ol_argument_number("--margin", value, 0, 100);
        break;
    case 'c':
        choose_mode(options, OL_SIM_AB_CHECK);
        options->checks = ol_argument_int("--ab-check", value, 1, MAX_BATTLES);
        break;
    case 'u':
        choose_mode(options, OL_SIM_TUNE);
        options->tuned = value;
        break;
    case 'M':
        choose_mode(options, OL_SIM_MERGE);
        break;
    case 'P':
        choose_mode(options, OL_SIM_PARAMETERS);
        break;
    case 'h':
        print_help(pending->program);
    case 'v':
        puts("outlast-sim " OUTLAST_VERSION);
        exit(EXIT_SUCCESS);
    default: // getopt has named the cause
        ol_die(OL_EXIT_BAD_USAGE, "see %s --help", pending->program);
    }
}

static void take_flag(OlSimOptions *options, Pending *pending, int flag, char *value) {
    OlSimBattle *battle = &options->battle;
    switch (flag) {
    case 'b':
        pending->lists[next_slot("--brains", &pending->list_count, OL_MAX_FIELDS)] = value;
        break;
    case 's':
        ol_require_setting(options->settings, &battle->ours.settings.count, value);
        break;
    case 'w':
        battle->ours.weights_path = value;
        break;
    case 'g':
        pending->game = ol_game_type(value);
        break;
    case 'A':
        pending->arena = value;
        break;
    case 'C':
        pending->cooling_rate = ol_argument_number("--cooling-rate", value, 0.001, 100);
        break;
    case 'I':
        pending->inactivity = ol_argument_int("--inactivity", value, 0, INT_MAX - 1);
        break;
    case 'n':
        options->battles = ol_argument_int("--battles", value, 1, MAX_BATTLES);
        break;
    case 'r':
        battle->rounds = ol_argument_int("--rounds", value, 1, MAX_ROUNDS);
        break;
    case 'S':
        battle->seed = ol_argument_seed("--seed", value);
        break;
    case 't':
        options->threads = ol_argument_int("--threads", value, 1, MAX_THREADS);
        break;
    case 'T':
        battle->turn_timeout_us = (int)(1000 * ol_argument_number("--timeout", value, 0.1, 1e6));
        break;
    case 'd':
        battle->hide_deaths = true;
        break;
    case 'j':
        options->json_path = value;
        options->out = strcmp(value, "-") == 0 ? stderr : stdout;
        break;
    case 'R':
        options->record_directory = value;
        break;
    case 'x':
        options->signing = true;
        break;
    default:
        take_experiment_flag(options, pending, flag, value);
    }
}

static OlRules settle_rules(Pending *pending) {
    int width = pending->game->width, height = pending->game->height;
    if (pending->arena) {
        ol_argument_arena("--arena", pending->arena, &width, &height);
    }
    OlRules rules = ol_tank_royale_rules(width, height);
    rules.cooling_rate = pending->cooling_rate > 0 ? pending->cooling_rate : rules.cooling_rate;
    rules.inactivity_turns =
        pending->inactivity >= 0 ? pending->inactivity : rules.inactivity_turns;
    return rules;
}

static void settle_length(OlSimOptions *options, const OlGameType *game) {
    const int asked_rounds = options->battle.rounds;
    options->battle.rounds = asked_rounds ? asked_rounds : game->rounds;
    if (options->battles) {
        return;
    }
    if (options->mode != OL_SIM_STANDINGS) {
        options->battles = options->mode == OL_SIM_TUNE ? USUAL_TUNING_PAIRS : USUAL_AB_PAIRS;
    } else if (asked_rounds) {
        options->total_rounds = asked_rounds;
        options->battles = (asked_rounds + game->rounds - 1) / game->rounds;
    } else {
        options->battles = USUAL_BATTLES;
    }
}

// Another brain starts from its own defaults; the same brain, from what --set and --weights gave
// it.
static void settle_variants(OlSimOptions *options, const Pending *pending) {
    const int kept = options->challenger.brain ? 0 : options->battle.ours.settings.count;
    memcpy(options->challenger_settings, options->settings, (size_t)kept * sizeof(OlSetting));
    memcpy(options->challenger_settings + kept, pending->changes,
           (size_t)pending->change_count * sizeof(OlSetting));
    options->challenger.settings =
        (OlSettings){options->challenger_settings, kept + pending->change_count};
    OlVariant *ours = &options->battle.ours, *challenger = &options->challenger;
    if (ours->weights_path) {
        ours->weights = options->weights = ol_require_weights(ours->weights_path);
    }
    if (challenger->weights_path) {
        challenger->weights = options->challenger_weights =
            ol_require_weights(challenger->weights_path);
    } else if (!challenger->brain) {
        challenger->weights = ours->weights;
        challenger->weights_path = ours->weights_path;
    }
}

static void add_field(OlSimOptions *options, const char *list, const OlGameType *game) {
    OlLineup *field = options->fields[options->field_count++] = options->mode == OL_SIM_PARAMETERS
                                                                    ? ol_lineup_parse(list, game)
                                                                    : ol_lineup_create(list, game);
    const int room = ol_engine_capacity(&options->battle.rules);
    if (field->count > room) {
        ol_die(OL_EXIT_BAD_USAGE, "this arena has room for %d bots, not %d; see --arena", room,
               field->count);
    }
    if (strcmp(field->entrants[0].name, options->fields[0]->entrants[0].name) != 0) {
        ol_die(OL_EXIT_BAD_USAGE, "every --brains must begin with the same brain under test");
    }
    for (int i = 0; i < field->count && field->entrants[i].side == 0; i++) {
        OlSetting storage[OL_MAX_PARAMS];
        ol_require_sound(ol_variant_player(&options->battle.ours, &field->entrants[i], storage));
        ol_require_sound(ol_variant_player(&options->challenger, &field->entrants[i], storage));
    }
}

static void check_combination(const OlSimOptions *options) {
    if (options->mode == OL_SIM_MERGE && options->file_count == 0) {
        ol_die(OL_EXIT_BAD_USAGE, "--merge needs the JSON files of the runs");
    }
    if (options->mode != OL_SIM_MERGE && options->file_count > 0) {
        ol_die(OL_EXIT_BAD_USAGE, "unexpected \"%s\"; brains go in --brains A,B,...",
               options->files[0]);
    }
    if (options->mode != OL_SIM_STANDINGS && (options->record_directory || options->signing)) {
        ol_die(OL_EXIT_BAD_USAGE, "--record and --signature are only for plain runs");
    }
    char error[512];
    if (options->record_directory &&
        !ol_can_record(options->record_directory, error, sizeof error)) {
        ol_die(EXIT_FAILURE, "%s", error);
    }
    if (options->json_path) {
        ol_argument_output("--json", options->json_path);
    }
}

void ol_sim_options_parse(OlSimOptions *options, int argc, char **argv) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    *options = (OlSimOptions){
        .battle = {.ours.settings.items = options->settings, .turn_timeout_us = 30000, .seed = 1},
        .threads = cores > 0 ? (int)cores : 1,
        .out = stdout,
        .error_rate = OL_AB_ERROR_RATE,
        .margin = OL_AB_MARGIN,
    };
    const char *slash = strrchr(argv[0], '/');
    Pending pending = {
        .program = slash ? slash + 1 : argv[0], .game = ol_game_type("melee"), .inactivity = -1};
    for (int flag; (flag = getopt_long(argc, argv, "h", FLAGS, NULL)) != -1;) {
        take_flag(options, &pending, flag, optarg);
    }
    options->files = argv + optind;
    options->file_count = argc - optind;
    check_combination(options);
    if (options->mode == OL_SIM_PARAMETERS && !options->json_path) {
        options->json_path = "-";
    }
    options->battle.game_type = pending.game->name;
    options->battle.rules = settle_rules(&pending);
    settle_length(options, pending.game);
    settle_variants(options, &pending);
    for (int i = 0; i < pending.list_count || i == 0; i++) {
        add_field(options, pending.lists[i], pending.game);
    }
}

void ol_sim_options_free(OlSimOptions *options) {
    for (int i = 0; i < options->field_count; i++) {
        ol_lineup_destroy(options->fields[i]);
    }
    ol_weights_free(options->weights);
    ol_weights_free(options->challenger_weights);
}
