#include "arena/classic/match.h"

#include "arena/classic/chronicle.h"
#include "arena/classic/launch.h"
#include "arena/common/memory.h"
#include "bot/system.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROBLEM_BYTES = 2048 };

struct OlMatch {
    const OlMatchSetup *setup;
    OlMatchState state;
    char problem[PROBLEM_BYTES];
    double round_began; // seconds
    OlLaunch launch;
    OlClassicInbox inbox;
    OlChronicle chronicle;
};

OlMatch *ol_match_start(const OlMatchSetup *setup, int core, OlRecordSink sink) {
    OlMatch *match = ol_array(1, sizeof *match);
    match->setup = setup;
    match->round_began = ol_seconds();
    match->chronicle.sink = sink;
    match->chronicle.our_name = setup->our_name;
    OlGameRecord *game = &match->chronicle.game;
    game->rules = ol_classic_rules(setup->width, setup->height);
    game->rounds = setup->rounds;
    game->turn_timeout_us = setup->brain.turn_timeout_us;
    snprintf(game->game_type, sizeof game->game_type, "%s", setup->game_type);
    if (!ol_launch_start(&match->launch, setup, core)) {
        match->state = OL_MATCH_REFUSED;
        snprintf(match->problem, sizeof match->problem, "cannot start Robocode: %s",
                 strerror(errno));
    }
    return match;
}

void ol_match_destroy(OlMatch *match) {
    ol_launch_remove(&match->launch);
    free(match);
}

int ol_match_descriptor(const OlMatch *match) { return match->launch.report; }

const char *ol_match_problem(const OlMatch *match) { return match->problem; }

const char *ol_match_log(const OlMatch *match) { return match->launch.log; }

static void break_off(OlMatch *match, const char *symptom) {
    const int crash = ol_launch_stop(&match->launch);
    match->state = OL_MATCH_BROKEN;
    snprintf(match->problem, sizeof match->problem, "%s%s in round %d",
             crash ? "the brain crashed: " : symptom, crash ? strsignal(crash) : "",
             match->chronicle.results.round + 1);
}

static void receive(OlMatch *match, OlClassicMessage message) {
    if (message.kind == OL_CLASSIC_WARNING) {
        fprintf(stderr, "warning: %.*s\n", (int)message.size, message.data);
    } else if (message.kind == OL_CLASSIC_REFUSAL) {
        match->state = OL_MATCH_REFUSED;
        snprintf(match->problem, sizeof match->problem, "%.*s", (int)message.size, message.data);
    } else if (!ol_chronicle_add(&match->chronicle, message)) {
        break_off(match, "Robocode gave up or made no sense");
    } else if (message.kind == OL_CLASSIC_SCORES) {
        match->round_began = ol_seconds();
    } else if (message.kind == OL_CLASSIC_BATTLE_ENDED) {
        match->state = OL_MATCH_FINISHED;
    }
}

OlMatchState ol_match_advance(OlMatch *match) {
    if (match->state != OL_MATCH_RUNNING) {
        return match->state;
    }
    struct pollfd news = {.fd = match->launch.report, .events = POLLIN};
    if (poll(&news, 1, 0) > 0 && !ol_classic_fill(&match->inbox, news.fd)) {
        break_off(match, "Robocode stopped");
    }
    OlClassicMessage message;
    while (match->state == OL_MATCH_RUNNING && ol_classic_next(&match->inbox, &message)) {
        receive(match, message);
    }
    if (match->state == OL_MATCH_RUNNING &&
        ol_seconds() - match->round_began > match->setup->patience_ms / 1000.0) {
        break_off(match, "Robocode hung");
    }
    return match->state;
}
