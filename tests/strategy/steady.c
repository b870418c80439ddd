#include "steady.h"

#include <stdlib.h>

typedef struct Target {
    OlRules rules;
    OlBody body;
    bool settled; // on its steady course
} Target;

static void *create(const OlGame *game, OlSettings settings, uint64_t seed) {
    (void)settings, (void)seed;
    Target *target = calloc(1, sizeof *target);
    if (target) {
        *target = (Target){.rules = game->rules};
    }
    return target;
}

static void observe(void *state, const OlObservation *observation) {
    Target *target = state;
    target->body = observation->self.body;
    target->settled &= observation->turn > 1;
}

static void drive_circle(void *state, OlCommand *command) {
    Target *target = state;
    const OlVec middle = {target->rules.width / 2, target->rules.height / 2};
    target->settled |= ol_distance(target->body.position, middle) < 60;
    command->target_speed = target->settled ? 7 : 4;
    command->body_turn =
        target->settled ? 4 * OL_DEGREE
                        : ol_wrap(ol_bearing(target->body.position, middle) - target->body.heading);
}

// Before each wall it turns until the way ahead is clear.
static void drive_lines(void *state, OlCommand *command) {
    Target *target = state;
    const OlVec ahead =
        ol_project(target->body.position, target->body.heading, target->settled ? 30 : 250);
    target->settled = ol_inside(&target->rules, ahead, OL_BOT_RADIUS);
    command->target_speed = target->settled ? 6 : 0;
    command->body_turn = target->settled ? 0 : OL_PI;
}

const OlBrainType STEADY_CIRCLE = {.name = "circle",
                                   .create = create,
                                   .observe = observe,
                                   .decide = drive_circle,
                                   .destroy = free};
const OlBrainType STEADY_LINES = {
    .name = "lines", .create = create, .observe = observe, .decide = drive_lines, .destroy = free};

static void game_started(void *context, const OlGameRecord *game) {
    ((Accuracy *)context)->our_id = game->participants[game->participants[0].ours ? 0 : 1].id;
}

static bool has_hit(const OlTurnRecord *turn, const Flight *flight) {
    for (const OlEvent *event = turn->events; event < turn->events + turn->event_count; event++) {
        if (event->type == OL_EVENT_BULLET_HIT_BOT && event->bullet.id == flight->bullet.id) {
            return true;
        }
    }
    return false;
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    Accuracy *accuracy = context;
    if (turn->bot_count < 2) {
        return;
    }
    const OlBody target = turn->bots[turn->bots[0].id == accuracy->our_id ? 1 : 0].state.body;
    const double turn_rate = ol_wrap(target.heading - accuracy->target.heading);
    for (const OlEvent *event = turn->events; event < turn->events + turn->event_count; event++) {
        const double distance = ol_distance(event->bullet.position, accuracy->target.position);
        if (event->type == OL_EVENT_BULLET_FIRED && distance >= 300 && distance <= 500 &&
            accuracy->flight_count < MAX_FLIGHTS) {
            accuracy->flights[accuracy->flight_count++] =
                (Flight){event->bullet, turn->turn, target.speed, turn_rate};
        }
    }
    for (int i = accuracy->flight_count - 1; i >= 0; i--) {
        const Flight *flight = &accuracy->flights[i];
        const double flown = (turn->turn - flight->turn) * ol_bullet_speed(flight->bullet.power);
        const bool steady =
            fabs(target.speed - flight->speed) < 1e-6 && fabs(turn_rate - flight->turn_rate) < 1e-6;
        const bool hit = has_hit(turn, flight);
        const bool passed =
            flown > ol_distance(flight->bullet.position, target.position) + OL_BOT_RADIUS;
        accuracy->shots += steady && (hit || passed);
        accuracy->hits += steady && hit;
        if (!steady || hit || passed) {
            accuracy->flights[i] = accuracy->flights[--accuracy->flight_count];
        }
    }
    accuracy->target = target;
}

static void round_ended(void *context, const OlResults *results) {
    (void)results;
    ((Accuracy *)context)->flight_count = 0;
}

OlRecordSink accuracy_sink(Accuracy *accuracy) {
    return (OlRecordSink){accuracy, game_started, turn_played, round_ended, round_ended};
}
