// The small battles that these tests fight in classic Robocode.
#ifndef OUTLAST_TESTS_CLASSIC_FIGHT_H
#define OUTLAST_TESTS_CLASSIC_FIGHT_H

#include "arena/classic/venue.h"

// One round of one battle, in the smallest arena, so that much happens in few turns.
static inline OlClassicRun small_run(const OlBrainType *brain, const char *const *opponents,
                                     int opponent_count) {
    return (OlClassicRun){.match = {.adapter_jar = ADAPTER_JAR,
                                    .brain = {.type = brain, .turn_timeout_us = 30000},
                                    .our_name = brain->name,
                                    .opponents = opponents,
                                    .opponent_count = opponent_count,
                                    .game_type = "custom",
                                    .width = 400,
                                    .height = 400,
                                    .rounds = 1,
                                    .patience_ms = OL_CLASSIC_PATIENCE_MS},
                          .battles = 1};
}

// How many battles were finished.
static inline int fight(const OlClassicRun *run) {
    OlStats *stats = ol_stats_create("classic Robocode");
    ol_classic_fight(run, stats);
    const int battles = ol_stats_battle_count(stats);
    ol_stats_destroy(stats);
    return battles;
}

#endif
