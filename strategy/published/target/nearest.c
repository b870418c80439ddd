// GrubbmGait's choice of target: the nearest enemy, with enough loyalty that the gun is not
// forever swinging between two.
#include "strategy/published/recipe/part.h"
#include "strategy/world/team.h"

typedef struct Nearest {
    double closer, hold_range, weak_energy, weak_bonus, team_bonus;
} Nearest;

static const OlParam PARAMS[] = {
    OL_NUMBER("nearest", Nearest, closer, 0.2, 0, 0.9,
              "share by which another enemy must be closer to become the target"),
    OL_NUMBER("nearest", Nearest, hold_range, 70, 0, 500, "a target this close is never given up"),
    OL_NUMBER("nearest", Nearest, weak_energy, 20, 0, 100, "an enemy below this energy is weak"),
    OL_NUMBER("nearest", Nearest, weak_bonus, 0.25, 0, 2, "how much more attractive a weak one is"),
    OL_NUMBER("nearest", Nearest, team_bonus, 0.1, 0, 2,
              "how much more attractive a teammate's target is"),
    {0},
};

// The distance, shortened by whatever makes the enemy attractive.
static double remoteness(const Nearest *nearest, const OlWorld *world, const OlContact *enemy) {
    const double target_score = 1 +
                                (enemy->energy < nearest->weak_energy ? nearest->weak_bonus : 0) +
                                (ol_is_team_target(world, enemy) ? nearest->team_bonus : 0);
    return ol_distance(world->self.body.position, ol_seen_at(enemy)) / target_score;
}

static void decide(void *state, OlTurn *turn) {
    const Nearest *nearest = state;
    const OlWorld *world = turn->world;
    const OlContact *present = turn->last_plan.target;
    double to_beat = INFINITY;
    if (present && present->tracked) {
        turn->plan.target = present;
        if (ol_distance(world->self.body.position, ol_seen_at(present)) < nearest->hold_range) {
            return;
        }
        to_beat = remoteness(nearest, world, present) * (1 - nearest->closer);
    }
    for (int i = 0; i < world->tracked_enemies; i++) {
        const double candidate = remoteness(nearest, world, ol_enemy(world, i));
        if (candidate < to_beat) {
            to_beat = candidate;
            turn->plan.target = ol_enemy(world, i);
        }
    }
}

const OlPart ol_target_nearest = {
    .params = PARAMS, .state_size = sizeof(Nearest), .decide = decide};
