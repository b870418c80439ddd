// Samples for the hazard network: how the enemies stood toward the bot that is played back, and
// what their coming shots did to each other. arena/python/samples.py reads them.
#ifndef OUTLAST_ARENA_TRAINING_ENCOUNTERS_H
#define OUTLAST_ARENA_TRAINING_ENCOUNTERS_H

#include "arena/training/playback.h"

#include <stdio.h>

enum { OL_ENCOUNTER_TURNS = 8 }; // from one set of samples to the next

// All zero where there is no enemy.
typedef struct OlEncounter {
    int32_t enemy;                    // its seat
    float damage[2];                  // by OL_HAZARD_TAKEN and OL_HAZARD_DEALT
    float exposure;                   // the share of the look-ahead that our bot lived through
    float outputs[OL_HAZARD_OUTPUTS]; // of the network in use, which a test holds the trainer's to
    float inputs[OL_HAZARD_INPUTS];
} OlEncounter;

// One sample.
typedef struct OlEncounters {
    int32_t us; // a seat
    int32_t in_duel, count;
    OlEncounter items[OL_HAZARD_ENEMIES];
} OlEncounters;

// A `look` for ol_play_back, whose context is the FILE to write to.
void ol_write_encounters(void *out, const OlPlayback *playback);

#endif
