// The small battles that these tests fight in classic Robocode.
#ifndef OUTLAST_TESTS_CLASSIC_FIGHT_H
#define OUTLAST_TESTS_CLASSIC_FIGHT_H

#include "arena/recording/recording.h"
#include "arena/results/fanout.h"
#include "arena/venues/classic/match.h"

// One round in the smallest arena, so that much happens in few turns. The first of the robots is
// "", for the brain.
static inline OlMatchSetup small_match(const OlBrainType *brain, const char *const *robots,
                                       int robot_count) {
    OlMatchSetup setup = {.adapter_jar = ADAPTER_JAR,
                          .side_count = robot_count,
                          .brains = {{.type = brain}},
                          .game_type = "custom",
                          .width = 400,
                          .height = 400,
                          .rounds = 1,
                          .turn_timeout_us = 30000,
                          .round_limit_ms = OL_CLASSIC_ROUND_LIMIT_MS};
    for (int i = 0; i < robot_count; i++) {
        setup.sides[i] = (OlClassicSide){robots[i], 1};
    }
    return setup;
}

// The same with two teams of that brain.
static inline OlMatchSetup team_match(const OlBrainType *brain, int team_size) {
    OlMatchSetup setup = small_match(brain, (const char *const[]){"", ""}, 2);
    setup.sides[0].robot_count = setup.sides[1].robot_count = team_size;
    for (int id = 0; id < 2 * team_size; id++) {
        setup.brains[id].type = brain;
    }
    return setup;
}

static inline void name_brain(void *context, int side, OlParticipant *robot) {
    const OlBrainType *const *brain = context;
    robot->ours = side == 0;
    if (robot->ours) {
        snprintf(robot->name, sizeof robot->name, "%s", (*brain)->name);
    }
}

// With a directory, it is recorded there as NAME.battle.gz.
static inline OlMatchResult fight(OlMatchSetup setup, const char *directory, const char *name) {
    OlError error;
    OlRecorder *recorder = directory ? ol_recorder_open(directory, name, &error) : NULL;
    OlFanout fanout = {{recorder ? ol_recorder_sink(recorder) : (OlRecordSink){0}, setup.sink}};
    setup.sink = ol_fanout_sink(&fanout);
    setup.context = &setup.brains[0].type;
    setup.label = name_brain;
    setup.java_log = ol_log_create(NULL, NULL, NULL);
    const OlMatchResult result = ol_match_fight(&setup);
    ol_log_destroy(setup.java_log);
    ol_recorder_close(recorder, &error);
    return result;
}

#endif
