// Plain feed-forward networks with rectified hidden layers.
#ifndef OUTLAST_FLAGSHIP_PREDICT_NETWORK_H
#define OUTLAST_FLAGSHIP_PREDICT_NETWORK_H

#include "strategy/flagship/kernels/kernels.h"

enum { OL_MAX_LAYERS = 3, OL_MAX_WIDTH = 96 };

// Layer after layer, the weights are one row for each input and then a row of biases.
typedef struct OlNetwork {
    int layers;
    int widths[OL_MAX_LAYERS + 1]; // of the input, then of each layer (multiples of OL_BLOCK)
    const float *weights;
} OlNetwork;

typedef struct OlActivations {
    float layer[OL_MAX_LAYERS][OL_MAX_WIDTH];
} OlActivations;

// Returns the outputs, which lie in `activations`.
float *ol_network_run(const OlNetwork *network, const OlKernels *kernels, const float *inputs,
                      OlActivations *activations);

// Turns scores into chances that add up to 1, in place.
void ol_softmax(float *scores, int count);

#endif
