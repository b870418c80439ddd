// Who the bot is and where it plays: flags override the booter's variables, which override the
// JSON file.
#ifndef OUTLAST_BOT_CONFIG_H
#define OUTLAST_BOT_CONFIG_H

#include "bot/options.h"
#include "bot/url.h"
#include "protocol/outgoing.h"

#include <cJSON.h>

typedef struct OlConfig {
    OlIdentity identity;
    OlUrl url;
    const char *server, *team_id; // as typed
    cJSON *storage;               // owns every text
} OlConfig;

// `json` is the file at `path`, or NULL if there is none. Free the config even on failure.
bool ol_config_read(OlConfig *config, const cJSON *json, const char *path, const OlOptions *options,
                    OlError *error);

void ol_config_free(OlConfig *config);

#endif
