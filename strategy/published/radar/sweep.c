// GrubbmGait's radar: a lock on the target, broken by a look around after each shot, while the gun
// is too hot to need it.
#include "strategy/published/recipe/part.h"
#include "strategy/world/scan.h"

#define LOCK_MARGIN (8 * OL_DEGREE)

typedef struct Sweep {
    double opening, timeout;
    int finish;

    double opened; // how far the opening sweeps have come
    int since;     // the turn on which the present sweep began; 0 while locked
} Sweep;

static const OlParam PARAMS[] = {
    OL_NUMBER("sweep", Sweep, opening, 1, 0, 4, "full circles at the start of a round"),
    OL_SWITCH("sweep", Sweep, finish, 1,
              "finish a sweep before locking, even when it shows a better target"),
    OL_NUMBER("sweep", Sweep, timeout, 20, 8, 100, "turns after which a sweep is given up"),
    {0},
};

static bool all_seen_since(const OlWorld *world, int turn) {
    int seen = 0;
    for (int i = 0; i < world->tracked_enemies; i++) {
        seen += ol_enemy(world, i)->latest.turn >= turn;
    }
    return seen >= world->enemy_count;
}

static bool sweep_is_over(const Sweep *sweep, const OlTurn *turn) {
    const bool better_target = turn->plan.target != turn->last_plan.target;
    return all_seen_since(turn->world, sweep->since) || (better_target && !sweep->finish) ||
           turn->world->turn - sweep->since >= sweep->timeout;
}

static void decide(void *state, OlTurn *turn) {
    Sweep *sweep = state;
    const OlWorld *world = turn->world;
    OlPlan *plan = &turn->plan;
    if (turn->command->fire_power > 0 && !sweep->since) {
        sweep->since = world->turn;
    }
    if (sweep->since && sweep_is_over(sweep, turn)) {
        sweep->since = 0;
    }
    const bool opening = sweep->opened < sweep->opening * OL_TAU;
    plan->locked = plan->target && !opening && !sweep->since;
    turn->command->radar_turn =
        plan->locked
            ? ol_scan_contact(world, plan->target, plan->next.position, plan->carried, LOCK_MARGIN)
            : ol_scan_around(world);
    if (opening) {
        sweep->opened += fabs(turn->command->radar_turn + plan->carried);
    }
}

const OlPart ol_radar_sweep = {.params = PARAMS, .state_size = sizeof(Sweep), .decide = decide};
