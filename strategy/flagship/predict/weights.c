#include "strategy/flagship/predict/weights.h"

#include "strategy/flagship/predict/forecast.h"

#define LAYER(inputs, outputs) (((inputs) + 1) * (outputs))

enum {
    FORECAST_WEIGHTS =
        LAYER(OL_INPUTS, OL_HIDDEN) + LAYER(OL_HIDDEN, OL_HIDDEN) + LAYER(OL_HIDDEN, OL_OUTPUTS),
    HAZARD_WEIGHTS = LAYER(OL_HAZARD_INPUTS, OL_HAZARD_HIDDEN) + LAYER(OL_HAZARD_HIDDEN, OL_BLOCK),
};

static const float GUN[FORECAST_WEIGHTS] = {
#include "strategy/flagship/weights/gun.inc"
};
static const float AIM[FORECAST_WEIGHTS] = {
#include "strategy/flagship/weights/aim.inc"
};
static const float HAZARD[HAZARD_WEIGHTS] = {
#include "strategy/flagship/weights/hazard.inc"
};

const OlNetworks OL_NETWORKS = {
    .gun = {3, {OL_INPUTS, OL_HIDDEN, OL_HIDDEN, OL_OUTPUTS}, GUN},
    .aim = {3, {OL_INPUTS, OL_HIDDEN, OL_HIDDEN, OL_OUTPUTS}, AIM},
    .hazard = {2, {OL_HAZARD_INPUTS, OL_HAZARD_HIDDEN, OL_BLOCK}, HAZARD},
};
