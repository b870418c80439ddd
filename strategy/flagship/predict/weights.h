// The flagship's three trained networks. docs/training.md tells how they are made.
#ifndef OUTLAST_FLAGSHIP_PREDICT_WEIGHTS_H
#define OUTLAST_FLAGSHIP_PREDICT_WEIGHTS_H

#include "strategy/flagship/predict/network.h"

#include <outlast/weights.h>

typedef struct OlNetworks {
    OlNetwork gun;    // where will this bot be when our bullet gets there?
    OlNetwork aim;    // where did this bot aim, and at whom?
    OlNetwork hazard; // see kernels/hazard_inputs.h
} OlNetworks;

// Weights name this, and fit no other. It changes with every change to what the networks are given.
#define OL_FEATURES "outlast-2"

// The build makes this from weights/outlast.safetensors.
extern const OlWeights OL_SHIPPED_WEIGHTS;

// Points the networks at their tensors, NETWORK.LAYER.weight and NETWORK.LAYER.bias. False, with a
// sentence in `error`, if a tensor is missing or unsound. It takes weights for any features, so
// that old ones can play the recordings back while new ones are trained.
bool ol_networks_from(const OlWeights *weights, OlNetworks *networks, char *error,
                      size_t error_size);

// The same check, and that the weights are for OL_FEATURES.
bool ol_check_weights(const OlWeights *weights, char *error, size_t error_size);

#endif
