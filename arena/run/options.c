#include "options.h"

#include "arena/results/ab.h"
#include "arena/system/arguments.h"
#include "arena/system/flags.h"

#include <limits.h>
#include <string.h>

enum {
    MOST_ROUNDS = 10000000,
    MOST_BATTLES = 1000000,
    MOST_JOBS = 1024,
    MOST_JOIN_SECONDS = 3600,
    USUAL_TUNING_PAIRS = 400,
    USUAL_TIMEOUT_MS = 30,
    USUAL_JOIN_SECONDS = 60, // Java bots are compiled as they boot
};

#define FLAG(...) OL_FLAG(OlRunOptions, __VA_ARGS__)
#define MODES "ab rumble tune ab-check merge compare parameters"
#define VENUES "sim official robocode"

static const OlFlag FLAGS[] = {
    {.meaning = "Who plays"},
    {FLAG(subject, "subject", "BOT", "the bot under test; by default the first brain")},
    {FLAG(brain, "brain", "NAME", "the same for a brain"), .clashes = "subject"},
    {FLAG(settings, "set", "KEY=VALUE", "sets one of its parameters; may be repeated")},
    {FLAG(weights, "weights", "FILE", "gives it other networks")},
    {FLAG(fields, "brains", "LIST",
          "a whole field, as in minrisk,gruwel:9, whose first is under test. Repeat it, and "
          "battles take the lists in turn")},
    {FLAG(trusted, "trust", "BOT",
          "runs that bot, or a folder's, in place and with your rights; may be repeated"),
     .for_bots = true},
    {FLAG(awaited, "wait-for", "BOT",
          "keeps that bot's seat for a process that you start, as in a debugger"),
     .clashes = VENUES " " MODES, .for_bots = true},

    {.meaning = "Is another version better?"},
    {FLAG(ab, "ab", "CHANGE",
          "plays the same battles with a change, until a verdict: another BOT, KEY=VALUE or "
          "weights=FILE; may be repeated"),
     .clashes = MODES},
    {FLAG(error_rate, "alpha", "P", "the chance of a false verdict"), .min = 1e-6, .max = 0.5},
    {FLAG(margin, "margin", "POINTS", "a difference in share that counts as none"), .max = 100},
    {FLAG(tuned, "tune", "LIST",
          "tunes parameters (names, groups, or all), and tests the result on fresh seeds"),
     .clashes = MODES},
    {FLAG(checks, "ab-check", "N", "runs N tests between equals, and counts the false alarms"),
     .min = 1, .max = MOST_BATTLES, .clashes = MODES, .rare = true},
    {FLAG(parameters, "parameters", NULL, "lists the parameters of the brain under test, as JSON"),
     .clashes = MODES},

    {.meaning = "Rank a pool"},
    {FLAG(rumble, "rumble", NULL,
          "draws line-ups from the opponents, and ranks them by APS. A subject plays in every "
          "one; unless you name or change one, there is none"),
     .clashes = MODES},
    {FLAG(only, "only", "N", "fights just battle N, so that machines can share the work"), .min = 1,
     .max = MOST_BATTLES, .needs = "rumble"},
    {FLAG(compare, "compare", NULL,
          "gives the paired difference between the subjects of two rumbles' JSON files"),
     .clashes = MODES},

    {.meaning = "The battles"},
    {FLAG(game_name, "game", "TYPE", OL_GAME_NAMES)},
    {FLAG(arena, "arena", "WxH", "another size than the game's, 400 to 5000 a side")},
    {FLAG(rounds, "rounds", "N", "of each battle"), .min = 1, .max = MOST_ROUNDS},
    {FLAG(battles, "battles", "N",
          "how many, or with --ab and --tune how many pairs at most. A rumble goes on until all "
          "have met"),
     .min = 1, .max = MOST_BATTLES},
    {FLAG(seed, "seed", "N", "of the line-ups, the starts and the brains' choices")},
    {FLAG(timeout_ms, "timeout", "MS", "the turn timeout"), .min = 0.1, .max = 1e6},
    {FLAG(join_seconds, "join-timeout", "S", "how long the bots may take to boot"), .min = 1,
     .max = MOST_JOIN_SECONDS, .for_bots = true},
    {FLAG(jobs, "jobs", "N", "battles at a time; by default as many as is safe"), .min = 1,
     .max = MOST_JOBS},
    {FLAG(jobs, "threads", "N", "the same"), .min = 1, .max = MOST_JOBS},
    {FLAG(official, "official", "DIR", "fights on the official server, whose jars are in DIR"),
     .clashes = VENUES, .for_bots = true},
    {FLAG(robocode, "robocode", NULL,
          "fights in classic Robocode, where a BOT is a brain, a jar or sample.NAME"),
     .clashes = VENUES, .for_bots = true},
    {FLAG(simulated, "sim", NULL, "fights in the simulator, where a BOT is a brain"),
     .for_bots = true},
    {FLAG(cooling_rate, "cooling-rate", "R", "the heat that a gun loses each turn"), .min = 0.001,
     .max = 100, .needs = "sim"},
    {FLAG(inactivity, "inactivity", "N", "turns without a hit before everyone loses energy"),
     .max = INT_MAX - 1, .needs = "sim"},
    {FLAG(hide_deaths, "hide-deaths", NULL, "tells brains of no deaths, as release 1.1.0 does"),
     .needs = "sim"},

    {.meaning = "Results"},
    {FLAG(watch, "watch", NULL, "shows the battles live in a browser"), .clashes = MODES},
    {FLAG(record_directory, "record", "DIR", "saves each battle as a .battle.gz")},
    {FLAG(log_directory, "logs", "DIR", "keeps what each bot prints, up to 4 MB a file"),
     .clashes = "sim", .for_bots = true},
    {FLAG(json_path, "json", "FILE", "writes the results as they grow; - is the standard output")},
    {FLAG(csv_path, "csv", "FILE", "writes the standings or the ranking"),
     .clashes = "ab tune ab-check compare parameters"},
    {FLAG(resume, "resume", NULL, "lets the same command go on from its saved results"),
     .needs = "json", .clashes = "ab-check merge compare parameters signature"},
    {FLAG(merge, "merge", NULL,
          "joins the JSON files of runs with other seeds, or of a rumble's parts"),
     .clashes = MODES},
    {FLAG(signing, "signature", NULL, "prints a hash of every turn, which a refactor must keep"),
     .clashes = MODES, .rare = true},
    {0},
};

