// Meteor's gun: straight at the target, and a shot whenever the radar shows it.
#include "strategy/gun/aim.h"

static void decide(void *state, OlTurn *turn) {
    (void)state;
    const OlWorld *world = turn->world;
    const OlContact *target = turn->plan.target;
    if (!target) {
        return;
    }
    if (world->self.gun_heat <= 0 && ol_age(world, target) == 0 &&
        ol_points_at(world, ol_seen_at(target), OL_BOT_RADIUS)) {
        turn->command->fire_power = turn->plan.power;
    }
    ol_aim_at(turn, ol_seen_at(target));
}

const OlPart ol_gun_direct = {.decide = decide};
