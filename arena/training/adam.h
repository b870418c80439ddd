// A network in training: back-propagation, and Kingma and Ba's Adam with decoupled weight decay.
#ifndef OUTLAST_ARENA_TRAINING_ADAM_H
#define OUTLAST_ARENA_TRAINING_ADAM_H

#include "strategy/flagship/learning/network.h"

#include <outlast/random.h>
#include <stdio.h>

typedef struct OlPupil {
    OlNetwork network; // runs on `weights`
    const OlKernels *kernels;
    int size, steps;
    float *weights, *transposed, *gradient, *momentum, *variance; // one allocation
} OlPupil;

// A network of that shape, with random weights.
OlPupil ol_pupil_create(const OlNetwork *shape, OlRandom *random);
void ol_pupil_free(OlPupil *pupil);

// Adds one run's share to the gradient, given how the likelihood grows with its outputs.
void ol_pupil_blame(OlPupil *pupil, const float *inputs, const OlActivations *activations,
                    const float *output_gradient);

// Climbs the gradient gathered since the last step. `progress` runs from 0 to 1 over the training.
void ol_pupil_step(OlPupil *pupil, double progress);

// Writes the weights as the body of a C array.
void ol_pupil_write(const OlPupil *pupil, FILE *out);

#endif
