// The flagship's three trained networks. docs/training.md tells how they are made.
#ifndef OUTLAST_FLAGSHIP_PREDICT_WEIGHTS_H
#define OUTLAST_FLAGSHIP_PREDICT_WEIGHTS_H

#include "strategy/flagship/predict/network.h"

typedef struct OlNetworks {
    OlNetwork gun;    // where will this bot be when our bullet gets there?
    OlNetwork aim;    // where did this bot aim, and at whom?
    OlNetwork hazard; // see kernels/hazard_inputs.h
} OlNetworks;

extern const OlNetworks OL_NETWORKS;

#endif
