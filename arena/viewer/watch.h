// Shows a run's battles live, one at a time, to the browser tabs that have its address. A process
// of its own serves them, so a tab holds a battle up only by pausing it.
//
// Every call but ol_watch_open and ol_watch_close works in a forked process too, as long as one
// process makes all the calls of a battle from its sink on. All accept NULL, for a run that nobody
// watches.
#ifndef OUTLAST_ARENA_WATCH_H
#define OUTLAST_ARENA_WATCH_H

#include "arena/results/stats.h"
#include "protocol/json.h"

enum {
    OL_WATCH_TPS = 30,        // what a server must start with
    OL_WATCH_POLL_US = 10100, // the longest to go without ol_watch_poll
};

typedef struct OlWatch OlWatch;

// Prints the address on the standard error, and opens the user's browser. Call it before any thread
// starts.
OlWatch *ol_watch_open(void);

// Tells the tabs the totals, which may be NULL, and that the run is over, or was interrupted if a
// stop signal has come. Gives them a moment to take the rest.
void ol_watch_close(OlWatch *watch, const OlStats *totals);

// Call it before each try of a battle, with `number` from 1. It waits for a first tab, and later
// leaves the tabs time to read the last result. A stop signal ends the wait.
void ol_watch_begin_battle(OlWatch *watch, int number, int count);

// Call it once a battle's sink has had all that it will get, however the battle ended.
void ol_watch_end_battle(OlWatch *watch);

// The battle did not start, or broke off. Call it once for each cause, a sentence.
void ol_watch_fail_battle(OlWatch *watch, const char *cause);

// A venue with a server is `steered`, through ol_watch_poll. At any other the sink keeps the pace,
// by returning from a turn only when the next is due. For NULL, a sink without calls.
OlRecordSink ol_watch_sink(OlWatch *watch, bool steered);

// Marks a bot of the game under way.
void ol_watch_mark(OlWatch *watch, const OlFault *fault);

// The next message that a controller must send the server, or NULL. The caller deletes it.
cJSON *ol_watch_poll(OlWatch *watch);

// Whether the server was told to pause, and so may be silent.
bool ol_watch_paused(const OlWatch *watch);

#endif
