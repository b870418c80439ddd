// All that decides the intents, besides what the server says. A recording stores it.
#ifndef OUTLAST_BOT_PLAYER_H
#define OUTLAST_BOT_PLAYER_H

#include "bot/options.h"
#include "protocol/outgoing.h"

#include <cJSON.h>

typedef struct OlPlayer {
    const OlBrainType *brain;
    OlSetting settings[OL_MAX_PARAMS];
    int setting_count;
    uint64_t seed;
    OlPaint paint;
    cJSON *storage; // owns the settings' texts
} OlPlayer;

// Reads the keys "brain", "set", "seed" and "colors" of `json` (which may be NULL), then the flags
// that override them. Errors in `json` are blamed on `path`. Free the player even on failure.
bool ol_player_read(OlPlayer *player, const cJSON *json, const char *path, const OlOptions *options,
                    const OlBrainType *const *brains, OlError *error);

// Adds those keys to `json`.
void ol_player_write(const OlPlayer *player, cJSON *json);

void ol_player_free(OlPlayer *player);

static inline OlSettings ol_player_settings(const OlPlayer *player) {
    return (OlSettings){player->settings, player->setting_count};
}

// Reads a text that is all digits and fits.
bool ol_parse_whole(const char *text, uint64_t max, uint64_t *value);

#endif
