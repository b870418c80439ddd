// Where every bot has been this round, ourselves included.
//
// A bot is named by its index: 0 for us, and its slot in the world's contacts plus 1 for the
// others.
#ifndef OUTLAST_WORLD_TRACKS_H
#define OUTLAST_WORLD_TRACKS_H

#include "strategy/world/trail.h"
#include "strategy/world/world.h"

enum { OL_US = 0, OL_INDEXES = OL_MAX_BOTS + 1 };

typedef struct OlTracks {
    const OlWorld *world;
    int capacity; // the indexes that there are trails for

    int present[OL_INDEXES]; // us, then the tracked bots, nearest first
    int present_count;
    int first_new_turn[OL_INDEXES]; // of what the latest update added to a present bot's trail
    OlTrail trails[];
} OlTracks;

// NULL when out of memory; free() it. The world must keep to fewer contacts than `capacity`.
OlTracks *ol_tracks_create(const OlWorld *world, int capacity);

// Call after every observation that the world takes.
void ol_tracks_update(OlTracks *tracks);

// Writes the indexes of up to `most` enemies, nearest first, and returns how many.
int ol_nearest_enemies(const OlTracks *tracks, int *enemies, int most);

// The index of the bot with this id, or OL_NOBODY.
int ol_index_of(const OlTracks *tracks, int id);

// For any bot but us.
static inline const OlContact *ol_contact_of(const OlTracks *tracks, int bot) {
    return &tracks->world->contacts[bot - 1];
}

static inline bool ol_is_enemy(const OlTracks *tracks, int bot) {
    return bot != OL_US && !ol_contact_of(tracks, bot)->teammate;
}

static inline double ol_energy_of(const OlTracks *tracks, int bot) {
    return bot == OL_US ? tracks->world->self.energy : ol_contact_of(tracks, bot)->energy;
}

static inline OlVec ol_position_of(const OlTracks *tracks, int bot, int turn) {
    return ol_trail_position(&tracks->trails[bot], &tracks->world->rules, turn);
}

#endif
