#include "strategy/flagship/predict/features.h"

#include "strategy/world/sides.h"
#include "strategy/world/walls.h"

#include <assert.h>

#define ESCAPE_ALLOWANCE 1.1 // a bot that closes in as it runs gets beyond the textbook angle
#define WIDEST_SPAN 2.5      // radians
#define NO_ONE_NEAR 2000.0   // stands for the distance to a bot that does not exist
#define STANDING_SPEED 0.1

// Every input is brought to about -1.5 to 1.5, and training finds its weight.
#define SPREAD 1.5
#define GUESS_FACTOR_SCALE 2
#define MEAN_GUESS_FACTOR_SCALE 3 // a mean stays nearer to 0
#define SCORE_SCALE 2
#define KEY_SCALE 2
#define PRIOR_SHOTS 10.0 // that an enemy starts with, at the usual hit rate

// The usual size of each quantity, which becomes the middle of its input's range.
static const struct {
    double distance, flight_turns, light_power, power, scan_age, doubt_turns, span;
    double turn_rate, leg_turns, slowing_turns, room;
    double spacing, nearer_bots, other_bots;
    double energy, hit_age, logged_paths, logged_hits, round_turns;
    double power_difference, distance_ratio;
    double shot_age, wait_turns, hit_rate;
} USUAL = {
    .distance = 400,
    .flight_turns = 12,
    .light_power = 0.5,
    .power = 1.5,
    .scan_age = 3,
    .doubt_turns = 2,
    .span = 0.8,
    .turn_rate = 4 * OL_DEGREE,
    .leg_turns = 20,
    .slowing_turns = 10,
    .room = 120,
    .spacing = 300,
    .nearer_bots = 1,
    .other_bots = 3,
    .energy = 25,
    .hit_age = 40,
    .logged_paths = 800,
    .logged_hits = 20,
    .round_turns = 300,
    .power_difference = 0.1,
    .distance_ratio = 0.2,
    .shot_age = 10,
    .wait_turns = 4,
    .hit_rate = 0.2,
};

// The spans over which the target's displacement is an input, and how far it usually gets.
static const struct {
    int turns;
    double distance;
} DISPLACEMENTS[] = {{4, 24}, {10, 50}, {20, 80}, {45, 130}},
  MORE_DISPLACEMENTS[] = {{2, 12}, {7, 38}, {14, 64}, {30, 105}, {70, 170}};

// The target as the shooter sees it, mirrored so that it circles toward `across`.
typedef struct View {
    const OlTracks *tracks;
    const OlQuestion *question;
    const OlTrail *trail;
    const OlTrailPoint *point;
    OlVec position;
    OlVec travel, away, across; // unit vectors: where it drives, the line of fire, and across that
    double distance;
    double flight; // of the bullet, in turns
    double side;   // 1 if it circles counter-clockwise, else -1
    float *inputs;
    int count; // of those written
} View;

static void put(View *view, double value) {
    if (view->count < OL_INPUTS) {
        view->inputs[view->count] = (float)ol_clamp(value, -OL_LARGEST_INPUT, OL_LARGEST_INPUT);
    }
    view->count++;
}

// Maps 0 to -SPREAD, `usual` to 0, and large values toward SPREAD.
static void put_size(View *view, double value, double usual) {
    put(view, 2 * SPREAD * value / (value + usual) - SPREAD);
}

// For a value from 0 to 1.
static void put_share(View *view, float share) {
    put(view, (float)(2 * SPREAD) * share - (float)SPREAD);
}

// Two inputs: its parts across and along the line of fire, in multiples of `unit`.
static void put_vector(View *view, OlVec vector, double unit) {
    put(view, ol_dot(vector, view->across) / unit);
    put(view, ol_dot(vector, view->away) / unit);
}

static View view_of(const OlTracks *tracks, const OlQuestion *question) {
    View view = {.tracks = tracks, .question = question};
    view.trail = &tracks->trails[question->target];
    view.point = ol_trail_at(view.trail, question->known_turn);
    view.position = view.point->body.position;
    view.travel = ol_travel_direction(view.point);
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
    return ol_room_ahead(&view->tracks->world->rules, view->position, ol_scale(direction, sign));
}

