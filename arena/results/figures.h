// Measured figures in JSON, written and read alike by every tool.
#ifndef OUTLAST_ARENA_FIGURES_H
#define OUTLAST_ARENA_FIGURES_H

#include "bot/error.h"
#include "interval.h"
#include "protocol/json.h"

// Rounded to four decimals; NAN becomes null.
cJSON *ol_figure(double value);

// Adds `key` for the value and "KEY_interval" for [low, high], or null.
void ol_add_estimate(cJSON *object, const char *key, OlEstimate estimate);

// What is absent is NAN, or "".
double ol_figure_of(const cJSON *object, const char *key);
OlEstimate ol_estimate_of(const cJSON *object, const char *key);
const char *ol_text_of(const cJSON *object, const char *key);

// Writes the tree and deletes it; "-" is the standard output. False, with errno set, if it cannot.
bool ol_save_json(cJSON *tree, const char *path);

// The caller deletes the tree. NULL, with the reason in `error`, if the file does not hold one.
cJSON *ol_load_json(const char *path, OlError *error);

#endif
