// The one statement of how bots and bullets move, for look-ahead and for the engine alike.
#ifndef OUTLAST_PHYSICS_H
#define OUTLAST_PHYSICS_H

#include <outlast/rules.h>

typedef struct OlBody {
    OlVec position;
    double heading;
    double speed; // units per turn; negative in reverse
} OlBody;

// The speed after one turn of asking for `target`.
double ol_next_speed(const OlRules *rules, double speed, double target);

// The rules state the limit of a body's turn in degrees.
static inline double ol_turn_limit_in_degrees(double speed) {
    return 10.0 - 0.75 * ol_min(fabs(speed), OL_MAX_SPEED);
}

// The most that a body can turn during a turn that takes its speed from `speed` to `next_speed`.
static inline double ol_turn_limit(const OlRules *rules, double speed, double next_speed) {
    const double limiting = rules->turns_before_moving ? speed : next_speed;
    return ol_turn_limit_in_degrees(limiting) * OL_DEGREE;
}

// One turn of driving on an open field. `turn` is cut to the limit.
OlBody ol_drive(const OlRules *rules, OlBody body, double target_speed, double turn);

// Whether a point is at least `margin` from every wall. A bot fits with OL_BOT_RADIUS.
static inline bool ol_inside(const OlRules *rules, OlVec point, double margin) {
    return point.x >= margin && point.x <= rules->width - margin && point.y >= margin &&
           point.y <= rules->height - margin;
}

// The nearest point that is at least `margin` from every wall.
static inline OlVec ol_nearest_inside(const OlRules *rules, OlVec point, double margin) {
    return (OlVec){ol_clamp(point.x, margin, rules->width - margin),
                   ol_clamp(point.y, margin, rules->height - margin)};
}

// Where the walls leave a bot that steps from `from` to `to`: pushed back along its step.
OlVec ol_stop_at_walls(const OlRules *rules, OlVec from, OlVec to);

// The same for one wall. In a corner that is the top or bottom one, and the bot may still be
// within the other.
OlVec ol_back_from_wall(const OlRules *rules, OlVec from, OlVec to);

static inline double ol_wall_damage(double speed) { return ol_max(fabs(speed) / 2 - 1, 0); }

// These take a power from OL_MIN_POWER to OL_MAX_POWER.
static inline double ol_bullet_speed(double power) { return 20 - 3 * power; }
static inline double ol_bullet_damage(double power) { return 4 * power + 2 * ol_max(power - 1, 0); }
static inline double ol_bullet_refund(double power) { return 3 * power; }
static inline double ol_shot_heat(double power) { return 1 + power / 5; }

// The least legal power that kills a bot with this energy, or the greatest if none does.
double ol_killing_power(double energy);

// How many more turns a gun must cool before it fires; 0 if it can fire now.
int ol_turns_to_cool(const OlRules *rules, double gun_heat);

// Whether one stretch of a bullet's flight meets the bot at `centre`.
bool ol_bullet_meets_bot(const OlRules *rules, OlVec from, OlVec to, OlVec centre);

// Half the angle that a bot covers, seen from `viewpoint`.
double ol_half_width(const OlRules *rules, OlVec viewpoint, OlVec centre);

#endif
