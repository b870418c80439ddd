#include "series.h"

#include "arena/recording/recording.h"
#include "arena/results/fanout.h"
#include "arena/system/chance.h"
#include "arena/system/memory.h"
#include "jobs.h"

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

typedef struct Run {
    const OlSeries *series;
    bool failed;
} Run;

static void *play(void *context, int index, const atomic_bool *stop) {
    const OlSeries *series = ((Run *)context)->series;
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
        char name[32];
        snprintf(name, sizeof name, "sim-%03d", index + 1);
        recorder = ol_recorder_open(series->record_directory, name, played->recording_error,
                                    sizeof played->recording_error);
    }
    if (recorder) {
        fanout.sinks[2] = ol_recorder_sink(recorder);
    }
    const bool finished = ol_sim_play(&battle, ol_fanout_sink(&fanout), stop);
    ol_recorder_close(recorder, played->recording_error, sizeof played->recording_error);
    if (!finished) {
        release(played);
        return NULL;
    }
    return played;
}

static bool collect(void *context, int index, void *result) {
    Run *run = context;
    const OlPlayed *played = result;
    const bool goes_on = run->series->take(run->series->context, index, played);
    run->failed = played->recording_error[0] != '\0';
    if (run->failed) {
        fprintf(stderr, "error: %s\n", played->recording_error);
    }
    return goes_on && !run->failed;
}

bool ol_series_play(const OlSeries *series) {
    Run run = {.series = series};
    ol_run_jobs(&(OlJobs){&run, series->battles, play, collect, release}, series->threads);
    return !run.failed;
}
