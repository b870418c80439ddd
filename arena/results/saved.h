// A rumble as JSON: the results JSON with the ranking added, and all that is needed to go on.
#ifndef OUTLAST_ARENA_RUMBLE_SAVED_H
#define OUTLAST_ARENA_RUMBLE_SAVED_H

#include "rumble.h"

// A tree for printing, which the caller deletes. "pairwise" and "meetings" are raw text in it.
struct cJSON *ol_rumble_to_json(const OlRumble *rumble);

// A saved rumble, finished or not. NULL if the tree holds none.
OlRumble *ol_rumble_from_json(const struct cJSON *json, OlError *error);

// A rumble of that setup with the battles of `saved`, and with as many planned unless the setup
// asks for more. Nobody is left out of it. NULL if anything else differs, but for a bot that has
// not played yet: that may have been mended.
OlRumble *ol_rumble_resume(const OlRumble *saved, const OlRumbleSetup *setup, OlError *error);

// Adds a part with other battles of the same rumble. A bot that it leaves out is left out.
bool ol_rumble_merge(OlRumble *rumble, const OlRumble *part, OlError *error);

#endif
