#include "fanout.h"

static void game_started(void *context, const OlGameRecord *game) {
    const OlRecordSink *sinks = ((OlFanout *)context)->sinks;
    for (int i = 0; i < OL_MAX_SINKS; i++) {
        if (sinks[i].game_started) {
            sinks[i].game_started(sinks[i].context, game);
        }
    }
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    const OlRecordSink *sinks = ((OlFanout *)context)->sinks;
    for (int i = 0; i < OL_MAX_SINKS; i++) {
        if (sinks[i].turn_played) {
            sinks[i].turn_played(sinks[i].context, turn);
        }
    }
}

static void round_ended(void *context, const OlResults *results) {
    const OlRecordSink *sinks = ((OlFanout *)context)->sinks;
    for (int i = 0; i < OL_MAX_SINKS; i++) {
        if (sinks[i].round_ended) {
            sinks[i].round_ended(sinks[i].context, results);
        }
    }
}

static void game_ended(void *context, const OlResults *results) {
    const OlRecordSink *sinks = ((OlFanout *)context)->sinks;
    for (int i = 0; i < OL_MAX_SINKS; i++) {
        if (sinks[i].game_ended) {
            sinks[i].game_ended(sinks[i].context, results);
        }
    }
}

OlRecordSink ol_fanout_sink(OlFanout *fanout) {
    return (OlRecordSink){fanout, game_started, turn_played, round_ended, game_ended};
}
