// A learned summary of how one enemy aims. Each of its bullets that we could place is described, a
// small network turns each description into traits, and the summary is their mean over the latest
// bullets. It is trained together with the aim's network, which takes it as inputs.
#ifndef OUTLAST_FLAGSHIP_PREDICT_SUMMARY_H
#define OUTLAST_FLAGSHIP_PREDICT_SUMMARY_H

#include "strategy/flagship/predict/network.h"

enum {
    OL_OUTCOMES = 64,       // the bullets that are remembered
    OL_OUTCOME_INPUTS = 32, // that describe each; the first is 1
    OL_OUTCOME_UNIT = 32,   // they are kept as whole multiples of 1 / this
    OL_TRAITS = 16,
    OL_SPANS = 2, // a long one and a short one, for a gun that changes
};

// A bullet's weight in each mean, per later bullet.
extern const float OL_SPAN_FADINGS[OL_SPANS];

// The latest first. All zero where there is none yet.
typedef struct OlOutcomes {
    int8_t inputs[OL_OUTCOMES][OL_OUTCOME_INPUTS];
} OlOutcomes;

// All zero to begin with.
typedef struct OlSummary {
    OlOutcomes outcomes;
    float means[OL_SPANS][OL_TRAITS];
} OlSummary;

void ol_summary_add(OlSummary *summary, const float outcome[OL_OUTCOME_INPUTS],
                    const OlNetwork *network, const OlKernels *kernels);

#endif
