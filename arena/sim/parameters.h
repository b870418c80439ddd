// The declared parameters of the brain under test, for programs such as arena/tune.
#ifndef OUTLAST_ARENA_SIM_PARAMETERS_H
#define OUTLAST_ARENA_SIM_PARAMETERS_H

#include "options.h"

// Writes them as JSON, to the --json file or else the standard output.
void ol_list_parameters(const OlSimOptions *options);

#endif
