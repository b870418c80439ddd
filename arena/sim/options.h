// The simulator's command line.
#ifndef OUTLAST_ARENA_SIM_OPTIONS_H
#define OUTLAST_ARENA_SIM_OPTIONS_H

#include "series.h"

enum { OL_MAX_FIELDS = 16 };

typedef enum OlSimMode {
    OL_SIM_STANDINGS,
    OL_SIM_AB,
    OL_SIM_AB_CHECK,
    OL_SIM_TUNE,
    OL_SIM_MERGE,
    OL_SIM_PARAMETERS,
} OlSimMode;

// Its texts point into the arguments.
typedef struct OlSimOptions {
    OlSimMode mode;
    OlLineup *fields[OL_MAX_FIELDS]; // battles take them in turn
    int field_count;
    OlSimBattle battle; // what all battles share; its seed is the run's
    int battles;        // the most, for A/B tests; pairs of them, there and in tuning
    int total_rounds;   // when not 0, to be spread over the battles
    int threads;
    const char *json_path, *record_directory;
    bool signing;
    FILE *out; // for tables and verdicts: stderr while the JSON goes to stdout

    OlVariant challenger;
    double error_rate, margin;
    int checks;
    const char *tuned; // the list that --tune takes
    char *const *files;
    int file_count;

    OlSetting settings[OL_MAX_PARAMS];                // of `battle.ours`
    OlSetting challenger_settings[2 * OL_MAX_PARAMS]; // those again, then its own
    OlWeights *weights, *challenger_weights;          // owned; NULL where none were given
} OlSimOptions;

// Ends the process after --help or --version, and on bad usage.
void ol_sim_options_parse(OlSimOptions *options, int argc, char **argv);
void ol_sim_options_free(OlSimOptions *options);

#endif
