// Who plays in a run, as its command line names them.
#ifndef OUTLAST_ARENA_RUN_ENTERING_H
#define OUTLAST_ARENA_RUN_ENTERING_H

#include "arena/results/labels.h"
#include "venue.h"

// Fills in the run's entrants, and has the venue admit them. Ends the process, with the reason, if
// they do not suit the game.
void ol_enter(OlRun *run);
void ol_dismiss(OlRun *run);

// One for each entrant, with a label that no other has. The caller frees the array.
OlEntry *ol_list_entries(const OlEntrants *entrants);

#endif
