#include "arena/training/samples.h"

#include "arena/common/memory.h"

#include <stdlib.h>

// The shares kept of the samples that are plentiful and matter least.
#define FARTHER_TARGET_SHARE 0.35
#define DISTANT_WAVE_SHARE 0.4 // from shooters that have three bots nearer than us

static OlCase *add_lesson(OlDataSet *samples, const OlPlayback *playback, int case_count) {
    OlCase *cases = ol_array(case_count, sizeof *cases);
    samples->items = ol_grow(samples->items, samples->count, sizeof *samples->items);
    samples->items[samples->count++] =
        (OlSample){cases, case_count, playback->tracks->world->round};
    return cases;
}

static bool keep(OlSampler *sampler, double share) {
    return ol_random_between(&sampler->random, 0, 1) < share;
}

static void sample_virtual_wave(OlSampler *sampler, const OlPlayback *playback,
                                const OlForecast *forecast) {
    const OlQuestion *question = &forecast->question;
    const bool nearest = question->target == playback->tracks->present[1];
    OlVec position;
    if ((nearest || keep(sampler, FARTHER_TARGET_SHARE)) &&
        ol_true_meeting(playback, question, &position)) {
        *add_lesson(&sampler->gun, playback, 1) =
            (OlCase){forecast->features, forecast->fan, ol_bearing(question->origin, position)};
    }
}

static double range_of(const OlPlayback *playback, const OlForecast *aim) {
    const OlQuestion *question = &aim->question;
    return ol_distance(question->origin,
                       ol_position_of(playback->tracks, question->target, question->known_turn));
}

static void sample_wave(OlSampler *sampler, const OlPlayback *playback, const OlEnemyWave *wave) {
    const OlEvent *shot = ol_true_shot(playback, wave);
    const bool distant =
        wave->aim_count == OL_MAX_AIMS &&
        range_of(playback, &wave->aims[0]) > range_of(playback, &wave->aims[OL_MAX_AIMS - 1]);
    if (!shot || wave->aim_count == 0 || (distant && !keep(sampler, DISTANT_WAVE_SHARE))) {
        return;
    }
    OlCase *cases = add_lesson(&sampler->aim, playback, wave->aim_count);
    for (int i = 0; i < wave->aim_count; i++) {
        const OlForecast *aim = &wave->aims[i];
        cases[i] = (OlCase){aim->features, aim->fan, ol_true_angle(playback, aim, shot)};
    }
}

void ol_sample_turn(void *context, const OlPlayback *playback) {
    for (int i = 0; i < OL_MAX_VIRTUAL_WAVES; i++) {
        if (ol_is_new_virtual_wave(playback, &playback->parts->virtual_waves.items[i])) {
            sample_virtual_wave(context, playback,
                                &playback->parts->virtual_waves.items[i].forecast);
        }
    }
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        if (ol_is_new_wave(playback, &playback->parts->waves.items[i])) {
            sample_wave(context, playback, &playback->parts->waves.items[i]);
        }
    }
}

void ol_data_set_free(OlDataSet *samples) {
    for (int i = 0; i < samples->count; i++) {
        free(samples->items[i].cases);
    }
    free(samples->items);
    *samples = (OlDataSet){0};
}
