// Observations made by hand, for a bot with id 1 that stands in the middle of a melee arena.
#ifndef OUTLAST_TESTS_SCENE_H
#define OUTLAST_TESTS_SCENE_H

#include <outlast/observation.h>

enum { ME = 1, MATE = 7 };

static inline OlGame scene_game(bool with_mate) {
    return (OlGame){.rules = ol_tank_royale_rules(1000, 1000),
                    .my_id = ME,
                    .teammate_ids = {MATE},
                    .teammate_count = with_mate};
}

static inline OlObservation scene_tick(int turn, int enemy_count) {
    return (OlObservation){.round = 1,
                           .turn = turn,
                           .self = {.body.position = {500, 500}, .energy = 100},
                           .enemy_count = enemy_count};
}

// A bot that stands with full energy, at an offset from us.
static inline OlScan scene_bot(int id, double east, double north) {
    return (OlScan){.id = id, .body.position = {500 + east, 500 + north}, .energy = 100};
}

#define COUNT(...) (int)(sizeof(__VA_ARGS__) / sizeof *(__VA_ARGS__))

#define WITH_SCANS(tick, ...)                                                                      \
    with_scans(tick, (OlScan[]){__VA_ARGS__}, COUNT((OlScan[]){__VA_ARGS__}))

static inline OlObservation with_scans(OlObservation tick, const OlScan *scans, int count) {
    tick.scans = scans;
    tick.scan_count = count;
    return tick;
}

static inline OlObservation with_event(OlObservation tick, const OlEvent *event) {
    tick.events = event;
    tick.event_count = 1;
    return tick;
}

#endif
