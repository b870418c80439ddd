#include "strategy/flagship/predict/summary.h"

const float OL_SPAN_FADINGS[OL_SPANS] = {0.985F, 0.8F};

static const float *traits_of(const int8_t *outcome, const OlNetwork *network,
                              const OlKernels *kernels, OlActivations *activations) {
    float inputs[OL_OUTCOME_INPUTS];
    for (int i = 0; i < OL_OUTCOME_INPUTS; i++) {
        inputs[i] = (float)outcome[i] / OL_OUTCOME_UNIT;
    }
    return ol_network_run(network, kernels, inputs, activations);
}

void ol_summary_add(OlSummary *summary, const float outcome[OL_OUTCOME_INPUTS],
                    const OlNetwork *network, const OlKernels *kernels) {
    int8_t(*outcomes)[OL_OUTCOME_INPUTS] = summary->outcomes.inputs;
    memmove(outcomes + 1, outcomes, (OL_OUTCOMES - 1) * sizeof *outcomes);
    for (int i = 0; i < OL_OUTCOME_INPUTS; i++) {
        outcomes[0][i] =
            (int8_t)lroundf(ol_clampf(outcome[i] * OL_OUTCOME_UNIT, -INT8_MAX, INT8_MAX));
    }
    for (int span = 0; span < OL_SPANS; span++) {
        float sums[OL_TRAITS] = {0};
        float weight = 1, total = 1; // so that a mean of few bullets stays near 0
        for (int age = 0; age < OL_OUTCOMES && outcomes[age][0]; age++) {
            OlActivations activations;
            const float *traits = traits_of(outcomes[age], network, kernels, &activations);
            for (int i = 0; i < OL_TRAITS; i++) {
                sums[i] += weight * ol_maxf(traits[i], 0);
            }
            total += weight;
            weight *= OL_SPAN_FADINGS[span];
        }
        for (int i = 0; i < OL_TRAITS; i++) {
            summary->means[span][i] = sums[i] / total;
        }
    }
}
