// The command line.
#ifndef OUTLAST_BOT_OPTIONS_H
#define OUTLAST_BOT_OPTIONS_H

#include "bot/error.h"

#include <outlast/brain.h>

typedef enum OlFlag {
    OL_NO_FLAG,
    OL_FLAG_SERVER,
    OL_FLAG_SECRET,
    OL_FLAG_WAIT,
    OL_FLAG_CONFIG,
    OL_FLAG_BRAIN,
    OL_FLAG_SET,
    OL_FLAG_WEIGHTS,
    OL_FLAG_SEED,
    OL_FLAG_NAME,
    OL_FLAG_TEAM,
    OL_FLAG_TEAM_ID,
    OL_FLAG_TEAM_NAME,
    OL_FLAG_OWN_TEAM,
    OL_FLAG_INITIAL_POSITION,
    OL_FLAG_RECORD,
    OL_FLAG_REPLAY,
    OL_FLAG_PRINT_CONFIG,
    OL_FLAG_HELP,
    OL_FLAG_VERSION,
    OL_FLAG_COUNT,
} OlFlag;

// Borrows from argv.
typedef struct OlOptions {
    const char *values[OL_FLAG_COUNT];   // the last one given; NULL if absent, "" for a switch
    const char *settings[OL_MAX_PARAMS]; // each KEY=VALUE of --set
    int setting_count;
} OlOptions;

// Takes "--flag VALUE" and "--flag=VALUE".
bool ol_options_parse(int argc, char *const *argv, OlOptions *options, OlError *error);

// Such as "--server".
const char *ol_flag_name(OlFlag flag);

// Lists the flags, the brains, and the parameters of `chosen` under these settings.
void ol_print_bot_help(const char *program, const OlBrainType *const *brains,
                       const OlBrainType *chosen, OlSettings settings);

#endif
