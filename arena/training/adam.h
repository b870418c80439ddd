// A network in training: back-propagation, and Kingma and Ba's Adam with decoupled weight decay.
#ifndef OUTLAST_ARENA_TRAINING_ADAM_H
#define OUTLAST_ARENA_TRAINING_ADAM_H

#include "strategy/flagship/predict/network.h"

#include <outlast/random.h>
#include <stdio.h>

typedef struct OlModel {
    OlNetwork network; // runs on `weights`
    const OlKernels *kernels;
    int size, steps;
    float *weights, *transposed, *gradient, *momentum, *variance; // one allocation
} OlModel;

// A network of that shape, with random weights.
OlModel ol_model_create(const OlNetwork *shape, OlRandom *random);
void ol_model_free(OlModel *model);

// Adds one run's share to the gradient, given how the likelihood grows with its outputs.
void ol_model_backpropagate(OlModel *model, const float *inputs, const OlActivations *activations,
                            const float *output_gradient);

// Climbs the gradient gathered since the last step. `progress` runs from 0 to 1 over the training.
void ol_model_step(OlModel *model, double progress);

// Writes the weights as the body of a C array.
void ol_model_write(const OlModel *model, FILE *out);

#endif
