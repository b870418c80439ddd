#include "arena/training/samples.h"

#include "arena/training/encounters.h"

// The shares kept of the samples that are plentiful and matter least.
#define FARTHER_TARGET_SHARE 0.35
#define DISTANT_WAVE_SHARE 0.25 // from shooters that have three bots nearer than us

static bool keep(OlSampler *sampler, double share) {
    return ol_random_between(&sampler->random, 0, 1) < share;
}

static int16_t stored(float feature) {
    return (int16_t)lround(ol_clamp(feature * OL_FEATURE_UNIT, INT16_MIN, INT16_MAX));
}

static OlSampleTarget describe(const OlPlayback *playback, const OlNetwork *network,
                               const OlForecast *forecast, double angle, OlVec position) {
    const OlFeatures *features = &forecast->features;
    const double bin_angle = 2 * fabs(forecast->fan.span) / OL_BINS;
    const double half_width =
        ol_half_width(&playback->game->rules, forecast->question.origin, position);
    OlActivations activations;
    float odds[OL_BINS], truth[OL_BINS];
    ol_combine(ol_network_run(network, ol_best_kernels(), features->inputs, &activations), features,
               odds);
    OlSampleTarget target = {.bin = ol_fan_bin(forecast->fan, angle),
                             .half_width = (float)(half_width / bin_angle),
                             .bin_angle = (float)bin_angle,
                             .density = ol_fit(forecast->fan, odds, angle, 0, truth)};
    for (int i = 0; i < OL_INPUTS; i++) {
        target.inputs[i] = stored(features->inputs[i]);
    }
    for (int predictor = 0; predictor < OL_PREDICTORS; predictor++) {
        for (int bin = 0; bin < OL_BINS; bin++) {
            target.predictors[predictor][bin] = stored(features->predictors[predictor][bin]);
        }
    }
    return target;
}

static void write_sample(FILE *out, const OlPlayback *playback, int opponent, bool is_scored,
                         const OlSampleTarget *targets, size_t count) {
    const OlSampleHead head = {
        ol_seat_of(playback->game, ol_contact_of(playback->tracks, opponent)->id),
        ol_is_duel(playback->tracks->world), is_scored};
    fwrite(&head, sizeof head, 1, out);
    fwrite(targets, sizeof *targets, count, out);
}

static void sample_virtual_wave(OlSampler *sampler, const OlPlayback *playback,
                                const OlForecast *forecast) {
    const OlQuestion *question = &forecast->question;
    const bool nearest = question->target == playback->tracks->present[1];
    OlVec position;
    if ((nearest || keep(sampler, FARTHER_TARGET_SHARE)) &&
        ol_true_meeting(playback, question, &position)) {
        const OlSampleTarget target = describe(playback, &playback->networks->gun, forecast,
                                               ol_bearing(question->origin, position), position);
        write_sample(sampler->gun, playback, question->target, nearest && !question->is_virtual,
                     &target, 1);
    }
}

static OlVec target_of(const OlPlayback *playback, const OlForecast *aim) {
    return ol_position_of(playback->tracks, aim->question.target, aim->question.known_turn);
}

static void sample_wave(OlSampler *sampler, const OlPlayback *playback, const OlEnemyWave *wave) {
    const OlEvent *shot = ol_true_shot(playback, wave);
    const OlVec origin = wave->circle.origin;
    const bool distant = wave->aim_count == OL_MAX_AIMS &&
                         ol_distance(origin, target_of(playback, &wave->aims[0])) >
                             ol_distance(origin, target_of(playback, &wave->aims[OL_MAX_AIMS - 1]));
    if (!shot || wave->aim_count == 0 || (distant && !keep(sampler, DISTANT_WAVE_SHARE))) {
        return;
    }
    OlSampleTarget targets[OL_MAX_AIMS] = {0};
    for (int i = 0; i < wave->aim_count; i++) {
        const OlForecast *aim = &wave->aims[i];
        targets[i] = describe(playback, &playback->networks->aim, aim,
                              ol_true_angle(playback, aim, shot), target_of(playback, aim));
    }
    const bool our_way = targets[0].bin >= 0 && targets[0].bin < OL_BINS;
    write_sample(sampler->aim, playback, wave->shooter, our_way, targets, OL_MAX_AIMS);
    fwrite(&wave->aims[0].features.outcomes, sizeof(OlOutcomes), 1, sampler->aim);
}

void ol_sample_turn(void *context, const OlPlayback *playback) {
    const OlParts *parts = playback->parts;
    ol_write_encounters(((OlSampler *)context)->hazard, playback);
    for (int i = 0; i < OL_MAX_VIRTUAL_WAVES; i++) {
        if (ol_is_new_virtual_wave(playback, &parts->virtual_waves.items[i])) {
            sample_virtual_wave(context, playback, &parts->virtual_waves.items[i].forecast);
        }
    }
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        if (ol_is_new_wave(playback, &parts->waves.items[i])) {
            sample_wave(context, playback, &parts->waves.items[i]);
        }
    }
}
