// The brains that can be named on a command line, and what they are given to play with.
#ifndef OUTLAST_ARENA_SIM_BRAINS_H
#define OUTLAST_ARENA_SIM_BRAINS_H

#include <outlast/brain.h>

// One bot: a brain with its settings and weights. It owns none of them.
typedef struct OlPlayer {
    const OlBrainType *brain;
    OlSettings settings;
    const OlWeights *weights; // NULL for the built-in ones
    const char *weights_path; // where those came from
} OlPlayer;

// Puts a program's own brains, which end in NULL, before those of the catalogue.
void ol_offer_brains(const OlBrainType *const *brains);

// By index from 0, until NULL. No two have the same name.
const OlBrainType *ol_known_brain(int index);

// Each ends the process, with the reason, on an unknown name or on what a brain cannot play with.
const OlBrainType *ol_require_brain(const char *name);
OlWeights *ol_require_weights(const char *path); // for ol_weights_free
void ol_require_sound(OlPlayer player);

// Likewise for ol_settings_parse.
void ol_require_setting(OlSetting items[OL_MAX_PARAMS], int *count, char *text);

// The FILE of a "weights=FILE", or NULL for any other text.
const char *ol_weights_path_in(const char *text);

#endif
