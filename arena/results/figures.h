// Measured figures in JSON, written alike by every tool.
#ifndef OUTLAST_ARENA_FIGURES_H
#define OUTLAST_ARENA_FIGURES_H

#include "interval.h"
#include "protocol/json.h"

// Rounded to four decimals; NAN becomes null.
cJSON *ol_figure(double value);

// Adds `key` for the value and "KEY_interval" for [low, high], or null.
void ol_add_estimate(cJSON *object, const char *key, OlEstimate estimate);

// Writes the tree and deletes it; "-" is the standard output. False, with errno set, if it cannot.
bool ol_save_json(cJSON *tree, const char *path);

// The caller deletes the tree. NULL, with the reason in `error`, if the file does not hold one.
cJSON *ol_load_json(const char *path, char *error, size_t error_size);

#endif
