#include "strategy/flagship/learning/forecast.h"

#define SHARP_BINS 1.8F     // the radius over which a well-known angle is spread
#define RECORD_MEMORY 80.0F // marks after which a cue's record has mostly been rewritten

void ol_spread(float bins[OL_BINS], float bin, float radius, float weight) {
    const float centre = bin - 0.5F;
    const float height = weight * (15.0F / 16) / radius;
    const int first = (int)ol_clampf(centre - radius + 1, 0, OL_BINS);
    const int last = (int)ol_clampf(centre + radius, -1, OL_BINS - 1);
    for (int i = first; i <= last; i++) {
        const float off = ((float)i - centre) / radius;
        const float depth = ol_maxf(1 - off * off, 0);
        bins[i] += height * depth * depth;
    }
}

float ol_normalise(float bins[OL_BINS]) {
    float sum = 0;
    for (int bin = 0; bin < OL_BINS; bin++) {
        sum += bins[bin];
    }
    for (int bin = 0; bin < OL_BINS; bin++) {
        bins[bin] /= sum + 1e-12F;
    }
    return sum;
}

float ol_fit(OlFan fan, const float *odds, double angle, double error, float truth[OL_BINS]) {
    const float bin_angle = (float)(2 * fabs(fan.span) / OL_BINS);
    memset(truth, 0, OL_BINS * sizeof *truth);
    ol_spread(truth, ol_fan_bin(fan, angle), SHARP_BINS + (float)error / bin_angle, 1);
    float chance = 0;
    for (int bin = 0; bin < OL_BINS; bin++) {
        chance += truth[bin] * odds[bin];
    }
    ol_normalise(truth);
    return chance / bin_angle;
}

void ol_combine(const float *outputs, const OlEvidence *evidence, float odds[OL_BINS]) {
    float scores[OL_BINS];
    memcpy(scores, outputs, sizeof scores);
    for (int cue = 0; cue < OL_CUES; cue++) {
        for (int bin = 0; bin < OL_BINS; bin++) {
            scores[bin] += outputs[OL_TRUST_OUTPUTS + cue] * evidence->cues[cue][bin];
        }
    }
    ol_softmax(scores, OL_BINS);
    memcpy(odds, scores, sizeof scores);
}

void ol_output_gradient(const OlEvidence *evidence, const float *odds, const float *truth,
                        float chosen, float expected, float gradient[OL_OUTPUTS]) {
    float trust[OL_CUES] = {0};
    memset(gradient, 0, OL_OUTPUTS * sizeof *gradient);
    for (int bin = 0; bin < OL_BINS; bin++) {
        gradient[bin] = chosen * (truth[bin] - odds[bin]);
        for (int cue = 0; cue < OL_CUES; cue++) {
            trust[cue] += gradient[bin] * evidence->cues[cue][bin];
        }
    }
    memcpy(gradient + OL_TRUST_OUTPUTS, trust, sizeof trust);
    gradient[OL_APPEAL_OUTPUT] = chosen - expected;
}

void ol_forecast_answer(OlForecast *forecast, const OlNetwork *network, const OlKernels *kernels,
                        const OlExperience *experience) {
    OlActivations activations;
    float *outputs = ol_network_run(network, kernels, forecast->evidence.inputs, &activations);
    memcpy(forecast->hidden, activations.layer[network->layers - 2], OL_HIDDEN * sizeof(float));
    forecast->hidden[OL_HIDDEN] = 1;
    kernels->multiply(experience->correction, forecast->hidden, OL_HIDDEN + 1, outputs, OL_OUTPUTS);
    ol_combine(outputs, &forecast->evidence, forecast->odds);
    forecast->appeal = outputs[OL_APPEAL_OUTPUT];
    forecast->below[0] = 0;
    for (int bin = 0; bin < OL_BINS; bin++) {
        forecast->below[bin + 1] = forecast->below[bin] + forecast->odds[bin];
    }
}

void ol_forecast_learn(const OlForecast *forecast, const OlKernels *kernels, const float *gradient,
                       double rate, OlExperience *experience) {
    // Dividing by this makes `rate` the step of the outputs themselves, however loud the layer is.
    float loudness = 0;
    for (int i = 0; i <= OL_HIDDEN; i++) {
        loudness += forecast->hidden[i] * forecast->hidden[i];
    }
    kernels->nudge(experience->correction, forecast->hidden, OL_HIDDEN + 1, gradient, OL_OUTPUTS,
                   (float)rate / loudness);
}

void ol_marks_add(OlMarks *marks, const OlForecast *forecast, double angle) {
    struct OlMark *mark = &marks->ring[marks->count++ % OL_MARKS];
    memcpy(mark->key, forecast->mark_key, sizeof mark->key);
    mark->bin = ol_clampf(ol_fan_bin(forecast->fan, angle), 0, OL_BINS - 0.5F);
    mark->target = forecast->question.target;
    const float step = 1 / ol_minf((float)marks->count + 2, RECORD_MEMORY);
    for (int cue = 0; cue < OL_CUES; cue++) {
        const float said = forecast->evidence.cues[cue][(int)mark->bin];
        marks->cue_record[cue] += step * (said - marks->cue_record[cue]);
    }
}
