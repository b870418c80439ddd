#include "strategy/flagship/predict/weights.h"

#include "strategy/flagship/predict/forecast.h"

#include <stdio.h>

#define LARGEST_WEIGHT 1000.0F // keeps every sum finite; trained ones are far smaller

static const OlNetworks SHAPES = {
    .gun = {.layers = 3, .widths = {OL_INPUTS, OL_HIDDEN, OL_HIDDEN, OL_OUTPUTS}},
    .aim = {.layers = 3, .widths = {OL_INPUTS, OL_HIDDEN, OL_HIDDEN, OL_OUTPUTS}},
    .hazard = {.layers = 2, .widths = {OL_HAZARD_INPUTS, OL_HAZARD_HIDDEN, OL_BLOCK}},
};

// NULL, with a sentence in `error`, unless it is there and sound.
static const float *find_tensor(const OlWeights *weights, const char *name, int rows, int columns,
                                char *error, size_t error_size) {
    for (const OlTensor *tensor = weights->tensors; tensor < weights->tensors + weights->count;
         tensor++) {
        if (strcmp(tensor->name, name) != 0 || tensor->rows != rows || tensor->columns != columns) {
            continue;
        }
        for (int i = 0; i < rows * columns; i++) {
            if (!(fabsf(tensor->values[i]) <= LARGEST_WEIGHT)) {
                snprintf(error, error_size, "the tensor %s holds %g, which is no sound weight",
                         name, tensor->values[i]);
                return NULL;
            }
        }
        return tensor->values;
    }
    snprintf(error, error_size, "there is no tensor %s of %d x %d", name, rows, columns);
    return NULL;
}

static bool find_layers(const OlWeights *weights, const char *prefix, OlNetwork *network,
                        char *error, size_t error_size) {
    for (int layer = 0; layer < network->layers; layer++) {
        const int inputs = network->widths[layer], outputs = network->widths[layer + 1];
        char name[32];
        snprintf(name, sizeof name, "%s.%d.weight", prefix, layer);
        network->weights[layer] = find_tensor(weights, name, inputs, outputs, error, error_size);
        snprintf(name, sizeof name, "%s.%d.bias", prefix, layer);
        if (!network->weights[layer] ||
            !(network->biases[layer] = find_tensor(weights, name, 1, outputs, error, error_size))) {
            return false;
        }
    }
    return true;
}

bool ol_networks_from(const OlWeights *weights, OlNetworks *networks, char *error,
                      size_t error_size) {
    *networks = SHAPES;
    return find_layers(weights, "gun", &networks->gun, error, error_size) &&
           find_layers(weights, "aim", &networks->aim, error, error_size) &&
           find_layers(weights, "hazard", &networks->hazard, error, error_size);
}

bool ol_check_weights(const OlWeights *weights, char *error, size_t error_size) {
    if (strcmp(weights->features, OL_FEATURES) != 0) {
        snprintf(error, error_size,
                 "the weights were trained on the features \"%s\", and this build has \"%s\"",
                 weights->features, OL_FEATURES);
        return false;
    }
    OlNetworks networks;
    return ol_networks_from(weights, &networks, error, error_size);
}
