// The inputs of the gun's and the aim's network. The weights only fit the features that they were
// trained on: see docs/architecture.md before changing any.
#ifndef OUTLAST_FLAGSHIP_PREDICT_FEATURES_H
#define OUTLAST_FLAGSHIP_PREDICT_FEATURES_H

#include "strategy/flagship/predict/habits.h"
#include "strategy/flagship/predict/hit_log.h"
#include "strategy/flagship/predict/predictors.h"

#define OL_LARGEST_INPUT 4.0

// Where the inputs begin that training has to know of.
enum {
    OL_SUMMARY_INPUT = 107,
    OL_HABITS_INPUT = OL_SUMMARY_INPUT + OL_SPANS * OL_TRAITS,
};

// Fills a forecast's fan and angle key, from its question.
void ol_frame_forecast(const OlTracks *tracks, OlForecast *forecast);

// What the features are made from, besides the question.
typedef struct OlFeatureSources {
    const OlTracks *tracks;
    const OlHitLog *hits;
    const OlHabits *habits; // by index
    const OlExperience *experience;
    int logged_paths; // of the target
    OlPredictions predictions;
} OlFeatureSources;

// Fills the inputs of a forecast that has its fan. Returns how many of OL_INPUTS are in use.
int ol_write_features(const OlFeatureSources *sources, OlForecast *forecast);

// Describes, for the summary, that the forecast's bullet flew at this angle.
void ol_describe_outcome(const OlForecast *forecast, double angle,
                         float outcome[OL_OUTCOME_INPUTS]);

#endif
