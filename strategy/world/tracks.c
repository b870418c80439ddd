#include "strategy/world/tracks.h"

#include <stdlib.h>

OlTracks *ol_tracks_create(const OlWorld *world, int capacity) {
    OlTracks *tracks = calloc(1, sizeof *tracks + (size_t)capacity * sizeof *tracks->trails);
    if (tracks) {
        tracks->world = world;
        tracks->capacity = capacity;
    }
    return tracks;
}

static void list_present(OlTracks *tracks) {
    const OlWorld *world = tracks->world;
    double distances[OL_INDEXES];
    tracks->present[0] = OL_US;
    tracks->present_count = 1;
    for (int bot = 1; bot <= world->contact_count; bot++) {
        const OlContact *contact = ol_contact_of(tracks, bot);
        if (!contact->tracked) {
            continue;
        }
        const double distance = ol_distance_squared(world->self.body.position, ol_seen_at(contact));
        int place = tracks->present_count++;
        for (; place > 1 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            tracks->present[place] = tracks->present[place - 1];
        }
        distances[place] = distance;
        tracks->present[place] = bot;
    }
}

static void extend_trail(OlTracks *tracks, int bot) {
    const OlWorld *world = tracks->world;
    OlTrail *trail = &tracks->trails[bot];
    OlSighting seen = bot == OL_US ? (OlSighting){world->turn, world->self.body, world->self.energy}
                                   : ol_contact_of(tracks, bot)->latest;
    const int next = trail->last + 1;
    if (seen.turn >= next) {
        seen.body.speed = seen.energy > OL_DISABLED_ENERGY ? seen.body.speed : 0;
        ol_trail_add(trail, seen.turn, seen.body);
    }
    tracks->first_new_turn[bot] = next > trail->first ? next : trail->first;
}

void ol_tracks_update(OlTracks *tracks) {
    for (int bot = 0; bot < tracks->capacity && tracks->world->new_round; bot++) {
        tracks->trails[bot].first = 0;
        tracks->trails[bot].last = 0;
    }
    list_present(tracks);
    for (int i = 0; i < tracks->present_count; i++) {
        extend_trail(tracks, tracks->present[i]);
    }
}

int ol_nearest_enemies(const OlTracks *tracks, int *enemies, int most) {
    int count = 0;
    for (int i = 0; i < tracks->present_count && count < most; i++) {
        if (ol_is_enemy(tracks, tracks->present[i])) {
            enemies[count++] = tracks->present[i];
        }
    }
    return count;
}

int ol_index_of(const OlTracks *tracks, int id) {
    if (id == tracks->world->my_id) {
        return OL_US;
    }
    const int slot = ol_world_slot(tracks->world, id);
    return slot == OL_NOBODY ? OL_NOBODY : slot + 1;
}