static OlVec moved_in(const View *view, int turns) {
    const OlTrailPoint *then = ol_trail_at(view->trail, view->question->known_turn - turns);
    return ol_sub(view->position, then->body.position);
}

// What tells whether a logged angle bears on this shot: each measure, times how much it matters.
static void write_angle_key(const View *view, float key[OL_ANGLE_KEYS]) {
    const double advancing_weight = 0.5, displacement_weight = 0.4;
    const float acceleration_weight = 0.25F, flight_weight = 1.5F, room_weight = 1.2F;
    const float slowing_weight = 0.6F;
    const float usual_flight = 30, usual_room = 150, usual_slowing = 15;
    const int displacement_turns = 10;

    const double speed = fabs(view->point->body.speed) / OL_MAX_SPEED;
    key[0] = (float)(speed * ol_dot(view->travel, view->across));
    key[1] = (float)(advancing_weight * speed * ol_dot(view->travel, view->away));
    key[2] = acceleration_weight * ol_clampf(view->point->acceleration, -1, 1);
    key[3] = flight_weight * ol_squashf((float)view->flight, usual_flight);
    key[4] = room_weight * ol_squashf((float)room(view, view->travel, 1), usual_room);
    key[5] = slowing_weight * ol_squashf(view->point->since_slowing, usual_slowing);
    key[6] =
        (float)(displacement_weight * ol_dot(moved_in(view, displacement_turns), view->across) /
                (displacement_turns * OL_MAX_SPEED));
}

void ol_frame_forecast(const OlTracks *tracks, OlForecast *forecast) {
    const View view = view_of(tracks, &forecast->question);
    forecast->fan = fan_of(&view);
    forecast->distance = (float)view.distance;
    write_angle_key(&view, forecast->angle_key);
}

static void put_shot(View *view, OlFan fan) {
    const OlQuestion *question = view->question;
    put_size(view, view->distance, USUAL.distance);
    put_size(view, view->flight, USUAL.flight_turns);
    put(view, question->power - USUAL.power);
    put_size(view, question->power, USUAL.light_power);
    put_size(view, question->shot_turn - question->known_turn, USUAL.scan_age);
    put_size(view, question->doubt, USUAL.doubt_turns);
    put(view, 2 * SPREAD * (fabs(fan.span) - USUAL.span));
    put(view, question->is_virtual);
    put(view, question->target == OL_US);
}

static void put_motion(View *view) {
    const OlTrailPoint *point = view->point;
    const double speed = fabs(point->body.speed);
    const double half_speed = OL_MAX_SPEED / 2;
    put_vector(view, ol_scale(view->travel, speed), half_speed);
    put_vector(view, view->travel, 1);
    put(view, speed / half_speed - 1);
    put(view, speed < STANDING_SPEED);
    put(view, ol_clamp(point->acceleration, -OL_BRAKING, OL_BRAKING));
    put(view, view->side * point->turn_rate / USUAL.turn_rate);
    for (size_t i = 0; i < sizeof DISPLACEMENTS / sizeof *DISPLACEMENTS; i++) {
        put_vector(view, moved_in(view, DISPLACEMENTS[i].turns), DISPLACEMENTS[i].distance);
    }
    put_size(view, point->since_reversal, USUAL.leg_turns);
    put_size(view, point->since_slowing, USUAL.slowing_turns);
    put_size(view, point->last_leg, USUAL.leg_turns);
}

static void put_walls(View *view) {
    const OlRules *rules = &view->tracks->world->rules;
    const double reach = OL_MAX_SPEED * view->flight;
    const double third_of_a_side = (rules->width + rules->height) / 6;
    put_size(view, room(view, view->travel, 1), USUAL.room);
    put_size(view, room(view, view->travel, -1), USUAL.room);
    put_size(view, room(view, view->across, 1), reach);
    put_size(view, room(view, view->across, -1), reach);
    put_size(view, room(view, view->away, 1), USUAL.room);
    put_vector(view, ol_sub(ol_arena_centre(rules), view->position), third_of_a_side);
}

