#include "bot/timeline.h"

#include <limits.h>

enum { MAX_LATENESS = 50 }; // turns by which a tick can trail the newest

static int lateness(const OlTimeline *timeline, int round, int turn) {
    if (round == timeline->round) {
        return timeline->turn - turn;
    }
    if (round == timeline->round - 1 && timeline->last_round_turn > 0) {
        return timeline->turn + timeline->last_round_turn - turn;
    }
    return INT_MAX;
}

OlTickAge ol_timeline_advance(OlTimeline *timeline, int round, int turn) {
    if (round > timeline->round) {
        *timeline = (OlTimeline){round, turn, .last_round_turn = timeline->turn};
        return OL_TICK_NEW;
    }
    if (round == timeline->round && turn > timeline->turn) {
        timeline->turn = turn;
        timeline->stale_in_a_row = 0;
        return OL_TICK_NEW;
    }
    if (lateness(timeline, round, turn) <= MAX_LATENESS &&
        timeline->stale_in_a_row++ < MAX_LATENESS) {
        return OL_TICK_STALE;
    }
    *timeline = (OlTimeline){.round = round, .turn = turn};
    return OL_TICK_REWOUND;
}
