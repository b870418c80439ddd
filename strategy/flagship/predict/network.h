// Plain feed-forward networks with rectified hidden layers.
#ifndef OUTLAST_FLAGSHIP_PREDICT_NETWORK_H
#define OUTLAST_FLAGSHIP_PREDICT_NETWORK_H

#include "strategy/flagship/kernels/kernels.h"

typedef struct OlActivations {
    float layer[OL_MAX_LAYERS][OL_MAX_WIDTH];
} OlActivations;

// Returns the outputs, which lie in `activations`.
float *ol_network_run(const OlNetwork *network, const OlKernels *kernels, const float *inputs,
                      OlActivations *activations);

// Turns scores into chances that add up to 1, in place.
void ol_softmax(float *scores, int count);

#endif
