// The numbers in this file only bring each input to about -1 to 1; training finds its weight.
#include "strategy/flagship/learning/evidence.h"

#include "strategy/flagship/learning/cues.h"

#define ESCAPE_ALLOWANCE 1.1 // a bot that closes in as it runs gets beyond the textbook angle
#define WIDEST_SPAN 2.5
#define NO_ONE_NEAR 2000.0

// The target as the shooter sees it, mirrored so that it circles toward `across`.
typedef struct View {
    const OlMind *mind;
    const OlQuestion *question;
    const OlTrail *trail;
    const OlFootprint *print;
    OlVec position, travel, away, across;
    double distance, flight, side;
    float *next; // the input to write
} View;

static void put(View *view, double value) { *view->next++ = (float)ol_clamp(value, -4, 4); }

// For a value from 0 up, whose usual size is `usual`.
static void put_size(View *view, double value, double usual) {
    put(view, 3 * value / (value + usual) - 1.5);
}

static void put_vector(View *view, OlVec vector, double unit) {
    put(view, ol_dot(vector, view->across) / unit);
    put(view, ol_dot(vector, view->away) / unit);
}

static View view_of(const OlMind *mind, const OlQuestion *question) {
    View view = {.mind = mind, .question = question};
    view.trail = &mind->players[question->target].trail;
    view.print = ol_trail_at(view.trail, question->known_turn);
    view.position = view.print->body.position;
    view.travel = ol_travel_direction(view.print);
    view.distance = ol_max(ol_distance(question->origin, view.position), OL_BOT_RADIUS);
    view.away = ol_scale(ol_sub(view.position, question->origin), 1 / view.distance);
    view.side = ol_cross(view.away, view.travel) < 0 ? -1 : 1;
    view.across = (OlVec){-view.away.y * view.side, view.away.x * view.side};
    view.flight = view.distance / ol_bullet_speed(question->power);
    return view;
}

static OlFan fan_of(const View *view) {
    const double speed = ol_bullet_speed(view->question->power);
    const double escape =
        ol_angle((OlVec){sqrt(speed * speed - OL_MAX_SPEED * OL_MAX_SPEED), OL_MAX_SPEED});
    const int head_start = view->question->shot_turn - view->question->known_turn;
    const double span =
        ESCAPE_ALLOWANCE * escape + (OL_MAX_SPEED * head_start + OL_BOT_RADIUS) / view->distance;
    return (OlFan){ol_angle(view->away), view->side * ol_min(span, WIDEST_SPAN)};
}

static double room(const View *view, OlVec direction, double sign) {
    return ol_room(&view->mind->world.rules, view->position, ol_scale(direction, sign));
}

static OlVec moved_in(const View *view, int turns) {
    const OlFootprint *then = ol_trail_at(view->trail, view->question->known_turn - turns);
    return ol_sub(view->position, then->body.position);
}

static void describe_for_marks(const View *view, float key[OL_MARK_KEYS]) {
    const double speed = fabs(view->print->body.speed) / OL_MAX_SPEED;
    key[0] = (float)(speed * ol_dot(view->travel, view->across));
    key[1] = (float)(0.5 * speed * ol_dot(view->travel, view->away));
    key[2] = 0.25F * ol_clampf(view->print->acceleration, -1, 1);
    key[3] = 1.5F * ol_squashf((float)view->flight, 30);
    key[4] = 1.2F * ol_squashf((float)room(view, view->travel, 1), 150);
    key[5] = 0.6F * ol_squashf(view->print->since_slowing, 15);
    key[6] = (float)(0.4 * ol_dot(moved_in(view, 10), view->across) / (10 * OL_MAX_SPEED));
}

static void put_shot(View *view, OlFan fan) {
    const OlQuestion *question = view->question;
    put_size(view, view->distance, 400);
    put_size(view, view->flight, 12);
    put(view, question->power - 1.5);
    put_size(view, question->power, 0.5);
    put_size(view, question->shot_turn - question->known_turn, 3);
    put_size(view, question->doubt, 2);
    put(view, 3 * (fabs(fan.span) - 0.8));
    put(view, question->imagined);
    put(view, question->target == OL_US);
}

static void put_motion(View *view) {
    const OlFootprint *print = view->print;
    const double speed = fabs(print->body.speed);
    put_vector(view, ol_scale(view->travel, speed), OL_MAX_SPEED / 2);
    put_vector(view, view->travel, 1);
    put(view, speed / 4 - 1);
    put(view, speed < 0.1);
    put(view, ol_clamp(print->acceleration, -2, 2));
    put(view, view->side * print->turn_rate / (4 * OL_DEGREE));
    put_vector(view, moved_in(view, 4), 24);
    put_vector(view, moved_in(view, 10), 50);
    put_vector(view, moved_in(view, 20), 80);
    put_vector(view, moved_in(view, 45), 130);
    put_size(view, print->since_reversal, 20);
    put_size(view, print->since_slowing, 10);
    put_size(view, print->last_leg, 20);
}

