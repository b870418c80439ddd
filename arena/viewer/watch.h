// Shows a battle live to browser tabs on this machine, and turns their controls into a controller's
// messages. It never waits for a tab, so none can hold the battle up except by pausing it.
#ifndef OUTLAST_ARENA_WATCH_H
#define OUTLAST_ARENA_WATCH_H

#include "protocol/host/record.h"
#include "protocol/json.h"

enum {
    OL_WATCH_TPS = 30,        // what the server must start with
    OL_WATCH_POLL_US = 10100, // the longest to go without ol_watch_poll
};

typedef struct OlWatch OlWatch;

// Serves the player on a copy of a listening socket. A tab reconnects by itself to the next OlWatch
// on the same socket.
OlWatch *ol_watch_create(int listener);

// First gives the tabs a moment to take the rest of the battle. Accepts NULL.
void ol_watch_destroy(OlWatch *watch);

// False if `interrupted` came first.
bool ol_watch_wait_for_tab(OlWatch *watch, bool (*interrupted)(void));

OlRecordSink ol_watch_sink(OlWatch *watch);

// Serves the tabs without blocking. Returns the next message for the server, or NULL; the caller
// deletes it.
cJSON *ol_watch_poll(OlWatch *watch);

// Whether the server was told to pause, and so may be silent.
bool ol_watch_paused(const OlWatch *watch);

#endif