// The bots other than the shooter and the target.
static void put_crowd(View *view) {
    const OlTracks *tracks = view->tracks;
    const OlQuestion *question = view->question;
    double to_target = NO_ONE_NEAR;
    double to_shooter = NO_ONE_NEAR;
    OlVec toward_nearest = {0, 0};
    OlVec push = {0, 0}; // on the target, as in anti-gravity movement
    int nearer = 0;
    double least_energy = OL_START_ENERGY;
    for (int i = 0; i < tracks->present_count; i++) {
        const int other = tracks->present[i];
        if (other == question->target || other == question->shooter) {
            continue;
        }
        const OlVec there =
            ol_trail_at(&tracks->trails[other], question->known_turn)->body.position;
        const OlVec offset = ol_sub(there, view->position);
        const double distance = ol_length(offset) + OL_BOT_RADIUS;
        const double from_shooter = ol_distance(there, question->origin);
        if (distance < to_target) {
            to_target = distance;
            toward_nearest = ol_scale(offset, 1 / distance);
        }
        push = ol_sub(push, ol_scale(offset, 1 / (distance * distance * distance)));
        if (ol_are_rivals(tracks, other, question->shooter)) {
            to_shooter = ol_min(to_shooter, from_shooter);
            nearer += from_shooter < view->distance;
            least_energy = ol_min(least_energy, ol_energy_of(tracks, other));
        }
    }
    const double usual_push = 1 / (USUAL.spacing * USUAL.spacing);
    put_vector(view, toward_nearest, 1);
    put_vector(view, push, (ol_length(push) + usual_push) / 2);
    put_size(view, to_target, view->distance);
    put_size(view, to_shooter * to_shooter, view->distance * view->distance);
    put_size(view, nearer, USUAL.nearer_bots);
    put_size(view, tracks->present_count - 2, USUAL.other_bots);
    put(view, tracks->present_count == 2);
    put_size(view, ol_energy_of(tracks, question->target), least_energy + 1);
}

// 2 for a hit just now, falling to 0; and 0 if `bot` is not the target.
static void put_recent_hit(View *view, int bot, int turn) {
    const bool concerned = bot == view->question->target && turn;
    put(view,
        concerned ? 2 * USUAL.hit_age / (USUAL.hit_age + view->tracks->world->turn - turn) : 0);
}

static void put_history(View *view, const OlFeatureSources *sources) {
    const OlQuestion *question = view->question;
    const OlExperience *experience = sources->experience;
    const OlHitRecord *shooter = &sources->hits->bots[question->shooter];
    put_size(view, ol_energy_of(view->tracks, question->target), USUAL.energy);
    put_size(view, ol_energy_of(view->tracks, question->shooter), USUAL.energy);
    put_recent_hit(view, shooter->victim, shooter->victim_turn);
    put_recent_hit(view, shooter->attacker, shooter->attacker_turn);
    put_size(view, sources->logged_paths, USUAL.logged_paths);
    put_size(view, experience->hits.count, USUAL.logged_hits);
    // The walls suggest no angle, so they have no score. Later predictors' are in put_more_history.
    for (int predictor = 0; predictor < OL_PREDICTOR_WALLS; predictor++) {
        put(view, SCORE_SCALE * experience->hits.predictor_scores[predictor]);
        put(view, SCORE_SCALE * experience->visits.predictor_scores[predictor]);
    }
}

static void put_predictions(View *view, OlPredictions predictions) {
    put(view, GUESS_FACTOR_SCALE * predictions.circular);
    put(view, GUESS_FACTOR_SCALE * predictions.linear);
    put(view, GUESS_FACTOR_SCALE * predictions.averaged);
    put(view, MEAN_GUESS_FACTOR_SCALE * predictions.played[OL_BY_SURROUNDINGS].guess_factor);
    put_share(view, predictions.played[OL_BY_SURROUNDINGS].distance);
    put_share(view, predictions.hit_support);
}

static void put_more_motion(View *view) {
    enum { TURNING_TURNS = 8 };
    const OlBody then = ol_trail_at(view->trail, view->question->known_turn - TURNING_TURNS)->body;
    for (size_t i = 0; i < sizeof MORE_DISPLACEMENTS / sizeof *MORE_DISPLACEMENTS; i++) {
        put_vector(view, moved_in(view, MORE_DISPLACEMENTS[i].turns),
                   MORE_DISPLACEMENTS[i].distance);
    }
    put(view, view->side * ol_wrap(view->point->body.heading - then.heading) / TURNING_TURNS /
                  USUAL.turn_rate);
    put(view, view->point->gear);
    put_share(view, (float)ol_along_axis(view->travel));
}

