// Weights for the features "outlast-2" give the answers that they gave, whatever has been added.
#include "bot/weights_file.h"
#include "brain.h"
#include "tests/testing.h"

enum { OLD_PREDICTORS = 14 };

static OlWeights *weights;
static OlNetworks *networks;
static float inputs[OL_INPUTS];

static int load(void **state) {
    (void)state;
    OlError error;
    weights = ol_weights_load(OLD_WEIGHTS, &OL_OUTLAST, &error);
    networks = weights ? ol_networks_create(weights, NULL, 0) : NULL;
    OlRandom random = {1};
    for (int i = 0; i < OL_INPUTS; i++) {
        inputs[i] = (float)ol_random_between(&random, -1, 1);
    }
    return networks == NULL;
}

static int unload(void **state) {
    (void)state;
    free(networks);
    ol_weights_free(weights);
    return 0;
}

static const OlTensor *tensor_of(const char *network, int layer, const char *part) {
    char name[32];
    snprintf(name, sizeof name, "%s.%d.%s", network, layer, part);
    const OlTensor *tensor = weights->tensors;
    while (strcmp(tensor->name, name) != 0) {
        tensor++;
    }
    return tensor;
}

// Runs the file's own tensors, in their own shapes.
static const float *run_as_stored(const char *name, int layers, OlActivations *activations) {
    OlNetwork network = {.layers = layers};
    for (int layer = 0; layer < layers; layer++) {
        const OlTensor *weight = tensor_of(name, layer, "weight");
        network.widths[layer] = weight->rows;
        network.widths[layer + 1] = weight->columns;
        network.weights[layer] = weight->values;
        network.biases[layer] = tensor_of(name, layer, "bias")->values;
    }
    return ol_network_run(&network, &OL_SCALAR_KERNELS, inputs, activations);
}

static void check_forecast(const char *name, const OlNetwork *network) {
    OlActivations before, after;
    const float *was = run_as_stored(name, 3, &before);
    const float *is = ol_network_run(network, &OL_SCALAR_KERNELS, inputs, &after);
    for (int i = 0; i < OL_TARGET_OUTPUT; i++) {
        assert_near(is[i], i < OL_BINS + OLD_PREDICTORS ? was[i] : 0, 0);
    }
    assert_near(is[OL_TARGET_OUTPUT], was[OL_BINS + OLD_PREDICTORS], 0);
}

TEST(the_forecasts_are_the_same_and_ignore_the_new_predictors) {
    check_forecast("gun", &networks->gun);
    check_forecast("aim", &networks->aim);
}

TEST(the_hazard_is_the_same) {
    OlActivations before, after;
    const float *was = run_as_stored("hazard", 2, &before);
    const float *is = ol_network_run(&networks->hazard, &OL_SCALAR_KERNELS, inputs, &after);
    assert_near(is[OL_HAZARD_TAKEN], was[OL_HAZARD_TAKEN], 0);
    assert_near(is[OL_HAZARD_DEALT], was[OL_HAZARD_DEALT], 0);
    assert_near(1 + OL_HAZARD_ENEMIES * ol_expf(is[OL_HAZARD_CLAIM]), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_forecasts_are_the_same_and_ignore_the_new_predictors),
        cmocka_unit_test(the_hazard_is_the_same),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
