// --merge and --compare, which read saved results and fight nothing.
#ifndef OUTLAST_ARENA_RUN_STORED_RUNS_H
#define OUTLAST_ARENA_RUN_STORED_RUNS_H

#include "venue.h"

// Both end the process, with the reason, if the files do not belong together.
bool ol_merge_files(OlRun *run);
bool ol_compare_files(OlRun *run);

#endif
