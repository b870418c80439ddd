// Samples for the gun's and the aim's network: the features that the brain had, and the angle that
// turned out true. arena/python/samples.py reads them.
#ifndef OUTLAST_ARENA_TRAINING_SAMPLES_H
#define OUTLAST_ARENA_TRAINING_SAMPLES_H

#include "arena/training/playback.h"

#include <stdio.h>

#define OL_FEATURE_UNIT 4096 // features are stored as whole multiples of 1 / this

// A shot, as meant for one target.
typedef struct OlSampleTarget {
    float bin;        // the true angle
    float half_width; // of the target, in bins
    float bin_angle;  // radians; 0 if there is no such target
    float density;    // that the network in use gave the truth; a test holds the trainer's to it
    int16_t inputs[OL_INPUTS];
    int16_t predictors[OL_PREDICTORS][OL_BINS];
} OlSampleTarget;

// It is followed by one target in the gun's file; in the aim's, by OL_MAX_AIMS and OlOutcomes.
typedef struct OlSampleHead {
    int32_t opponent; // the seat of the gun's target, or of the shooter
    int16_t in_duel;
    int16_t is_scored; // a real shot at the nearest enemy, or an enemy's shot that came our way
} OlSampleHead;

typedef struct OlSampler {
    FILE *gun, *aim, *hazard;
    OlRandom random;
} OlSampler;

// A `look` for ol_play_back, whose context is an OlSampler.
void ol_sample_turn(void *context, const OlPlayback *playback);

#endif
