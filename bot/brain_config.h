// All that decides the intents, besides what the server says. A recording stores it.
#ifndef OUTLAST_BOT_BRAIN_CONFIG_H
#define OUTLAST_BOT_BRAIN_CONFIG_H

#include "bot/config_file.h"
#include "bot/options.h"
#include "protocol/outgoing.h"

#include <cJSON.h>

typedef struct OlBrainConfig {
    const OlBrainType *type;
    OlSetting settings[OL_MAX_PARAMS];
    int setting_count;
    OlWeights *weights;       // owned; NULL for the brain's own
    const char *weights_path; // borrowed from the options
    uint64_t seed;
    OlPaint paint;
    bool own_team;  // every teammate is known to read our reports; the caller sets it
    cJSON *storage; // owns the settings' texts
} OlBrainConfig;

// Reads the file's keys "brain", "set", "seed" and "colors", then the flags that override them.
// Free the config even on failure.
bool ol_brain_config_read(OlBrainConfig *brain, const OlConfigFile *file, const OlOptions *options,
                          const OlBrainType *const *brains, OlError *error);

// Adds those keys to `json`, and "weights" with the file's name and their checksum.
void ol_brain_config_write(const OlBrainConfig *brain, cJSON *json);

// Puts those keys back into the JSON that they were read from, as they were understood.
void ol_brain_config_rewrite(const OlBrainConfig *brain, cJSON *json);

// Warns if the brain has other weights than those that ol_brain_config_write named in this file.
void ol_brain_config_compare_weights(const OlBrainConfig *brain, const OlConfigFile *file);

void ol_brain_config_free(OlBrainConfig *brain);

static inline OlSettings ol_brain_config_settings(const OlBrainConfig *brain) {
    return (OlSettings){brain->settings, brain->setting_count};
}

// Reads a text that is all digits and fits.
bool ol_parse_whole(const char *text, uint64_t max, uint64_t *value);

#endif
