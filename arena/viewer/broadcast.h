// The process that serves a live run to browser tabs. It keeps the run's messages, which each tab
// takes as fast as it can, and notes what the tabs ask for.
#ifndef OUTLAST_ARENA_BROADCAST_H
#define OUTLAST_ARENA_BROADCAST_H

#include "arena/system/http.h"

#include <outlast/observation.h>
#include <stdatomic.h>

// What the tabs ask of the battle, in memory that it shares with the broadcast.
typedef struct OlTabRequests {
    atomic_bool has_come, is_there; // any tab so far; one now, or a moment ago
    atomic_bool paused;
    atomic_int tps;
    atomic_int steps;                 // that the battle has yet to play
    atomic_int choosers[OL_MAX_BOTS]; // tabs, by a bot's index
} OlTabRequests;

// Discards the unfinished line that a killed process may have left before it.
#define OL_BROADCAST_FRESH_LINE "\x1e"

// Serves the messages that come from the socket `run`, one a line, and returns soon after its end.
void ol_broadcast(int listener, OlHttpPage page, int run, OlTabRequests *requests);

#endif
