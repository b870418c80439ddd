// GrubbmGait's iterative circular gun: step the target along its course until the bullet meets it.
#include "strategy/published/gun/aim.h"
#include "strategy/world/predict.h"

enum { LEAD_TURNS = 5 }; // enough to swing from the target to any point that it can reach

typedef struct Circular {
    int hold_if_late;
    double tolerance, max_age;
} Circular;

static const OlParam PARAMS[] = {
    OL_SWITCH("circular", Circular, hold_if_late, 1,
              "hold fire when the target reaches a wall before even the fastest bullet"),
    OL_NUMBER("circular", Circular, tolerance, 6, 1, 200,
              "how far beside the predicted point a shot may pass"),
    OL_NUMBER("circular", Circular, max_age, 8, 0, 30,
              "hold fire when the target's scan is more turns old than this"),
    {0},
};

typedef struct Solution {
    OlVec point;
    double power; // 0 holds fire
} Solution;

// Nobody knows what a bot does at a wall, so a lighter, faster bullet gets there when it does.
static Solution solve(const Circular *gun, const OlTurn *turn, OlVec muzzle, int delay) {
    const double power = turn->plan.power;
    const OlIntercept intercept =
        ol_predict_intercept(turn->world, turn->plan.target, muzzle, delay, ol_bullet_speed(power));
    if (!intercept.meets_wall) {
        return (Solution){intercept.point, power};
    }
    const double speed =
        (ol_distance(muzzle, intercept.point) - OL_BOT_RADIUS / 2) / (intercept.moves + 1);
    const double in_time = (ol_bullet_speed(0) - speed) / (ol_bullet_speed(0) - ol_bullet_speed(1));
    if (in_time < OL_MIN_POWER && gun->hold_if_late) {
        return (Solution){intercept.point, 0};
    }
    return (Solution){intercept.point, ol_clamp(in_time, OL_MIN_POWER, power)};
}

static void decide(void *state, OlTurn *turn) {
    const Circular *gun = state;
    const OlWorld *world = turn->world;
    const OlContact *target = turn->plan.target;
    if (!target) {
        return;
    }
    if (world->self.gun_heat <= 0 && ol_age(world, target) <= gun->max_age) {
        const Solution now = solve(gun, turn, world->self.body.position, 0);
        if (ol_points_at(world, now.point, gun->tolerance)) {
            turn->command->fire_power = now.power;
        }
    }
    const bool nearly_cool = world->self.gun_heat <= LEAD_TURNS * world->rules.cooling_rate;
    ol_aim_at(turn, nearly_cool ? solve(gun, turn, turn->plan.next.position, 1).point
                                : ol_seen_at(target));
}

const OlPart ol_gun_circular = {.params = PARAMS, .state_size = sizeof(Circular), .decide = decide};