// The shooter's motion hints at whom it aims at: bots tend to drive side-on to their target.
static void put_shooter(View *view) {
    const OlTrail *trail = &view->tracks->trails[view->question->shooter];
    const int turn = view->question->known_turn;
    const OlTrailPoint *point = ol_trail_at(trail, turn);
    const OlVec then = ol_trail_at(trail, turn - DISPLACEMENTS[1].turns)->body.position;
    put_share(view, (float)fabs(ol_dot(ol_travel_direction(point), view->away)));
    put(view, ol_dot(ol_velocity(point->body), view->away) / (OL_MAX_SPEED / 2));
    put_vector(view, ol_sub(point->body.position, then), DISPLACEMENTS[1].distance);
}

// Most guns choose power by distance, so the power tells how far off the target is. This is the
// share of the earlier hits of this power that were at this distance; one half if there are none.
static void put_power_match(View *view, const OlAngleLog *hits) {
    enum { LATEST = 48 };
    double matching = 0.5, total = 1;
    for (int back = 1; back <= LATEST && back <= hits->count; back++) {
        const struct OlLoggedAngle *hit = &hits->ring[(hits->count - back) % OL_LOGGED_ANGLES];
        const double power = (hit->power - view->question->power) / USUAL.power_difference;
        const double distance = (hit->distance / view->distance - 1) / USUAL.distance_ratio;
        total += 1 / (1 + power * power);
        matching += 1 / (1 + power * power) / (1 + distance * distance);
    }
    put_share(view, (float)(matching / total));
}

static void put_more_history(View *view, const OlFeatureSources *sources) {
    const int turn = view->tracks->world->turn;
    const OlPredictions *predictions = &sources->predictions;
    const int hit_turn = sources->hits->bots[view->question->target].attacker_turn;
    put_size(view, turn, USUAL.round_turns);
    put_size(view, turn - hit_turn, USUAL.hit_age);
    put_power_match(view, &sources->experience->hits);
    for (int predictor = OL_PREDICTOR_WALLS + 1; predictor < OL_PREDICTOR_JUST_SEEN; predictor++) {
        put(view, SCORE_SCALE * sources->experience->hits.predictor_scores[predictor]);
        put(view, SCORE_SCALE * sources->experience->visits.predictor_scores[predictor]);
    }
    put(view, GUESS_FACTOR_SCALE * predictions->ahead);
    put(view, GUESS_FACTOR_SCALE * predictions->back);
    put(view, GUESS_FACTOR_SCALE * predictions->played[OL_BY_PATTERN].guess_factor);
    put_share(view, predictions->played[OL_BY_PATTERN].distance);
}

static void put_summary(View *view, const OlSummary *summary) {
    assert(view->count == OL_SUMMARY_INPUT);
    for (int span = 0; span < OL_SPANS; span++) {
        for (int trait = 0; trait < OL_TRAITS; trait++) {
            put(view, summary->means[span][trait]);
        }
    }
}

// Of the target if we shoot, else of the shooter.
static void put_habits(View *view, const OlFeatureSources *sources) {
    const OlQuestion *question = view->question;
    const OlHabits *habits =
        &sources->habits[question->shooter == OL_US ? question->target : question->shooter];
    assert(view->count == OL_HABITS_INPUT);
    ol_write_habits(habits, view->inputs + view->count);
    view->count += OL_HABITS;
    const double hits = sources->experience->hits.count + USUAL.hit_rate * PRIOR_SHOTS;
    put_size(view, hits / (sources->habits[question->shooter].shots + PRIOR_SHOTS), USUAL.hit_rate);
    for (int predictor = OL_PREDICTOR_JUST_SEEN; predictor < OL_PREDICTORS; predictor++) {
        put(view, SCORE_SCALE * sources->experience->hits.predictor_scores[predictor]);
        put(view, SCORE_SCALE * sources->experience->visits.predictor_scores[predictor]);
    }
}

