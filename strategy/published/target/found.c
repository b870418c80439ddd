// Meteor's choice of target: whoever the radar finds, until it dies or slips away, or a nearer
// enemy crosses the beam.
#include "strategy/published/recipe/part.h"

typedef struct Found {
    double scans, misses;

    int scans_so_far; // of the present target
} Found;

static const OlParam PARAMS[] = {
    OL_NUMBER("found", Found, scans, 3, 1, 100, "scans for which a target is kept at least"),
    OL_NUMBER("found", Found, misses, 2, 1, 20, "missed scans in a row after which it is dropped"),
    {0},
};

static const OlContact *nearest_in_view(const OlWorld *world) {
    const OlContact *nearest = NULL;
    double to_beat = INFINITY;
    for (int i = 0; i < world->tracked_enemies; i++) {
        const OlContact *enemy = ol_enemy(world, i);
        const double distance = ol_distance_squared(world->self.body.position, ol_seen_at(enemy));
        if (ol_age(world, enemy) == 0 && distance < to_beat) {
            to_beat = distance;
            nearest = enemy;
        }
    }
    return nearest;
}

static void decide(void *state, OlTurn *turn) {
    Found *found = state;
    const OlWorld *world = turn->world;
    const OlContact *present = turn->last_plan.target;
    const bool held = present && present->tracked && ol_age(world, present) < found->misses;
    const bool in_view = held && ol_age(world, present) == 0;
    const bool free_to_choose = !held || (in_view && found->scans_so_far >= found->scans);
    turn->plan.target = free_to_choose ? nearest_in_view(world) : present;
    found->scans_so_far = turn->plan.target == present ? found->scans_so_far + in_view : 1;
}

const OlPart ol_target_found = {.params = PARAMS, .state_size = sizeof(Found), .decide = decide};
