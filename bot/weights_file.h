// Reads the safetensors file of --weights, for the bot and the arena alike.
#ifndef OUTLAST_BOT_WEIGHTS_FILE_H
#define OUTLAST_BOT_WEIGHTS_FILE_H

#include "bot/error.h"

#include <outlast/brain.h>

enum {
    OL_MAX_WEIGHTS_BYTES = 2 * 1024 * 1024,
    OL_CHECKSUM_BYTES = 17, // 16 hexadecimal digits and a terminator
};

// The weights in a file, for OlGame.weights. NULL if it is damaged, or if `brain` (optional) cannot
// play with them; the error names the file and the cause.
OlWeights *ol_weights_load(const char *path, const OlBrainType *brain, OlError *error);

void ol_weights_free(OlWeights *weights); // accepts NULL

// Tells weights apart by their tensors, in whichever order or file those come.
void ol_weights_checksum(const OlWeights *weights, char checksum[OL_CHECKSUM_BYTES]);

#endif
