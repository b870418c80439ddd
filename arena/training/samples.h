// Samples for the two forecasting networks: the features that the brain had, and what came of it.
#ifndef OUTLAST_ARENA_TRAINING_SAMPLES_H
#define OUTLAST_ARENA_TRAINING_SAMPLES_H

#include "arena/training/playback.h"

#include <outlast/random.h>

typedef struct OlCase {
    OlFeatures features;
    OlFan fan;
    double angle; // the truth
} OlCase;

// One shot: a case for each bot that it may have been meant for.
typedef struct OlSample {
    OlCase *cases; // owned
    int case_count;
    int round;
} OlSample;

typedef struct OlDataSet {
    OlSample *items;
    int count;
} OlDataSet;

// All zero to begin with.
typedef struct OlSampler {
    OlDataSet gun, aim;
    OlRandom random;
} OlSampler;

// A `look` for ol_play_back, whose context is an OlSampler.
void ol_sample_turn(void *context, const OlPlayback *seat);

void ol_data_set_free(OlDataSet *samples);

#endif
