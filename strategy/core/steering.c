#include <outlast/steering.h>

static const double CLEARANCE = 0.5; // from a wall, which a curving approach could graze
static const double ARRIVED = 0.01;

// The greatest speed from which ordinary braking stops within `distance`.
static double speed_to_stop_in(double distance) {
    double speed = OL_MAX_SPEED;
    for (int turns = 1; turns <= (int)(OL_MAX_SPEED / OL_BRAKING); turns++) {
        speed = ol_min(speed, distance / turns + OL_BRAKING * (turns - 1) / 2);
    }
    return speed;
}

// A point within the bot's turning circle is never reached. This speed makes that circle half as
// wide as the one through the point, which is given with x straight ahead.
static double speed_to_curve_onto(OlVec point, double speed) {
    const double radius = ol_dot(point, point) / (2 * fabs(point.y) + ARRIVED * ARRIVED);
    return radius / 2 * ol_turn_limit_in_degrees(speed) * OL_DEGREE;
}

bool ol_drive_to(const OlRules *rules, const OlBotState *self, OlVec goal, OlCommand *command) {
    const OlBody body = self->body;
    const OlVec offset =
        ol_sub(ol_nearest_inside(rules, goal, OL_BOT_RADIUS + CLEARANCE), body.position);
    const double distance = ol_length(offset);
    if (distance < ARRIVED) {
        command->target_speed = command->body_turn = 0;
        return fabs(body.speed) < ARRIVED;
    }
    const OlVec facing = ol_direction(body.heading);
    const double way = ol_dot(facing, offset) < 0 ? -1 : 1;
    const OlVec relative = ol_scale((OlVec){ol_dot(facing, offset), ol_cross(facing, offset)}, way);
    command->body_turn = ol_angle(relative);
    const double speed =
        ol_min(speed_to_stop_in(relative.x), speed_to_curve_onto(relative, body.speed));
    command->target_speed = way * ol_min(speed, OL_MAX_SPEED * relative.x / distance);
    if (way * body.speed < 0) {
        command->target_speed = 0; // reversing at once would start with a jump
    }
    return false;
}

static double turn_of_body(const OlRules *rules, OlBody body, const OlCommand *command) {
    return ol_drive(rules, body, command->target_speed, command->body_turn).heading - body.heading;
}

bool ol_point_gun(const OlRules *rules, const OlBotState *self, double heading,
                  OlCommand *command) {
    const double carried = turn_of_body(rules, self->body, command);
    command->gun_turn = ol_wrap(heading - self->gun_heading - carried);
    return fabs(command->gun_turn) <= OL_MAX_GUN_TURN;
}

bool ol_point_radar(const OlRules *rules, const OlBotState *self, double heading,
                    OlCommand *command) {
    const double carried = turn_of_body(rules, self->body, command) +
                           ol_clamp(command->gun_turn, -OL_MAX_GUN_TURN, OL_MAX_GUN_TURN);
    command->radar_turn = ol_wrap(heading - self->radar_heading - carried);
    return fabs(command->radar_turn) <= OL_MAX_RADAR_TURN;
}
