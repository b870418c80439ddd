// The declared parameters of the brain under test, for programs such as arena/tune.
#ifndef OUTLAST_ARENA_RUN_PARAMETERS_H
#define OUTLAST_ARENA_RUN_PARAMETERS_H

#include "venue.h"

// Writes them as JSON, to the --json file or else the standard output.
bool ol_list_parameters(OlRun *run);

// Fills in those of the subject, and returns how many. Ends the process if it is no brain.
int ol_subject_parameters(const OlRun *run, OlParam params[OL_MAX_PARAMS]);

#endif
