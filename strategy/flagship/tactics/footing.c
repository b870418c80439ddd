#include "strategy/flagship/tactics/footing.h"

// A late intent looks just like other physics, so it takes more than a few bad moves.
#define SURPRISE_FADING 0.98 // per move
#define TOO_SURPRISING 15.0
#define SAME_PLACE 0.01
enum { TOO_MANY_FAILED_STOPS = 4 };

static void doubt(OlFooting *footing) {
    footing->doubtful = true;
    footing->rules.instant_stop = false;
}

void ol_footing_init(OlFooting *footing, const OlRules *rules) {
    *footing = (OlFooting){.rules = *rules};
    if (rules->unconfirmed) {
        doubt(footing);
    }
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

void ol_footing_observe(OlFooting *footing, const OlWorld *world,
                        const OlObservation *observation) {
    const double energy = ol_min(world->self.energy, world->previous_self.energy);
    if (world->new_round || world->turn != footing->turn || energy <= OL_DISABLED_ENERGY ||
        was_disturbed(observation)) {
        return;
    }
    const OlBody body = world->self.body;
    const bool astray = ol_distance(body.position, footing->expected.position) > SAME_PLACE ||
                        fabs(body.speed - footing->expected.speed) > SAME_PLACE;
    footing->surprise = footing->surprise * SURPRISE_FADING + astray;
    if (footing->stopping) {
        footing->failed_stops = astray ? footing->failed_stops + 1 : 0;
    }
    if (footing->surprise > TOO_SURPRISING || footing->failed_stops >= TOO_MANY_FAILED_STOPS) {
        doubt(footing);
    }
}

OlBody ol_footing_step(OlFooting *footing, const OlWorld *world, OlCommand *command) {
    const OlBody body = world->self.body;
    if (footing->doubtful && !footing->said) {
        footing->said = true;
        ol_command_log(command, footing->rules.unconfirmed
                                    ? "This server's behaviorVersion is unknown: no instant stops."
                                    : "Our moves differ from our predictions: no instant stops.");
    }
    if (footing->doubtful && command->target_speed == 0) {
        // Asks for what the brakes give, which means the same with or without the instant stop.
        command->target_speed = ol_next_speed(&footing->rules, body.speed, 0);
    }
    footing->turn = world->turn + 1;
    footing->expected = ol_drive(&footing->rules, body, command->target_speed, command->body_turn);
    footing->stopping = fabs(body.speed) > OL_BRAKING && footing->expected.speed == 0;
    return footing->expected;
}
