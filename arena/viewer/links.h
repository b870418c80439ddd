// The replays of a rumble's recordings, and links to them.
#ifndef OUTLAST_ARENA_LINKS_H
#define OUTLAST_ARENA_LINKS_H

#include "report.h"

// Makes the page of a recording that the rumble names, unless a newer one is there. Returns its
// URL, relative to the rumble's page, for the caller to free; or NULL, after a warning.
char *ol_replay_link(const OlReport *rumble, const char *recording);

#endif
