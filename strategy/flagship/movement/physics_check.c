#include "strategy/flagship/movement/physics_check.h"

// A late intent looks just like other physics, so it takes more than a few bad moves.
#define SURPRISE_FADING 0.98 // per move
#define TOO_SURPRISING 15.0
#define SAME_PLACE 0.01
enum { TOO_MANY_FAILED_STOPS = 4 };

void ol_physics_check_init(OlPhysicsCheck *check, const OlRules *rules) {
    *check = (OlPhysicsCheck){.rules = *rules};
}

static bool was_disturbed(const OlObservation *observation) {
    for (int i = 0; i < observation->event_count; i++) {
        const OlEventType type = observation->events[i].type;
        if (type == OL_EVENT_BOT_HIT_WALL || type == OL_EVENT_BOT_HIT_BOT ||
            type == OL_EVENT_SKIPPED_TURN) {
            return true;
        }
    }
    return false;
}

void ol_physics_check_observe(OlPhysicsCheck *check, const OlWorld *world,
                              const OlObservation *observation) {
    const double energy = ol_min(world->self.energy, world->previous_self.energy);
    if (world->new_round || world->turn != check->turn || energy <= OL_DISABLED_ENERGY ||
        was_disturbed(observation)) {
        return;
    }
    const OlBody body = world->self.body;
    const bool astray = ol_distance(body.position, check->expected.position) > SAME_PLACE ||
                        fabs(body.speed - check->expected.speed) > SAME_PLACE;
    check->surprise = check->surprise * SURPRISE_FADING + astray;
    if (check->stopping) {
        check->failed_stops = astray ? check->failed_stops + 1 : 0;
    }
    if (check->surprise > TOO_SURPRISING || check->failed_stops >= TOO_MANY_FAILED_STOPS) {
        check->doubtful = true;
        check->rules.instant_stop = false;
    }
}

OlBody ol_physics_check_move(OlPhysicsCheck *check, const OlWorld *world, OlCommand *command) {
    const OlBody body = world->self.body;
    if (check->doubtful && !check->said) {
        check->said = true;
        ol_command_log(command, "Our moves differ from our predictions: no instant stops.");
    }
    if (check->doubtful && command->target_speed == 0) {
        // Asks for what the brakes give, which means the same with or without the instant stop.
        command->target_speed = ol_next_speed(&check->rules, body.speed, 0);
    }
    check->turn = world->turn + 1;
    check->expected = ol_drive(&check->rules, body, command->target_speed, command->body_turn);
    check->stopping = fabs(body.speed) > OL_BRAKING && check->expected.speed == 0;
    return check->expected;
}
