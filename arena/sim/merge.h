// Adds up runs that were made apart: standings from any venue, or A/B tests.
#ifndef OUTLAST_ARENA_MERGE_H
#define OUTLAST_ARENA_MERGE_H

#include "options.h"

// Ends the process, naming the file and the reason, if one does not belong with the first.
void ol_merge(const OlSimOptions *options);

#endif
