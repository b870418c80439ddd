#include "strategy/flagship/learning/drills.h"

#include "strategy/flagship/learning/evidence.h"

enum {
    DRILL_SPACING = 8,   // turns, when no real shot comes sooner
    DRILL_MARGIN = 3,    // no drill this close before a real shot's
    DRILL_LIFETIME = 120 // turns
};

OlQuestion ol_gun_question(const OlMind *mind, int target, OlVec muzzle, double power) {
    return (OlQuestion){.shooter = OL_US,
                        .target = target,
                        .origin = muzzle,
                        .power = power,
                        .known_turn = mind->players[target].trail.last,
                        .shot_turn = mind->world.turn + 1};
}

static void review(OlMind *mind, OlDrill *drill) {
    const OlForecast *forecast = &drill->forecast;
    const OlQuestion *question = &forecast->question;
    const OlRipple ripple = {question->origin, ol_bullet_speed(question->power),
                             question->shot_turn};
    const OlTrail *trail = &mind->players[question->target].trail;
    if (!mind->world.contacts[question->target].alive ||
        mind->world.turn - ripple.turn > DRILL_LIFETIME) {
        drill->live = false;
        return;
    }
    // A bot's width more, so that a real bullet's hit is reported while its drill still lives.
    OlVec position = ol_trail_at(trail, trail->last)->body.position;
    const double passed = ol_distance(ripple.origin, position) + OL_BOT_RADIUS;
    if (ol_ripple_radius(ripple, trail->last) < passed ||
        !ol_ripple_meeting(ripple, trail, &position)) {
        return;
    }
    const double angle = ol_bearing(ripple.origin, position);
    OlExperience *experience = ol_experience(mind, question);
    float truth[OL_BINS];
    float gradient[OL_OUTPUTS];
    if (ol_fit(forecast->fan, forecast->odds, angle, 0, truth) > 0) {
        ol_output_gradient(&forecast->evidence, forecast->odds, truth, 1, 1, gradient);
        ol_forecast_learn(forecast, mind->kernels, gradient, mind->tuning.gun_rate, experience);
    }
    ol_marks_add(&experience->visits, forecast, angle);
    drill->live = false;
}

static void start_drills(OlMind *mind, bool imagined) {
    const OlBody body = mind->world.self.body;
    const OlVec muzzle = ol_project(body.position, body.heading, body.speed);
    int targets[OL_GUN_TARGETS];
    int count = ol_nearest_enemies(mind, targets, OL_GUN_TARGETS);
    for (int i = 0; i < OL_MAX_DRILLS && count > 0; i++) {
        if (!mind->drills[i].live) {
            OlQuestion question =
                ol_gun_question(mind, targets[--count], muzzle, mind->drill_power);
            question.imagined = imagined;
            ol_forecast(mind, question, &mind->drills[i].forecast);
            mind->drills[i].live = true;
        }
    }
    mind->drill_turn = mind->world.turn;
}

void ol_drills_update(OlMind *mind) {
    for (int i = 0; i < OL_MAX_DRILLS; i++) {
        if (mind->drills[i].live) {
            review(mind, &mind->drills[i]);
        }
    }
    const int wait = ol_turns_to_cool(&mind->world.rules, mind->world.self.gun_heat);
    const bool due = mind->world.turn - mind->drill_turn >= DRILL_SPACING;
    if (wait == 1 || (due && (wait == 0 || wait > DRILL_MARGIN))) {
        start_drills(mind, wait > 1);
    }
}

void ol_drills_note_hit(OlMind *mind, const OlShot *shot, int target) {
    for (int i = 0; i < OL_MAX_DRILLS; i++) {
        const OlForecast *forecast = &mind->drills[i].forecast;
        const int late = shot->ripple.turn - forecast->question.shot_turn;
        if (mind->drills[i].live && forecast->question.target == target && late >= 0 &&
            late <= DRILL_MARGIN) {
            ol_marks_add(&mind->players[target].as_target.hits, forecast,
                         ol_angle(shot->direction));
            return;
        }
    }
}
