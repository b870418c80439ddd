// The flagship's trained networks. docs/training.md tells how they are made.
#ifndef OUTLAST_FLAGSHIP_PREDICT_WEIGHTS_H
#define OUTLAST_FLAGSHIP_PREDICT_WEIGHTS_H

#include "strategy/flagship/predict/network.h"

#include <outlast/weights.h>

typedef struct OlNetworks {
    OlNetwork gun;     // where will this bot be when our bullet gets there?
    OlNetwork aim;     // where did this bot aim, and at whom?
    OlNetwork summary; // what does this bullet tell of its shooter?
    OlNetwork hazard;  // see kernels/hazard_inputs.h
    float values[];    // that they point into
} OlNetworks;

// Weights name this. It changes with every change to what the networks are given.
#define OL_FEATURES "outlast-5"

// The build makes this from weights/outlast.safetensors.
extern const OlWeights OL_SHIPPED_WEIGHTS;

// Copies the tensors NETWORK.LAYER.weight and NETWORK.LAYER.bias; free() the result. Weights for
// earlier features are migrated, and ignore what has been added since. NULL, with a sentence in
// `error`, if the features are unknown or a tensor is missing or unsound.
OlNetworks *ol_networks_create(const OlWeights *weights, char *error, size_t error_size);

// Whether that would succeed.
bool ol_check_weights(const OlWeights *weights, char *error, size_t error_size);

#endif
