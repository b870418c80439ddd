// Starts and ends the two processes of a classic battle.
#ifndef OUTLAST_ARENA_CLASSIC_LAUNCH_H
#define OUTLAST_ARENA_CLASSIC_LAUNCH_H

#include "arena/classic/match.h"

#include <limits.h>
#include <sys/types.h>

typedef struct OlLaunch {
    char home[PATH_MAX];                     // a temporary directory
    char log[PATH_MAX + sizeof "/java.log"]; // what Java printed
    pid_t java, brain;
    int report; // the descriptor of the host's messages
} OlLaunch;

// False, with errno set, if it cannot. Either way, ol_launch_remove must follow.
bool ol_launch_start(OlLaunch *launch, const OlMatchSetup *setup, int core);

// Ends both processes. Returns the signal that the brain had crashed with, or 0.
int ol_launch_stop(OlLaunch *launch);

// Also ends the processes.
void ol_launch_remove(OlLaunch *launch);

#endif
