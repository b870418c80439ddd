#include "arena/training/fit.h"

#define LEAST_DENSITY 1e-3F
enum {
    BATCH = 192,
    HELD_OUT_ROUNDS = 12, // one in this many, to show overfitting
};

// Returns the log density that the network gave to the truth.
static double study(OlModel *model, const OlSample *sample, bool may_stray, bool learning) {
    OlActivations activations[OL_MAX_AIMS];
    float odds[OL_MAX_AIMS][OL_BINS], truths[OL_MAX_AIMS][OL_BINS];
    float fits[OL_MAX_AIMS], chances[OL_MAX_AIMS + 1];
    const int count = sample->case_count;
    for (int i = 0; i < count; i++) {
        const OlCase *one = &sample->cases[i];
        const float *outputs =
            ol_network_run(&model->network, model->kernels, one->features.inputs, &activations[i]);
        ol_combine(outputs, &one->features, odds[i]);
        fits[i] = ol_fit(one->fan, odds[i], one->angle, 0, truths[i]);
        chances[i] = outputs[OL_TARGET_OUTPUT];
    }
    chances[count] = 0;
    ol_softmax(chances, count + may_stray);
    float density = chances[count] / (float)OL_TAU + 1e-20F;
    for (int i = 0; i < count; i++) {
        density += chances[i] * fits[i];
    }
    for (int i = 0; i < count && learning; i++) {
        const OlFeatures *features = &sample->cases[i].features;
        const float chosen = chances[i] * fits[i] / density;
        float gradient[OL_OUTPUTS];
        ol_output_gradient(features, odds[i], truths[i], chosen, may_stray ? chances[i] : chosen,
                           gradient);
        ol_model_backpropagate(model, features->inputs, &activations[i], gradient);
    }
    return ol_logf(density + LEAST_DENSITY);
}

static void shuffle(OlDataSet *samples, OlRandom *random) {
    for (int i = samples->count - 1; i > 0; i--) {
        const int other = ol_random_index(random, i + 1);
        const OlSample sample = samples->items[i];
        samples->items[i] = samples->items[other];
        samples->items[other] = sample;
    }
}

double ol_fit_forecasts(OlModel *model, OlDataSet *samples, bool may_stray, int epochs,
                        OlRandom *random, FILE *log) {
    double held_out_mean = 0;
    for (int epoch = 0; epoch < epochs; epoch++) {
        double sums[2] = {0}, counts[2] = {1e-9, 1e-9};
        shuffle(samples, random);
        for (int i = 0; i < samples->count; i++) {
            const bool held_out = samples->items[i].round % HELD_OUT_ROUNDS == HELD_OUT_ROUNDS / 2;
            sums[held_out] += study(model, &samples->items[i], may_stray, !held_out);
            counts[held_out]++;
            if (i % BATCH == BATCH - 1) {
                ol_model_step(model, (epoch + (double)i / samples->count) / epochs);
            }
        }
        held_out_mean = sums[true] / counts[true];
        fprintf(log, "  epoch %d: log density %.4f on %.0f samples, %.4f on %.0f held out\n",
                epoch + 1, sums[false] / counts[false], counts[false], held_out_mean, counts[true]);
    }
    return held_out_mean;
}
