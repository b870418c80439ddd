// Who the bot is and where it plays: flags override the booter's variables, which override the
// JSON file.
#ifndef OUTLAST_BOT_CONFIG_H
#define OUTLAST_BOT_CONFIG_H

#include "bot/config_file.h"
#include "bot/options.h"
#include "bot/url.h"
#include "protocol/outgoing.h"

#include <cJSON.h>

typedef struct OlConfig {
    OlIdentity identity;
    OlUrl url;
    const char *server, *team, *team_id; // as typed
    const char *licence;                 // only the booter shows it
    OlTextList own_teams;                // names of teams whose members are all built on Outlast
    bool own_team;                       // it plays in such a team
    cJSON *storage;                      // owns every text
} OlConfig;

// Free the config even on failure.
bool ol_config_read(OlConfig *config, const OlConfigFile *file, const OlOptions *options,
                    OlError *error);

// Reads the file alone, and puts its values back into its JSON as they were understood: under their
// usual keys, with the types that the booter requires, and without the secret.
bool ol_config_rewrite(OlConfigFile *file, OlError *error);

void ol_config_free(OlConfig *config);

#endif
