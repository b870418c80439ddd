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

static void transpose(OlPupil *pupil) {
    for (int layer = 1; layer < pupil->network.layers; layer++) {
        const int start = start_of(&pupil->network, layer);
        const int inputs = pupil->network.widths[layer], outputs = pupil->network.widths[layer + 1];
        for (int i = 0; i < inputs; i++) {
            for (int j = 0; j < outputs; j++) {
                pupil->transposed[start + j * inputs + i] = pupil->weights[start + i * outputs + j];
            }
        }
    }
}

OlPupil ol_pupil_create(const OlNetwork *shape, OlRandom *random) {
    const int size = start_of(shape, shape->layers);
    float *memory = ol_array(5 * size, sizeof *memory);
    OlPupil pupil = {.network = *shape,
                     .kernels = ol_best_kernels(),
                     .size = size,
                     .weights = memory,
                     .transposed = memory + size,
                     .gradient = memory + 2 * size,
                     .momentum = memory + 3 * size,
                     .variance = memory + 4 * size};
    pupil.network.weights = memory;
    for (int layer = 0; layer < shape->layers; layer++) {
        const double scale = layer + 1 == shape->layers ? LAST_LAYER_SCALE : 1;
        const double bound = scale * sqrt(3.0 / shape->widths[layer]);
        for (int i = 0; i < shape->widths[layer] * shape->widths[layer + 1]; i++) {
            memory[start_of(shape, layer) + i] = (float)ol_random_between(random, -bound, bound);
        }
    }
    transpose(&pupil);
    return pupil;
}

void ol_pupil_free(OlPupil *pupil) { free(pupil->weights); }

void ol_pupil_blame(OlPupil *pupil, const float *inputs, const OlActivations *activations,
                    const float *output_gradient) {
    const OlNetwork *network = &pupil->network;
    float blame[OL_MAX_LAYERS][OL_MAX_WIDTH] = {{0}};
    const float *above = output_gradient;
    for (int layer = network->layers - 1; layer >= 0; layer--) {
        const int start = start_of(network, layer);
        const int in_width = network->widths[layer], width = network->widths[layer + 1];
        const float *in = layer > 0 ? activations->layer[layer - 1] : inputs;
        pupil->kernels->nudge(pupil->gradient + start, in, in_width, above, width, 1);
        pupil->kernels->nudge(pupil->gradient + start + in_width * width, &(float){1}, 1, above,
                              width, 1);
        if (layer > 0) {
            pupil->kernels->multiply(pupil->transposed + start, above, width, blame[layer],
                                     in_width);
            for (int i = 0; i < in_width; i++) {
                blame[layer][i] = in[i] > 0 ? blame[layer][i] : 0;
            }
            above = blame[layer];
        }
    }
}

void ol_pupil_step(OlPupil *pupil, double progress) {
    const float tiny = 1e-12F; // also keeps idle weights' averages out of the slow subnormals
    const float rate = (float)(PEAK_RATE * ol_min(++pupil->steps / WARM_UP_STEPS, 1 - progress));
    for (int i = 0; i < pupil->size; i++) {
        const float gradient = pupil->gradient[i];
        pupil->momentum[i] += (1 - MOMENTUM_MEMORY) * (gradient + tiny - pupil->momentum[i]);
        pupil->variance[i] +=
            (1 - VARIANCE_MEMORY) * (gradient * gradient + tiny - pupil->variance[i]);
        pupil->weights[i] += rate * (pupil->momentum[i] / sqrtf(pupil->variance[i]) -
                                     WEIGHT_DECAY * pupil->weights[i]);
        pupil->gradient[i] = 0;
    }
    transpose(pupil);
}

void ol_pupil_write(const OlPupil *pupil, FILE *out) {
    fputs("// Written by outlast-train.\n", out);
    for (int i = 0; i < pupil->size; i++) {
        const bool line_ends = (i + 1) % WEIGHTS_PER_LINE == 0 || i + 1 == pupil->size;
        fprintf(out, "%.3fF,%s", pupil->weights[i], line_ends ? "\n" : "");
    }
}
