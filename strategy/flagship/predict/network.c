#include "strategy/flagship/predict/network.h"

float *ol_network_run(const OlNetwork *network, const OlKernels *kernels, const float *inputs,
                      OlActivations *activations) {
    float *out = NULL;
    for (int layer = 0; layer < network->layers; layer++) {
        const int in_width = network->widths[layer];
        const int width = network->widths[layer + 1];
        out = activations->layer[layer];
        memcpy(out, network->biases[layer], (size_t)width * sizeof *out);
        kernels->multiply(network->weights[layer], inputs, in_width, out, width);
        if (layer + 1 < network->layers) {
            for (int i = 0; i < width; i++) {
                out[i] = ol_maxf(out[i], 0);
            }
        }
        inputs = out;
    }
    return out;
}

void ol_softmax(float *scores, int count) {
    float top = scores[0];
    for (int i = 1; i < count; i++) {
        top = ol_maxf(top, scores[i]);
    }
    for (int i = 0; i < count; i++) {
        scores[i] = ol_expf(scores[i] - top);
    }
    float sum = 0;
    for (int i = 0; i < count; i++) {
        sum += scores[i];
    }
    for (int i = 0; i < count; i++) {
        scores[i] /= sum;
    }
}
