#include "strategy/flagship/predict/forecast.h"

#define SCORE_MEMORY 80.0F // angles over which a predictor's score is averaged

void ol_spread(float bins[OL_BINS], float bin, float radius, float weight) {
    const float centre = bin - 0.5F;
    const float height = weight * (15.0F / 16) / radius; // a biweight kernel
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
    ol_spread(truth, ol_fan_bin(fan, angle), OL_TRUTH_BINS + (float)error / bin_angle, 1);
    float chance = 0;
    for (int bin = 0; bin < OL_BINS; bin++) {
        chance += truth[bin] * odds[bin];
    }
    ol_normalise(truth);
    return chance / bin_angle;
}

void ol_combine(const float *outputs, const OlFeatures *features, float odds[OL_BINS]) {
    float scores[OL_BINS];
    memcpy(scores, outputs, sizeof scores);
    for (int predictor = 0; predictor < OL_PREDICTORS; predictor++) {
        for (int bin = 0; bin < OL_BINS; bin++) {
            scores[bin] +=
                outputs[OL_WEIGHT_OUTPUTS + predictor] * features->predictors[predictor][bin];
        }
    }
    ol_softmax(scores, OL_BINS);
    memcpy(odds, scores, sizeof scores);
}

void ol_output_gradient(const OlFeatures *features, const float *odds, const float *truth,
                        float chosen, float expected, float gradient[OL_OUTPUTS]) {
    float weights[OL_PREDICTORS] = {0};
    memset(gradient, 0, OL_OUTPUTS * sizeof *gradient);
    for (int bin = 0; bin < OL_BINS; bin++) {
        gradient[bin] = chosen * (truth[bin] - odds[bin]);
        for (int predictor = 0; predictor < OL_PREDICTORS; predictor++) {
            weights[predictor] += gradient[bin] * features->predictors[predictor][bin];
        }
    }
    memcpy(gradient + OL_WEIGHT_OUTPUTS, weights, sizeof weights);
    gradient[OL_TARGET_OUTPUT] = chosen - expected;
}

void ol_forecast_answer(OlForecast *forecast, const OlNetwork *network, const OlKernels *kernels,
                        const OlExperience *experience) {
    OlActivations activations;
    float *outputs = ol_network_run(network, kernels, forecast->features.inputs, &activations);
    memcpy(forecast->hidden, activations.layer[network->layers - 2], OL_HIDDEN * sizeof(float));
    forecast->hidden[OL_HIDDEN] = 1;
    kernels->multiply(experience->correction, forecast->hidden, OL_HIDDEN + 1, outputs, OL_OUTPUTS);
    ol_combine(outputs, &forecast->features, forecast->odds);
    forecast->target_score = outputs[OL_TARGET_OUTPUT];
    forecast->below[0] = 0;
    for (int bin = 0; bin < OL_BINS; bin++) {
        forecast->below[bin + 1] = forecast->below[bin] + forecast->odds[bin];
    }
}

void ol_forecast_learn(const OlForecast *forecast, const OlKernels *kernels, const float *gradient,
                       double rate, OlExperience *experience) {
    // Dividing by this makes `rate` the step of the outputs themselves, whatever the layer's size.
    float squared_size = 0;
    for (int i = 0; i <= OL_HIDDEN; i++) {
        squared_size += forecast->hidden[i] * forecast->hidden[i];
    }
    kernels->nudge(experience->correction, forecast->hidden, OL_HIDDEN + 1, gradient, OL_OUTPUTS,
                   (float)rate / squared_size);
}

void ol_angle_log_add(OlAngleLog *log, const OlForecast *forecast, double angle) {
    struct OlLoggedAngle *entry = &log->ring[log->count++ % OL_LOGGED_ANGLES];
    memcpy(entry->key, forecast->angle_key, sizeof entry->key);
    entry->bin = ol_clampf(ol_fan_bin(forecast->fan, angle), 0, OL_BINS - 0.5F);
    entry->power = (float)forecast->question.power;
    entry->distance = forecast->distance;
    entry->target = (int16_t)forecast->question.target;
    entry->is_virtual = forecast->question.is_virtual;
    const float step = 1 / ol_minf((float)log->count + 2, SCORE_MEMORY);
    for (int predictor = 0; predictor < OL_PREDICTORS; predictor++) {
        const float output = forecast->features.predictors[predictor][(int)entry->bin];
        log->predictor_scores[predictor] += step * (output - log->predictor_scores[predictor]);
    }
}
