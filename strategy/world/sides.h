// Who is on whose side.
#ifndef OUTLAST_WORLD_SIDES_H
#define OUTLAST_WORLD_SIDES_H

#include "strategy/world/tracks.h"

// Equal for two indexes on one side.
static inline int ol_side_of(const OlTracks *tracks, int bot) {
    return !ol_is_enemy(tracks, bot) ? OL_US : tracks->world->sides.two ? OL_INDEXES : bot;
}

static inline bool ol_are_rivals(const OlTracks *tracks, int bot, int other) {
    return ol_side_of(tracks, bot) != ol_side_of(tracks, other);
}

#endif