static void put_walls(View *view) {
    const OlRules *rules = &view->mind->world.rules;
    const double reach = OL_MAX_SPEED * view->flight;
    put_size(view, room(view, view->travel, 1), 120);
    put_size(view, room(view, view->travel, -1), 120);
    put_size(view, room(view, view->across, 1), reach);
    put_size(view, room(view, view->across, -1), reach);
    put_size(view, room(view, view->away, 1), 120);
    put_vector(view, ol_sub((OlVec){rules->width / 2, rules->height / 2}, view->position),
               (rules->width + rules->height) / 6);
}

static void put_crowd(View *view) {
    const OlMind *mind = view->mind;
    const OlQuestion *question = view->question;
    double to_target = NO_ONE_NEAR;
    double to_shooter = NO_ONE_NEAR;
    OlVec toward_nearest = {0, 0};
    OlVec push = {0, 0};
    int nearer = 0;
    double least_energy = OL_START_ENERGY;
    for (int i = 0; i < mind->present_count; i++) {
        const int other = mind->present[i];
        if (other == question->target || other == question->shooter) {
            continue;
        }
        const OlVec there =
            ol_trail_at(&mind->players[other].trail, question->known_turn)->body.position;
        const OlVec offset = ol_sub(there, view->position);
        const double distance = ol_length(offset) + OL_BOT_RADIUS;
        const double from_shooter = ol_distance(there, question->origin);
        if (distance < to_target) {
            to_target = distance;
            toward_nearest = ol_scale(offset, 1 / distance);
        }
        push = ol_sub(push, ol_scale(offset, 1 / (distance * distance * distance)));
        to_shooter = ol_min(to_shooter, from_shooter);
        nearer += from_shooter < view->distance;
        least_energy = ol_min(least_energy, ol_player_energy(mind, other));
    }
    const double usual_push = 1 / (300.0 * 300.0);
    put_vector(view, toward_nearest, 1);
    put_vector(view, push, (ol_length(push) + usual_push) / 2);
    put_size(view, to_target, view->distance);
    put_size(view, to_shooter * to_shooter, view->distance * view->distance);
    put_size(view, nearer, 1);
    put_size(view, mind->present_count - 2, 3);
    put(view, mind->present_count == 2);
    put_size(view, ol_player_energy(mind, question->target), least_energy + 1);
}

static double freshness(const OlMind *mind, bool concerned, int turn) {
    const double usual_turns = 40;
    return concerned && turn ? 2 * usual_turns / (usual_turns + mind->world.turn - turn) : 0;
}

static void put_history(View *view, const OlExperience *experience) {
    const OlMind *mind = view->mind;
    const OlQuestion *question = view->question;
    const OlProfile *shooter = &mind->players[question->shooter];
    put_size(view, ol_player_energy(mind, question->target), 25);
    put_size(view, ol_player_energy(mind, question->shooter), 25);
    put(view, freshness(mind, shooter->victim == question->target, shooter->victim_turn));
    put(view, freshness(mind, shooter->attacker == question->target, shooter->attacker_turn));
    put_size(view, mind->players[question->target].habits.count, 800);
    put_size(view, experience->hits.count, 20);
    for (int cue = 0; cue < OL_CUE_WALLS; cue++) {
        put(view, 2 * experience->hits.cue_record[cue]);
        put(view, 2 * experience->visits.cue_record[cue]);
    }
}

static void put_summary(View *view, OlCueSummary summary) {
    put(view, 2 * summary.circular_lead);
    put(view, 2 * summary.linear_lead);
    put(view, 2 * summary.averaged_lead);
    put(view, 3 * summary.replay_lead);
    put(view, 3 * summary.replay_distance - 1.5F);
    put(view, 3 * summary.hit_support - 1.5F);
}

void ol_forecast(OlMind *mind, OlQuestion question, OlForecast *forecast) {
    const OlExperience *experience = ol_experience(mind, &question);
    View view = view_of(mind, &question);
    forecast->question = question;
    forecast->fan = fan_of(&view);
    describe_for_marks(&view, forecast->mark_key);

    memset(forecast->evidence.inputs, 0, sizeof forecast->evidence.inputs);
    view.next = forecast->evidence.inputs;
    put_shot(&view, forecast->fan);
    put_motion(&view);
    put_walls(&view);
    put_crowd(&view);
    put_history(&view, experience);
    put_summary(&view, ol_gather_cues(mind, experience, forecast));

    const OlNetwork *network = question.shooter == OL_US ? &OL_GUN_NETWORK : &OL_AIM_NETWORK;
    ol_forecast_answer(forecast, network, mind->kernels, experience);
}
