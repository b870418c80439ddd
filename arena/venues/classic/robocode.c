#include "arena/venues/classic/robocode.h"

#include "arena/venues/classic/match.h"

#include <string.h>

// A robot's id is its side.
typedef struct Listener {
    const Battle *battle;
    const Outcome *outcome;
    Scorer *scorer;
} Listener;

static void label(void *context, OlParticipant *robot) {
    const Listener *listener = context;
    label_participant(listener->battle->sides[robot->id], robot);
}

static void robot_failed(void *context, int robot, const char *cause) {
    const Listener *listener = context;
    const int round = listener->outcome->rounds_played + 1;
    const bool disabled = strncmp(cause, "SYSTEM: ", strlen("SYSTEM: ")) == 0;
    scorer_mark(listener->scorer, robot, disabled ? OL_FAULT_HUNG : OL_FAULT_CRASHED,
                "%s in round %d: %s", disabled ? "disabled" : "an exception", round, cause);
    ol_print_line(stderr, "warning: %s failed in round %d: %s",
                  listener->battle->sides[robot]->name, round, cause);
}

static Ending ending_of(const OlMatchResult *result, const Battle *battle, OlLog *java_log,
                        Outcome *outcome) {
    switch (result->end) {
    case OL_MATCH_FINISHED:
        return FINISHED;
    case OL_MATCH_REFUSED:
        snprintf(outcome->causes[result->robot], CAUSE_BYTES, "%.*s", CAUSE_BYTES - 1,
                 result->problem.text);
        ol_print_line(stderr, "error: %s: %s", battle->sides[result->robot]->path,
                      result->problem.text);
        return REFUSED;
    case OL_MATCH_BROKEN:
        ol_print_line(stderr, "error: battle %d: %s in round %d. Java said:", battle->index + 1,
                      result->problem.text, outcome->rounds_played + 1);
        ol_log_show(java_log);
        return BROKEN;
    default:
        return STOPPED;
    }
}

Ending fight_in_robocode(const Run *run, const Battle *battle, Scorer *scorer, Outcome *outcome) {
    const BattleOptions *options = run->options;
    const char *robots[OL_MAX_BOTS];
    OlLog *consoles[OL_MAX_BOTS] = {0};
    Listener listener = {battle, outcome, scorer};
    OlMatchSetup setup = {
        .adapter_jar = run->programs.adapter_jar,
        .robots = robots,
        .robot_count = battle->side_count,
        .brain = {.seed = battle->seed, .turn_timeout_us = options->turn_timeout_us},
        .game_type = options->game->name,
        .width = options->width,
        .height = options->height,
        .rounds = battle->rounds,
        .round_limit_ms = OL_CLASSIC_ROUND_LIMIT_MS,
        .sink = scorer_sink(scorer),
        .java_log = scorer_log(scorer, 0, "robocode", "log"),
        .consoles = options->log_directory ? consoles : NULL,
        .context = &listener,
        .label = label,
        .robot_failed = robot_failed};
    for (int i = 0; i < battle->side_count; i++) {
        const Entrant *side = battle->sides[i];
        robots[i] = side->brains ? setup.adapter_jar : side->path;
        consoles[i] = scorer_log(scorer, i + 1, side->name, "console");
        if (side->brains) {
            setup.brain.type = side->brains->player.brain;
            setup.brain.settings = side->brains->player.settings;
            setup.brain.weights = side->brains->player.weights;
        }
    }
    const OlMatchResult result = ol_match_fight(&setup);
    const Ending ending = ending_of(&result, battle, setup.java_log, outcome);
    for (int i = 0; i < battle->side_count; i++) {
        ol_log_destroy(consoles[i]);
    }
    ol_log_destroy(setup.java_log);
    return ending;
}
