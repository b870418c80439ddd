#include "arena/training/adam.h"

#include "arena/common/memory.h"

#include <stdlib.h>

#define PEAK_RATE 0.003 // falls in a straight line to 0
#define WARM_UP_STEPS 200.0
#define MOMENTUM_MEMORY 0.9F
#define VARIANCE_MEMORY 0.99F
#define WEIGHT_DECAY 0.08F
#define LAST_LAYER_SCALE 0.1 // it starts out nearly silent
enum { WEIGHTS_PER_LINE = 12 };

// Where a layer's weights begin; with network->layers, where they all end.
static int start_of(const OlNetwork *network, int layer) {
    int start = 0;
    for (int i = 0; i < layer; i++) {
        start += (network->widths[i] + 1) * network->widths[i + 1];
    }
    return start;
}

static void transpose(OlModel *model) {
    for (int layer = 1; layer < model->network.layers; layer++) {
        const int start = start_of(&model->network, layer);
        const int inputs = model->network.widths[layer], outputs = model->network.widths[layer + 1];
        for (int i = 0; i < inputs; i++) {
            for (int j = 0; j < outputs; j++) {
                model->transposed[start + j * inputs + i] = model->weights[start + i * outputs + j];
            }
        }
    }
}

OlModel ol_model_create(const OlNetwork *shape, OlRandom *random) {
    const int size = start_of(shape, shape->layers);
    float *memory = ol_array(5 * size, sizeof *memory);
    OlModel model = {.network = *shape,
                     .kernels = ol_best_kernels(),
                     .size = size,
                     .weights = memory,
                     .transposed = memory + size,
                     .gradient = memory + 2 * size,
                     .momentum = memory + 3 * size,
                     .variance = memory + 4 * size};
    model.network.weights = memory;
    for (int layer = 0; layer < shape->layers; layer++) {
        const double scale = layer + 1 == shape->layers ? LAST_LAYER_SCALE : 1;
        const double bound = scale * sqrt(3.0 / shape->widths[layer]);
        for (int i = 0; i < shape->widths[layer] * shape->widths[layer + 1]; i++) {
            memory[start_of(shape, layer) + i] = (float)ol_random_between(random, -bound, bound);
        }
    }
    transpose(&model);
    return model;
}

void ol_model_free(OlModel *model) { free(model->weights); }

void ol_model_backpropagate(OlModel *model, const float *inputs, const OlActivations *activations,
                            const float *output_gradient) {
    const OlNetwork *network = &model->network;
    float error[OL_MAX_LAYERS][OL_MAX_WIDTH] = {{0}};
    const float *above = output_gradient;
    for (int layer = network->layers - 1; layer >= 0; layer--) {
        const int start = start_of(network, layer);
        const int in_width = network->widths[layer], width = network->widths[layer + 1];
        const float *in = layer > 0 ? activations->layer[layer - 1] : inputs;
        model->kernels->nudge(model->gradient + start, in, in_width, above, width, 1);
        model->kernels->nudge(model->gradient + start + in_width * width, &(float){1}, 1, above,
                              width, 1);
        if (layer > 0) {
            model->kernels->multiply(model->transposed + start, above, width, error[layer],
                                     in_width);
            for (int i = 0; i < in_width; i++) {
                error[layer][i] = in[i] > 0 ? error[layer][i] : 0;
            }
            above = error[layer];
        }
    }
}

void ol_model_step(OlModel *model, double progress) {
    const float tiny = 1e-12F; // also keeps idle weights' averages out of the slow subnormals
    const float rate = (float)(PEAK_RATE * ol_min(++model->steps / WARM_UP_STEPS, 1 - progress));
    for (int i = 0; i < model->size; i++) {
        const float gradient = model->gradient[i];
        model->momentum[i] += (1 - MOMENTUM_MEMORY) * (gradient + tiny - model->momentum[i]);
        model->variance[i] +=
            (1 - VARIANCE_MEMORY) * (gradient * gradient + tiny - model->variance[i]);
        model->weights[i] += rate * (model->momentum[i] / sqrtf(model->variance[i]) -
                                     WEIGHT_DECAY * model->weights[i]);
        model->gradient[i] = 0;
    }
    transpose(model);
}

void ol_model_write(const OlModel *model, FILE *out) {
    fputs("// Written by outlast-train.\n", out);
    for (int i = 0; i < model->size; i++) {
        const bool line_ends = (i + 1) % WEIGHTS_PER_LINE == 0 || i + 1 == model->size;
        fprintf(out, "%.3fF,%s", model->weights[i], line_ends ? "\n" : "");
    }
}
