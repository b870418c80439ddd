// Samples for the hazard network: how two bots stood, and the damage that their coming shots did to
// each other. arena/python/samples.py reads them.
#ifndef OUTLAST_ARENA_TRAINING_ENCOUNTERS_H
#define OUTLAST_ARENA_TRAINING_ENCOUNTERS_H

#include "arena/training/loaded_game.h"
#include "strategy/flagship/predict/network.h"

#include <stdio.h>

typedef struct OlEncounter {
    int32_t us, enemy; // seats
    float damage[2];   // by OL_HAZARD_TAKEN and OL_HAZARD_DEALT
    float exposure;    // the share of the look-ahead that our bot lived through
    float outputs[2];  // of the network in use, which a test holds the trainer's to
    float inputs[OL_HAZARD_INPUTS];
} OlEncounter;

void ol_write_encounters(const OlLoadedGame *game, const OlNetwork *network, FILE *out);

#endif
