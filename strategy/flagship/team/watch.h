// How teammates share out the enemies among their radars, so that each can keep a lock on one.
#ifndef OUTLAST_FLAGSHIP_TEAM_WATCH_H
#define OUTLAST_FLAGSHIP_TEAM_WATCH_H

#include "strategy/world/tracks.h"

// Writes the indexes of the bots that our radar must look after, nearest first, and returns how
// many. Without a partner, those are all that are present.
int ol_list_watched(const OlTracks *tracks, int watched[OL_INDEXES]);

#endif
