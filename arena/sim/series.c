#include "series.h"

#include "arena/common/arguments.h"
#include "arena/common/chance.h"
#include "arena/common/memory.h"
#include "arena/recording/recording.h"
#include "arena/stats/fanout.h"
#include "pool.h"

#include <stdlib.h>
#include <string.h>

static atomic_llong turns_played;

long long ol_series_turns(void) { return turns_played; }

uint64_t ol_series_seed(uint64_t run_seed, int index) {
    return ol_mix_bits(ol_mix_bits(0, run_seed), (uint64_t)index);
}

static void sign_turn(void *context, const OlTurnRecord *turn) {
    uint64_t *signature = context;
    for (int i = 0; i < turn->bot_count; i++) {
        const OlBotState *bot = &turn->bots[i].state;
        const double values[] = {bot->body.position.x, bot->body.position.y, bot->body.heading,
                                 bot->body.speed,      bot->energy,          bot->gun_heading,
                                 bot->radar_heading,   bot->gun_heat};
        uint64_t bits[sizeof values / sizeof *values];
        memcpy(bits, values, sizeof bits);
        for (size_t k = 0; k < sizeof bits / sizeof *bits; k++) {
            *signature = ol_mix_bits(*signature, bits[k]);
        }
    }
}

static void count_turns(void *context, const OlResults *results) {
    (void)context;
    turns_played += results->turn;
}

static void release(void *result) {
    OlPlayed *played = result;
    ol_stats_destroy(played->stats);
    free(played);
}

static OlRecorder *open_recorder(const char *directory, int index) {
    char name[32], error[512];
    snprintf(name, sizeof name, "sim-%03d", index + 1);
    OlRecorder *recorder = ol_recorder_open(directory, name, error, sizeof error);
    if (!recorder) {
        ol_die(EXIT_FAILURE, "%s", error);
    }
    return recorder;
}

static void *play(void *context, int index, const atomic_bool *stop) {
    const OlSeries *series = context;
    const OlSimBattle battle = series->plan(series->context, index);
    OlPlayed *played = ol_array(1, sizeof *played);
    played->stats = ol_stats_create("simulator");
    ol_stats_set_seed(played->stats, battle.seed);
    OlFanout fanout = {{
        ol_stats_sink(played->stats),
        {&played->signature, NULL, series->signing ? sign_turn : NULL, count_turns, NULL},
    }};
    OlRecorder *recorder = NULL;
    if (series->record_directory) {
        recorder = open_recorder(series->record_directory, index);
        fanout.sinks[2] = ol_recorder_sink(recorder);
    }
    const bool finished = ol_sim_play(&battle, ol_fanout_sink(&fanout), stop);
    char error[512];
    if (!ol_recorder_close(recorder, error, sizeof error)) {
        ol_die(EXIT_FAILURE, "%s", error);
    }
    if (!finished) {
        release(played);
        return NULL;
    }
    return played;
}

static bool collect(void *context, int index, void *result) {
    const OlSeries *series = context;
    return series->take(series->context, index, result);
}

void ol_series_play(const OlSeries *series) {
    OlSeries context = *series;
    ol_run_jobs(&(OlJobs){&context, series->battles, play, collect, release}, series->threads);
}
