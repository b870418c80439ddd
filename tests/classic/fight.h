// The small battles that these tests fight in classic Robocode.
#ifndef OUTLAST_TESTS_CLASSIC_FIGHT_H
#define OUTLAST_TESTS_CLASSIC_FIGHT_H

#include "arena/recording/recording.h"
#include "arena/results/fanout.h"
#include "arena/venues/classic/match.h"

// One round in the smallest arena, so that much happens in few turns. The first of the robots is
// ADAPTER_JAR.
static inline OlMatchSetup small_match(const OlBrainType *brain, const char *const *robots,
                                       int robot_count) {
    return (OlMatchSetup){.adapter_jar = ADAPTER_JAR,
                          .robots = robots,
                          .robot_count = robot_count,
                          .brain = {.type = brain, .turn_timeout_us = 30000},
                          .game_type = "custom",
                          .width = 400,
                          .height = 400,
                          .rounds = 1,
                          .round_limit_ms = OL_CLASSIC_ROUND_LIMIT_MS};
}

static inline void name_brain(void *context, OlParticipant *robot) {
    const OlBrainType *const *brain = context;
    robot->ours = robot->id == 0;
    if (robot->ours) {
        snprintf(robot->name, sizeof robot->name, "%s", (*brain)->name);
    }
}

// With a directory, it is recorded there as NAME.battle.gz.
static inline OlMatchResult fight(OlMatchSetup setup, const char *directory, const char *name) {
    char error[512];
    OlRecorder *recorder =
        directory ? ol_recorder_open(directory, name, error, sizeof error) : NULL;
    OlFanout fanout = {{recorder ? ol_recorder_sink(recorder) : (OlRecordSink){0}}};
    setup.sink = ol_fanout_sink(&fanout);
    setup.context = &setup.brain.type;
    setup.label = name_brain;
    setup.java_log = ol_log_create(NULL, NULL, NULL);
    const OlMatchResult result = ol_match_fight(&setup);
    ol_log_destroy(setup.java_log);
    ol_recorder_close(recorder, error, sizeof error);
    return result;
}

#endif
