// A run's results files: claimed before it starts, saved as it goes, and read again to resume it.
#ifndef OUTLAST_ARENA_RUN_PUBLISH_H
#define OUTLAST_ARENA_RUN_PUBLISH_H

#include "arena/results/stored.h"
#include "venue.h"

// Ends the process now, not after the battles, unless --json and --csv can be written without loss.
void ol_claim_results(const OlRunOptions *options, OlResultsKind kind);

// The standard output, unless a file of results goes there.
FILE *ol_table_stream(const OlRunOptions *options);

// With --resume, the saved results, which the caller deletes; NULL if there are none yet. The run
// takes their seed. Ends the process, with the reason, if they are another run's.
cJSON *ol_resumed_results(OlRun *run);
_Noreturn void ol_refuse_to_resume(const OlRun *run, const OlError *error);

// Whether --json names a file that can be written more than once.
bool ol_saves_progress(const OlRun *run);

// Both take over the tree, and add what a resume needs. After a failure the run goes on.
void ol_save_progress(const OlRun *run, cJSON *json); // accepts NULL
// Writes --json and --csv. If it cannot, it says why and returns false; the JSON then goes to the
// standard error, so that it is not lost. Call it before printing: the terminal may be gone.
bool ol_publish(const OlRun *run, cJSON *json);

// The same for standings or a ranking, which it then prints.
bool ol_publish_table(const OlRun *run, cJSON *json);

#endif
