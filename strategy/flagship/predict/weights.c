#include "strategy/flagship/predict/weights.h"

#include "strategy/flagship/predict/forecast.h"

#include <stdio.h>
#include <stdlib.h>

#define LARGEST_WEIGHT 1000.0F // keeps every sum finite; trained ones are far smaller
#define NO_CLAIM (-30.0F)      // a logarithm

typedef struct Version {
    const char *features;
    int predictors;
    bool has_claims;                     // the hazard's output OL_HAZARD_CLAIM was trained
    OlNetwork forecast, hazard, summary; // their shapes
} Version;

// The present one first. Each only adds to those after it: inputs, units and predictors, at the
// end.
static const Version VERSIONS[] = {
    {OL_FEATURES,
     OL_PREDICTORS,
     true,
     {3, .widths = {OL_INPUTS, OL_HIDDEN, OL_HIDDEN, OL_OUTPUTS}},
     {2, .widths = {OL_HAZARD_INPUTS, OL_HAZARD_HIDDEN, OL_BLOCK}},
     {1, .widths = {OL_OUTCOME_INPUTS, OL_TRAITS}}},
    {"outlast-4",
     18,
     false,
     {3, .widths = {176, 192, 192, 96}},
     {2, .widths = {55, 64, 16}},
     {1, .widths = {32, 16}}},
    {"outlast-3",
     18,
     false,
     {3, .widths = {176, 192, 192, 96}},
     {2, .widths = {27, 32, 16}},
     {1, .widths = {32, 16}}},
    {"outlast-2", 14, false, {3, .widths = {112, 128, 128, 80}}, {2, .widths = {14, 16, 16}}, {0}},
};

typedef struct Loader {
    const OlWeights *weights;
    float *spare; // the first of the values that is not in use
    char *error;
    size_t error_size;
} Loader;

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

// Copies the tensor, of the shape `given`, into the corner of one that has `columns`.
static bool copy_tensor(const Loader *loader, const char *name, const int given[2], float *to,
                        int columns) {
    const float *from =
        find_tensor(loader->weights, name, given[0], given[1], loader->error, loader->error_size);
    for (int row = 0; from && row < given[0]; row++) {
        memcpy(to + row * columns, from + row * given[1], (size_t)given[1] * sizeof *to);
    }
    return from != NULL;
}

// `network` has its shape, and what `given` lacks of that stays 0. Each layer's biases follow its
// weights.
static bool load(Loader *loader, const char *prefix, const OlNetwork *given, OlNetwork *network) {
    for (int layer = 0; layer < network->layers; layer++) {
        const int columns = network->widths[layer + 1];
        float *weights = loader->spare, *biases = weights + network->widths[layer] * columns;
        network->weights[layer] = weights;
        network->biases[layer] = biases;
        loader->spare = biases + columns;
        char weight[32], bias[32];
        snprintf(weight, sizeof weight, "%s.%d.weight", prefix, layer);
        snprintf(bias, sizeof bias, "%s.%d.bias", prefix, layer);
        if (layer < given->layers &&
            !(copy_tensor(loader, weight, given->widths + layer, weights, columns) &&
              copy_tensor(loader, bias, (int[]){1, given->widths[layer + 1]}, biases, columns))) {
            return false;
        }
    }
    return true;
}

// The weights from one unit to the outputs of the network that was just loaded. The biases count as
// one unit more.
static float *last_layer_row(const Loader *loader, const OlNetwork *network, int unit) {
    const int *shape = network->widths + network->layers - 1;
    return loader->spare - (shape[0] + 1 - unit) * shape[1];
}

// The target's score follows the predictors' weights, so it moves when predictors are added.
static bool load_forecast(Loader *loader, const char *prefix, const Version *version,
                          OlNetwork *network) {
    if (!load(loader, prefix, &version->forecast, network)) {
        return false;
    }
    const int was = OL_WEIGHT_OUTPUTS + version->predictors;
    for (int unit = 0; unit <= OL_HIDDEN; unit++) {
        float *outputs = last_layer_row(loader, network, unit);
        const float score = outputs[was];
        memset(outputs + was, 0, (size_t)(OL_OUTPUTS - was) * sizeof *outputs);
        outputs[OL_TARGET_OUTPUT] = score;
    }
    return true;
}

static bool load_hazard(Loader *loader, const Version *version, OlNetwork *network) {
    if (!load(loader, "hazard", &version->hazard, network)) {
        return false;
    }
    for (int unit = 0; unit <= OL_HAZARD_HIDDEN && !version->has_claims; unit++) {
        const bool is_bias = unit == OL_HAZARD_HIDDEN;
        last_layer_row(loader, network, unit)[OL_HAZARD_CLAIM] = is_bias ? NO_CLAIM : 0;
    }
    return true;
}

static size_t values_in(const OlNetwork *network) {
    int count = 0;
    for (int layer = 0; layer < network->layers; layer++) {
        count += (network->widths[layer] + 1) * network->widths[layer + 1];
    }
    return (size_t)count;
}

static const Version *version_of(const OlWeights *weights) {
    for (size_t i = 0; i < sizeof VERSIONS / sizeof *VERSIONS; i++) {
        if (strcmp(weights->features, VERSIONS[i].features) == 0) {
            return &VERSIONS[i];
        }
    }
    return NULL;
}

OlNetworks *ol_networks_create(const OlWeights *weights, char *error, size_t error_size) {
    const Version *now = VERSIONS, *version = version_of(weights);
    if (!version) {
        snprintf(error, error_size,
                 "the weights were trained on the features \"%s\", and this build has \"%s\"",
                 weights->features, OL_FEATURES);
        return NULL;
    }
    const size_t count =
        2 * values_in(&now->forecast) + values_in(&now->summary) + values_in(&now->hazard);
    OlNetworks *networks = calloc(1, sizeof *networks + count * sizeof *networks->values);
    if (!networks) {
        snprintf(error, error_size, "out of memory");
        return NULL;
    }
    *networks = (OlNetworks){now->forecast, now->forecast, now->summary, now->hazard};
    Loader loader = {weights, networks->values, error, error_size};
    if (!load_forecast(&loader, "gun", version, &networks->gun) ||
        !load_forecast(&loader, "aim", version, &networks->aim) ||
        !load(&loader, "summary", &version->summary, &networks->summary) ||
        !load_hazard(&loader, version, &networks->hazard)) {
        free(networks);
        return NULL;
    }
    return networks;
}

bool ol_check_weights(const OlWeights *weights, char *error, size_t error_size) {
    OlNetworks *networks = ol_networks_create(weights, error, error_size);
    const bool fits = networks != NULL;
    free(networks);
    return fits;
}
