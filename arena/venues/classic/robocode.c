#include "arena/venues/classic/robocode.h"

#include "arena/system/arguments.h"
#include "arena/system/machine.h"
#include "arena/system/memory.h"
#include "arena/venues/classic/match.h"
#include "arena/venues/classic/robots.h"
#include "protocol/host/parts.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { BATTLE_MB = 1200, ROUNDS_PER_REPORT = 5 };

static const char *const SAMPLES[] = {"sample.Walls",       "sample.SpinBot",
                                      "sample.Corners",     "sample.Crazy",
                                      "sample.Fire",        "sample.RamFire",
                                      "sample.TrackFire",   "sample.MyFirstRobot",
                                      "sample.VelociRobot", NULL};

// A robot's id is its side.
typedef struct Listener {
    const OlBattle *battle;
    const OlBattleOutcome *outcome;
    OlScorer *scorer;
} Listener;

static void label(void *context, OlParticipant *robot) {
    const Listener *listener = context;
    ol_label_participant(listener->battle->sides[robot->id], robot);
}

static void robot_failed(void *context, int robot, const char *cause) {
    const Listener *listener = context;
    const int round = listener->outcome->rounds_played + 1;
    const bool disabled = strncmp(cause, "SYSTEM: ", strlen("SYSTEM: ")) == 0;
    ol_scorer_mark(listener->scorer, robot, disabled ? OL_FAULT_HUNG : OL_FAULT_CRASHED,
                   "%s in round %d: %s", disabled ? "disabled" : "an exception", round, cause);
    ol_print_line(stderr, "warning: %s failed in round %d: %s",
                  listener->battle->sides[robot]->name, round, cause);
}

static OlEnding ending_of(const OlMatchResult *result, const OlBattle *battle, OlLog *java_log,
                          OlBattleOutcome *outcome) {
    switch (result->end) {
    case OL_MATCH_FINISHED:
        return OL_FINISHED;
    case OL_MATCH_REFUSED:
        snprintf(outcome->causes[result->robot], OL_REFUSAL_BYTES, "%.*s", OL_REFUSAL_BYTES - 1,
                 result->problem.text);
        ol_print_line(stderr, "error: %s: %s", battle->sides[result->robot]->path,
                      result->problem.text);
        return OL_REFUSED;
    case OL_MATCH_BROKEN:
        ol_print_line(stderr, "error: battle %d: %s in round %d. Java said:", battle->index + 1,
                      result->problem.text, outcome->rounds_played + 1);
        ol_log_show(java_log);
        return OL_BROKEN;
    default:
        return OL_STOPPED;
    }
}

static OlEnding fight(const OlRun *run, const OlBattle *battle, OlScorer *scorer,
                      OlBattleOutcome *outcome) {
    const OlRunOptions *options = run->options;
    const char *robots[OL_MAX_BOTS];
    OlLog *consoles[OL_MAX_BOTS] = {0};
    Listener listener = {battle, outcome, scorer};
    OlMatchSetup setup = {
        .adapter_jar = run->programs.adapter_jar,
        .robots = robots,
        .robot_count = battle->side_count,
        .brain = {.seed = battle->seed, .turn_timeout_us = options->turn_timeout_us},
        .game_type = options->game->name,
        .width = options->arena.width,
        .height = options->arena.height,
        .rounds = battle->rounds,
        .round_limit_ms = OL_CLASSIC_ROUND_LIMIT_MS,
        .sink = ol_scorer_sink(scorer),
        .java_log = ol_scorer_log(scorer, 0, "robocode", "log"),
        .consoles = options->log_directory ? consoles : NULL,
        .context = &listener,
        .label = label,
        .robot_failed = robot_failed};
    for (int i = 0; i < battle->side_count; i++) {
        const OlEntrant *side = battle->sides[i];
        robots[i] = side->brains ? setup.adapter_jar : side->path;
        consoles[i] = ol_scorer_log(scorer, i + 1, side->name, "console");
        if (side->brains) {
            setup.brain.type = side->brains->brain;
            setup.brain.settings = ol_player_settings(side->brains);
            setup.brain.weights = side->brains->weights;
        }
    }
    keep_to_core(battle->core);
    const OlMatchResult result = ol_match_fight(&setup);
    const OlEnding ending = ending_of(&result, battle, setup.java_log, outcome);
    for (int i = 0; i < battle->side_count; i++) {
        ol_log_destroy(consoles[i]);
    }
    ol_log_destroy(setup.java_log);
    return ending;
}

static bool is_jar(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".jar") == 0;
}

static void require_one_brain(const OlRun *run) {
    int tested = 0, opposing = 0;
    for (int i = 0; i < run->entrants.count; i++) {
        const OlEntrant *entrant = &run->entrants.items[i];
        tested |= entrant->brains && entrant->under_test;
        opposing += entrant->brains && !entrant->under_test ? entrant->bot_count : 0;
    }
    if (run->options->game->team_size > 1) {
        ol_die(OL_EXIT_BAD_USAGE, "--robocode fights single robots, so it cannot play %s",
               run->options->game->name);
    }
    if (tested + opposing > 1) {
        ol_die(OL_EXIT_BAD_USAGE, "classic Robocode takes only one of our brains at a time");
    }
}

static void admit(OlRun *run) {
    require_one_brain(run);
    run->programs.adapter_jar = ol_copy_program("outlast-classic.jar");
    const OlEntrants *entrants = &run->entrants;
    const char **paths = ol_array(entrants->count, sizeof *paths);
    for (int i = 0; i < entrants->count; i++) {
        paths[i] = entrants->items[i].path;
    }
    OlRobotName *robots = ol_classic_names(run->programs.adapter_jar, paths, entrants->count);
    for (int i = 0; i < entrants->count; i++) {
        OlEntrant *entrant = &entrants->items[i];
        if (robots[i].name[0]) {
            ol_copy_name(entrant->name, robots[i].name);
            ol_copy_name(entrant->version, robots[i].version);
        } else if (!entrant->brains && !entrant->passed_over) {
            ol_fail(&entrant->problem, "%s: %s", entrant->path, robots[i].refusal.text);
        } else if (strcmp(entrant->version, OUTLAST_VERSION) == 0) {
            entrant->version[0] = '\0'; // as stored results have it
        }
    }
    free(robots);
    free(paths);
}

// Classic robots take turns.
static OlNeeds needs(const OlRun *run, int guests) {
    (void)run, (void)guests;
    return (OlNeeds){1, BATTLE_MB};
}

const OlVenue OL_CLASSIC_ROBOCODE = {.name = "classic Robocode",
                                     .place = "in classic Robocode",
                                     .battle_name = "battle-%d",
                                     .samples = SAMPLES,
                                     .rounds_per_report = ROUNDS_PER_REPORT,
                                     .is_entrant = is_jar,
                                     .admit = admit,
                                     .needs = needs,
                                     .word_settings = ol_word_usual_settings,
                                     .fight = fight};
