// What the simulator's modes share.
#ifndef OUTLAST_ARENA_SIM_RUN_H
#define OUTLAST_ARENA_SIM_RUN_H

#include "options.h"

// A battle of the run. The same index means the same field and seed for any variant.
OlSimBattle ol_sim_battle(const OlSimOptions *options, const OlVariant *ours, int index);

// Empty statistics that know how the run was set up, so that unlike runs do not merge.
OlStats *ol_sim_stats(const OlSimOptions *options, const OlVariant *ours);

// Rewrites one line on a terminal, and is silent elsewhere. An empty one wipes it.
void ol_sim_progress(const char *line);

// Writes the tree to the --json file, if there is one, and deletes it.
void ol_sim_save(const OlSimOptions *options, struct cJSON *json);

#endif
