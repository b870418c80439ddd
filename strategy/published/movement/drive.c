#include "strategy/published/movement/drive.h"

static const uint32_t PATH_COLOUR = 0xFFFFFFFF;

static OlVec unit(OlVec v) {
    const double length = ol_length(v);
    return length > 0 ? ol_scale(v, 1 / length) : (OlVec){1, 0};
}

void ol_drive_along(OlTurn *turn, OlVec direction) {
    const OlBody body = turn->world->self.body;
    const OlVec facing = ol_direction(body.heading);
    const OlVec relative = unit((OlVec){ol_dot(facing, direction), ol_cross(facing, direction)});
    turn->command->body_turn = ol_angle(relative.x < 0 ? ol_scale(relative, -1) : relative);
    turn->command->target_speed = OL_MAX_SPEED * relative.x;
    // Where a bot can stop dead, that is the quickest way to turn back.
    if (turn->world->rules.instant_stop && relative.x * body.speed < 0 &&
        fabs(body.speed) > OL_BRAKING) {
        turn->command->target_speed = 0;
    }
}

void ol_drive_toward(OlTurn *turn, OlVec destination) {
    const OlVec here = turn->world->self.body.position;
    ol_drive_along(turn, ol_sub(destination, here));
    if (turn->world->drawing) {
        ol_draw_line(turn->command, here, destination, PATH_COLOUR);
        ol_draw_circle(turn->command, destination, OL_BOT_RADIUS / 2, PATH_COLOUR);
    }
}

OlVec ol_side_on(OlVec from, OlVec centre, double side) {
    const OlVec outward = unit(ol_sub(from, centre));
    return (OlVec){-side * outward.y, side * outward.x};
}

OlVec ol_smooth_walls(const OlWorld *world, OlVec direction, double feeler, double margin) {
    enum { STEPS = 36 };
    const OlVec step = {0.9961946980917455, 0.08715574274765817}; // 5 degrees
    const OlVec here = world->self.body.position;
    const double room = ol_min(margin, ol_wall_distance(&world->rules, here));
    OlVec left = direction;
    OlVec right = direction;
    for (int i = 0; i <= STEPS; i++) {
        if (ol_inside(&world->rules, ol_add(here, ol_scale(left, feeler)), room)) {
            return left;
        }
        if (ol_inside(&world->rules, ol_add(here, ol_scale(right, feeler)), room)) {
            return right;
        }
        left = ol_rotate(left, step);
        right = ol_rotate(right, (OlVec){step.x, -step.y});
    }
    return unit(ol_sub(ol_arena_centre(&world->rules), here));
}

// It counts on ordinary braking even where a bot can stop dead, which forgives a late command.
OlBody ol_brake_for_walls(const OlWorld *world, OlCommand *command) {
    const double clearance = OL_BOT_RADIUS + 4; // allows for turning while braking
    const OlRules *rules = &world->rules;
    const OlBody body = world->self.body;
    const OlBody next = ol_drive(rules, body, command->target_speed, command->body_turn);
    const double braking_distance = next.speed * fabs(next.speed) / (2 * OL_BRAKING);
    const OlVec stop = ol_project(next.position, next.heading, braking_distance);
    const double room =
        ol_min(ol_wall_distance(rules, next.position), ol_wall_distance(rules, stop));
    if (room >= ol_min(clearance, ol_wall_distance(rules, body.position))) {
        return next;
    }
    command->target_speed = 0;
    return ol_drive(rules, body, 0, command->body_turn);
}
