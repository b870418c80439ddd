#include <outlast/physics.h>

// The next speed of a bot that stands or drives forward; reverse is its mirror image.
static double next_forward_speed(const OlRules *rules, double speed, double target) {
    if (target == 0 && rules->instant_stop) {
        return 0;
    }
    const bool halves = speed > 0 && (target == 0 ? rules->halving_stop : rules->halving_reverse);
    if (target > 0 || rules->brakes_through_zero || (target == 0 && !halves)) {
        return speed + ol_clamp(target - speed, -OL_BRAKING, OL_ACCELERATION);
    }
    // The share of the turn that braking leaves over is spent gathering speed backward.
    const double reversed = (speed / OL_BRAKING - 1) * OL_ACCELERATION;
    if (halves) {
        return rules->halving_ends_at_zero ? ol_max(reversed, 0) : reversed;
    }
    return speed > OL_BRAKING ? speed - OL_BRAKING : ol_max(reversed, target);
}

double ol_next_speed(const OlRules *rules, double speed, double target) {
    const double next = speed < 0 ? -next_forward_speed(rules, -speed, -target)
                                  : next_forward_speed(rules, speed, target);
    return ol_clamp(next, -OL_MAX_SPEED, OL_MAX_SPEED);
}

OlBody ol_drive(const OlRules *rules, OlBody body, double target_speed, double turn) {
    const double speed = ol_next_speed(rules, body.speed, target_speed);
    const double limit = ol_turn_limit(rules, body.speed, speed);
    const double heading = ol_wrap(body.heading + ol_clamp(turn, -limit, limit));
    const double course = rules->turns_before_moving ? heading : body.heading;
    return (OlBody){ol_project(body.position, course, speed), heading, speed};
}

OlVec ol_back_from_wall(const OlRules *rules, OlVec from, OlVec to) {
    const OlVec step = ol_sub(to, from);
    const OlVec nearest = ol_nearest_inside(rules, to, OL_BOT_RADIUS);
    OlVec stop = nearest;
    if (nearest.y != to.y && step.y != 0) {
        stop.x = from.x + step.x * (nearest.y - from.y) / step.y;
    } else if (nearest.x != to.x && step.x != 0) {
        stop.y = from.y + step.y * (nearest.x - from.x) / step.x;
    }
    return stop;
}

OlVec ol_stop_at_walls(const OlRules *rules, OlVec from, OlVec to) {
    const OlVec stop = ol_back_from_wall(rules, from, ol_back_from_wall(rules, from, to));
    return ol_nearest_inside(rules, stop, OL_BOT_RADIUS);
}

double ol_killing_power(double energy) {
    const double overkill = 0.001; // where death comes below 0, an exact hit only disables
    const double damage = energy + overkill;
    return ol_clamp(damage <= 4 ? damage / 4 : (damage + 2) / 6, OL_MIN_POWER, OL_MAX_POWER);
}

int ol_turns_to_cool(const OlRules *rules, double gun_heat) {
    // Subtracts as the server does, since a rounding residue costs a whole turn there.
    enum { FAR_OFF = 100 };
    int turns = 0;
    while (gun_heat > 0 && turns < FAR_OFF) {
        gun_heat -= rules->cooling_rate;
        turns++;
    }
    return turns;
}

bool ol_bullet_meets_bot(const OlRules *rules, OlVec from, OlVec to, OlVec centre) {
    return rules->square_bots ? ol_segment_meets_square(from, to, centre, OL_BOT_RADIUS)
                              : ol_segment_meets_circle(from, to, centre, OL_BOT_RADIUS);
}

double ol_half_width(const OlRules *rules, OlVec viewpoint, OlVec centre) {
    const OlVec sight = ol_sub(centre, viewpoint);
    const double distance = ol_max(ol_length(sight), OL_BOT_RADIUS);
    if (rules->square_bots) {
        const double across = OL_BOT_RADIUS * (fabs(sight.x) + fabs(sight.y)) / distance;
        return ol_angle((OlVec){distance, across});
    }
    const double tangent = sqrt(distance * distance - OL_BOT_RADIUS * OL_BOT_RADIUS);
    return ol_angle((OlVec){tangent, OL_BOT_RADIUS});
}