static void refuse_if(bool wrong, const char *reason) {
    if (wrong) {
        ol_die(OL_EXIT_BAD_USAGE, "%s", reason);
    }
}

bool ol_is_plain_run(const OlRunOptions *options) {
    return !options->ab.count && !options->rumble && !options->tuned && !options->checks;
}

static void settle_rules(OlRunOptions *options) {
    options->game = ol_game_type(options->game_name);
    if (!options->game) {
        ol_die(OL_EXIT_BAD_USAGE, "--game takes " OL_GAME_NAMES ", not \"%s\"", options->game_name);
    }
    if (!options->arena.width) {
        options->arena = (OlArenaSize){options->game->width, options->game->height};
    }
    options->rules = ol_tank_royale_rules(options->arena.width, options->arena.height);
    options->rules.cooling_rate = options->cooling_rate;
    options->rules.inactivity_turns = options->inactivity;
    options->turn_timeout_us = (int)(1000 * options->timeout_ms);
}

// A rumble's 0 battles are for it to choose.
static void settle_length(OlRunOptions *options, int usual_battles, bool rounds_are_total) {
    const int asked_rounds = options->rounds, game_rounds = options->game->rounds;
    options->rounds = asked_rounds ? asked_rounds : game_rounds;
    if (options->battles || options->rumble) {
        return;
    }
    if (!ol_is_plain_run(options)) {
        options->battles = options->tuned ? USUAL_TUNING_PAIRS : options->pairs;
    } else if (asked_rounds && rounds_are_total) {
        options->total_rounds = asked_rounds;
        options->battles = (asked_rounds + game_rounds - 1) / game_rounds;
    } else {
        options->battles = usual_battles;
    }
}

void ol_read_run_options(OlRunOptions *options, OlUsage usage, int argc, char **argv) {
    const OlRules usual = ol_tank_royale_rules(0, 0);
    options->game_name = "melee";
    options->error_rate = OL_AB_ERROR_RATE;
    options->timeout_ms = USUAL_TIMEOUT_MS;
    options->join_seconds = USUAL_JOIN_SECONDS;
    options->cooling_rate = usual.cooling_rate;
    options->inactivity = usual.inactivity_turns;
    const int usual_battles = options->battles;
    const bool rounds_are_total = options->rounds == 0;
    options->battles = 0;

    usage.flags = FLAGS;
    const int first = ol_read_flags(&usage, options, argc, argv);
    options->operands = argv + first;
    options->operand_count = argc - first;
    refuse_if(options->resume && strcmp(options->json_path, "-") == 0,
              "--resume needs a file for --json");
    refuse_if(options->merge && options->operand_count == 0,
              "--merge needs the JSON files of the runs");
    refuse_if(options->compare && options->operand_count != 2,
              "--compare takes the JSON files of two rumbles");
    if (options->fields.count > 0 && options->operand_count > 0 && !options->merge) {
        ol_die(OL_EXIT_BAD_USAGE,
               "unexpected \"%s\"; --brains names the whole field, as in A,B,...",
               options->operands[0]);
    }
    if (options->parameters && !options->json_path) {
        options->json_path = "-";
    }
    settle_rules(options);
    settle_length(options, usual_battles, rounds_are_total);
}
