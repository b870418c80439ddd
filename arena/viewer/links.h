// The replays of a rumble's recordings, and links to them.
#ifndef OUTLAST_ARENA_LINKS_H
#define OUTLAST_ARENA_LINKS_H

#include "protocol/json.h"
#include "report.h"

// Finds the recording of a battle in the rumble's results, and makes its page unless a newer one is
// there. Returns its URL, relative to the rumble's page, for the caller to free; or NULL, after a
// warning.
char *ol_replay_link(const OlReport *rumble, const cJSON *battle);

#endif
