// The predictors: simple guns, each of which suggests angles for a forecast.
#ifndef OUTLAST_FLAGSHIP_PREDICT_PREDICTORS_H
#define OUTLAST_FLAGSHIP_PREDICT_PREDICTORS_H

#include "strategy/flagship/predict/forecast.h"
#include "strategy/flagship/predict/movement_log.h"
#include "strategy/flagship/tuning.h"

// The predictors' answers in brief, as inputs for the network. Guess factors run from -1 to 1.
typedef struct OlPredictions {
    float circular, linear, averaged, ahead, back; // guess factors
    struct OlPlayedForward {
        float guess_factor; // their mean
        float distance;     // to the nearest neighbour, squashed; 1 if there is none
    } played[OL_METRICS];
    float hit_support; // how much the earlier hits resemble this shot, squashed
} OlPredictions;

// Fills the predictors' bins in a forecast that has its question, fan and angle key. `neighbours`
// are those of the target when it stood at `frame`.
OlPredictions ol_run_predictors(const OlTuning *tuning, const OlTracks *tracks,
                                const OlExperience *experience, OlFrame frame,
                                const OlNeighbours neighbours[OL_METRICS], OlForecast *forecast);

#endif