// Two inputs: the age of that bot's latest shot, and how far it has yet to fly to the target.
static void put_latest_shot(View *view, const OlHabits *habits, int bot) {
    const int turn = view->question->known_turn;
    const double age = ol_max(turn - habits[bot].shot_turn, 0);
    const double distance = ol_distance(ol_position_of(view->tracks, bot, turn), view->position);
    const double to_go = distance / ol_bullet_speed(habits[bot].shot_power) - age;
    put_size(view, age, USUAL.shot_age);
    put(view, ol_clamp(to_go / USUAL.shot_age, -1, 2));
}

// Bots dodge when they are shot at, and a gun that fires late has had to swing to a new target.
static void put_gunfire(View *view, const OlHabits *habits) {
    const OlTracks *tracks = view->tracks;
    const OlQuestion *question = view->question;
    const OlHabits *shooter = &habits[question->shooter];
    int nearest = question->shooter;
    double least = INFINITY;
    for (int i = 0; i < tracks->present_count; i++) {
        const int other = tracks->present[i];
        const double distance = ol_distance_squared(
            view->position,
            ol_trail_at(&tracks->trails[other], question->known_turn)->body.position);
        if (ol_are_rivals(tracks, other, question->target) && distance < least) {
            least = distance;
            nearest = other;
        }
    }
    put_latest_shot(view, habits, question->shooter);
    put_latest_shot(view, habits, nearest);
    put(view, nearest == question->shooter);
    put_size(view, ol_max(question->known_turn - habits[question->target].shot_turn, 0),
             USUAL.shot_age);
    put_size(view, ol_turns_ready(shooter, &tracks->world->rules, question->shot_turn),
             USUAL.wait_turns);
    // Most guns fire no harder than it takes to kill their target.
    const double energy = ol_energy_of(tracks, question->target);
    const bool theirs = question->shooter != OL_US;
    const double off = ol_min(fabs(question->power - ol_killing_power(energy)),
                              fabs(question->power - energy / 4));
    put(view, theirs * (question->power - shooter->shot_power));
    put_size(view, theirs * off, USUAL.power_difference);
}

// A new feature goes last, so that the weights in use still fit the others.
int ol_write_features(const OlFeatureSources *sources, OlForecast *forecast) {
    View view = view_of(sources->tracks, &forecast->question);
    view.inputs = forecast->features.inputs;
    memset(view.inputs, 0, sizeof forecast->features.inputs);
    forecast->features.outcomes = sources->experience->summary.outcomes;
    put_shot(&view, forecast->fan);
    put_motion(&view);
    put_walls(&view);
    put_crowd(&view);
    put_history(&view, sources);
    put_predictions(&view, sources->predictions);
    put_more_motion(&view);
    put_shooter(&view);
    put_more_history(&view, sources);
    put_summary(&view, &sources->experience->summary);
    put_habits(&view, sources);
    put_gunfire(&view, sources->habits);
    return view.count;
}

void ol_describe_outcome(const OlForecast *forecast, double angle,
                         float outcome[OL_OUTCOME_INPUTS]) {
    // Of the forecast's inputs: the power, whether we were the target, how the nearest other bot's
    // distance from the shooter compares, the size of the crowd, and the target's energy.
    static const int COPIED[] = {2, 8, 40, 42, 44};
    enum { COPIES = sizeof COPIED / sizeof *COPIED };
    _Static_assert(2 + OL_PREDICTORS + OL_ANGLE_KEYS + COPIES == OL_OUTCOME_INPUTS,
                   "all are written");

    const float bin = ol_clampf(ol_fan_bin(forecast->fan, angle), 0, OL_BINS - 0.5F);
    *outcome++ = 1;
    *outcome++ = GUESS_FACTOR_SCALE * (2 * bin / OL_BINS - 1);
    for (int predictor = 0; predictor < OL_PREDICTORS; predictor++) {
        *outcome++ = forecast->features.predictors[predictor][(int)bin];
    }
    for (int key = 0; key < OL_ANGLE_KEYS; key++) {
        *outcome++ = KEY_SCALE * forecast->angle_key[key];
    }
    for (int i = 0; i < COPIES; i++) {
        *outcome++ = forecast->features.inputs[COPIED[i]];
    }
}
