// The trained networks. docs/training.md tells how the three lists of numbers are made.
#include "strategy/flagship/learning/forecast.h"

#define LAYER(inputs, outputs) (((inputs) + 1) * (outputs))

enum {
    FORECAST_WEIGHTS =
        LAYER(OL_INPUTS, OL_HIDDEN) + LAYER(OL_HIDDEN, OL_HIDDEN) + LAYER(OL_HIDDEN, OL_OUTPUTS),
    HAZARD_WEIGHTS = LAYER(OL_HAZARD_INPUTS, OL_HAZARD_HIDDEN) + LAYER(OL_HAZARD_HIDDEN, OL_BLOCK),
};

static const float GUN[FORECAST_WEIGHTS] = {
#include "gun.inc"
};
static const float AIM[FORECAST_WEIGHTS] = {
#include "aim.inc"
};
static const float HAZARD[HAZARD_WEIGHTS] = {
#include "hazard.inc"
};

const OlNetwork OL_GUN_NETWORK = {3, {OL_INPUTS, OL_HIDDEN, OL_HIDDEN, OL_OUTPUTS}, GUN};
const OlNetwork OL_AIM_NETWORK = {3, {OL_INPUTS, OL_HIDDEN, OL_HIDDEN, OL_OUTPUTS}, AIM};
const OlNetwork OL_HAZARD_NETWORK = {2, {OL_HAZARD_INPUTS, OL_HAZARD_HIDDEN, OL_BLOCK}, HAZARD};
