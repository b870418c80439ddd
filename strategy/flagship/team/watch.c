// Nothing is negotiated: partners know the same past, and work out the same shares from it.
#include "strategy/flagship/team/watch.h"

#include "strategy/world/team.h"

#include <stddef.h>

enum {
    SHIFT_TURNS = 16,  // for which shares stay as they are, since changing a lock takes time
    SETTLED_TURNS = 2, // after which every partner has heard of a position
    OVERDUE_TURNS = 4, // unseen, after which a bot is everyone's to look for
};

typedef struct Crew {
    int count;
    struct Member {
        int bot;
        OlVec position;
        bool taken;
    } members[OL_INDEXES];
} Crew;

// The nearest pair of a watcher and an enemy that are both free. False if there is none.
static bool take_nearest_pair(Crew *watchers, Crew *enemies, int *watcher, int *enemy) {
    struct Member *best_watcher = NULL, *best_enemy = NULL;
    double least = INFINITY;
    for (struct Member *one = watchers->members; one < watchers->members + watchers->count; one++) {
        for (struct Member *other = enemies->members; other < enemies->members + enemies->count;
             other++) {
            const double distance = ol_distance_squared(one->position, other->position);
            if (!one->taken && !other->taken && distance < least) {
                least = distance;
                best_watcher = one;
                best_enemy = other;
            }
        }
    }
    if (!best_watcher) {
        return false;
    }
    best_watcher->taken = best_enemy->taken = true;
    *watcher = best_watcher->bot;
    *enemy = best_enemy->bot;
    return true;
}

// Marks the enemies that fall to a partner. Nobody gets a second until all have one.
static void share_out(Crew *watchers, Crew *enemies, bool is_theirs[OL_INDEXES]) {
    for (int shared = 0, watcher = 0, enemy = 0; shared < enemies->count; shared++) {
        for (int i = 0; i < watchers->count && shared % watchers->count == 0; i++) {
            watchers->members[i].taken = false;
        }
        if (take_nearest_pair(watchers, enemies, &watcher, &enemy)) {
            is_theirs[enemy] = watcher != OL_US;
        }
    }
}

int ol_list_watched(const OlTracks *tracks, int watched[OL_INDEXES]) {
    const OlWorld *world = tracks->world;
    const int then = (world->turn - SETTLED_TURNS) / SHIFT_TURNS * SHIFT_TURNS;
    Crew watchers, enemies;
    watchers.count = enemies.count = 0;
    for (int i = 0; i < tracks->present_count; i++) {
        const int bot = tracks->present[i];
        const bool is_enemy = ol_is_enemy(tracks, bot);
        if (is_enemy || bot == OL_US || ol_is_partner(world, ol_contact_of(tracks, bot))) {
            Crew *crew = is_enemy ? &enemies : &watchers;
            crew->members[crew->count++] =
                (struct Member){bot, ol_position_of(tracks, bot, then), false};
        }
    }
    bool is_theirs[OL_INDEXES] = {false};
    if (watchers.count > 1) {
        share_out(&watchers, &enemies, is_theirs);
    }
    int count = 0;
    for (int i = 1; i < tracks->present_count; i++) {
        const int bot = tracks->present[i];
        const OlContact *contact = ol_contact_of(tracks, bot);
        const bool is_reported = is_theirs[bot] || ol_reports(world, contact);
        if (!is_reported || ol_age(world, contact) > OVERDUE_TURNS) {
            watched[count++] = bot;
        }
    }
    return count > 0 ? count : ol_nearest_enemies(tracks, watched, 1);
}
