// Meteor's gun: straight at the target, and a shot whenever the radar shows it.
#include "strategy/published/gun/aim.h"

// The gun carries the radar, so it turns no further than the radar can make up for.
static void spare_the_lock(OlTurn *turn) {
    const OlBotState *self = &turn->world->self;
    const OlBody next = turn->plan.next;
    const double carried_to = self->radar_heading + next.heading - self->body.heading;
    const double to_target =
        ol_wrap(ol_bearing(next.position, ol_seen_at(turn->plan.target)) - carried_to);
    const double slack = OL_MAX_RADAR_TURN - 5 * OL_DEGREE; // the target moves too
    turn->command->gun_turn =
        ol_clamp(turn->command->gun_turn, to_target - slack, to_target + slack);
}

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
    spare_the_lock(turn);
}

const OlPart ol_gun_direct = {.decide = decide};
