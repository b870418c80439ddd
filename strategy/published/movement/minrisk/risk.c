// risk = (the enemies' threat + crowding + range) x (1 + place + travel + trail + bullets)
//
// The second factor is a multiplier so that its terms keep their say whether the enemies are many
// and near, or one and far.
#include "strategy/published/movement/minrisk/risk.h"

#include "strategy/published/movement/drive.h"
#include "strategy/world/predict.h"

static const double UNIT_DISTANCE = 300; // at which a bare enemy's threat is 1
static const double ELBOW_ROOM = 80;     // the reach of crowding, of walls and of our trail
static const double LONG_SHOT = 600;     // at which the range term equals its weight

// The way to a destination, as if driven in a straight line after a late start.
typedef struct Trip {
    OlVec from, to, direction;
    double length;
    double lag; // turns lost against a bot that is already at full speed that way
} Trip;

static double square(double value) { return value * value; }

// 1 at no distance, a quarter at `width`, and soon nothing.
static double bump(double distance_squared, double width) {
    return square(1 / (1 + distance_squared / square(width)));
}

void ol_gather_risk_inputs(OlRiskInputs *inputs, const OlMinriskParams *params,
                           const OlGuessedShots *shots, const OlTurn *turn) {
    const double greatest_odds = 2;
    const OlWorld *world = turn->world;
    inputs->params = params;
    inputs->world = world;
    inputs->shots = shots;
    inputs->target = turn->plan.target;
    inputs->facing = ol_direction(world->self.body.heading);
    inputs->lately =
        ol_trail_at(&shots->own_trail, world->turn - (int)params->trail_turns)->body.position;
    inputs->threat_count = 0;
    for (int slot = 0; slot < world->contact_count; slot++) {
        const OlContact *contact = &world->contacts[slot];
        if (contact->tracked) {
            const double odds =
                ol_min(contact->energy / ol_max(world->self.energy, 1), greatest_odds);
            inputs->threats[inputs->threat_count++] = (OlThreat){
                .position = ol_predict_position(world, contact, 0),
                .weight = contact->teammate ? 0 : 1 + params->energy * (odds - 1),
                .rival_squared = ol_rival_distance_squared(world, contact),
            };
        }
    }
}

static Trip plan_trip(const OlRiskInputs *inputs, OlVec to) {
    const double right_angle_lag = 4; // turns, besides the speed lost
    const OlBody body = inputs->world->self.body;
    Trip trip = {
        .from = body.position, .to = to, .length = ol_max(ol_distance(body.position, to), 1)};
    trip.direction = ol_scale(ol_sub(to, trip.from), 1 / trip.length);
    const double alignment = ol_dot(inputs->facing, trip.direction);
    const double speed = body.speed * alignment;
    const double braking = inputs->world->rules.instant_stop ? 0.125 : 0.6; // lag per unit of speed
    trip.lag = square(OL_MAX_SPEED - ol_max(speed, 0)) / (2 * OL_ACCELERATION * OL_MAX_SPEED) +
               braking * ol_max(-speed, 0) + right_angle_lag * (1 - square(alignment));
    return trip;
}

static OlVec along(const Trip *trip, double distance) {
    return ol_add(trip->from, ol_scale(trip->direction, ol_clamp(distance, 0, trip->length)));
}

// Energy over distance squared; more if we are the enemy's closest bot, and then more again if the
// trip runs along its line of fire.
static double enemy_threat(const OlMinriskParams *params, const OlThreat *threat,
                           const Trip *trip) {
    const OlVec sight = ol_sub(trip->to, threat->position);
    const double distance_squared = ol_max(ol_dot(sight, sight), square(OL_BOT_RADIUS));
    const double targeted = ol_target_chance(distance_squared, threat->rival_squared);
    const OlVec midway = ol_sub(along(trip, trip->length / 2), threat->position);
    const double in_line =
        square(ol_dot(midway, trip->direction)) / ol_max(ol_dot(midway, midway), 1);
    return threat->weight * square(UNIT_DISTANCE) / distance_squared *
           (1 + params->closest * targeted) * (1 + params->lateral * in_line * targeted);
}

// How near the trip comes to any bot, once under way. Its start is the same for every destination.
static double crowding(const OlRiskInputs *inputs, const Trip *trip) {
    double nearest = INFINITY;
    for (int i = 0; i < inputs->threat_count; i++) {
        const OlVec bot = inputs->threats[i].position;
        const double abreast = ol_dot(ol_sub(bot, trip->from), trip->direction);
        nearest =
            ol_min(nearest, ol_distance_squared(bot, along(trip, ol_max(abreast, OL_BOT_RADIUS))));
    }
    return square(square(2 * ELBOW_ROOM) / ol_max(nearest, 1));
}

// The centre is in everyone's sights; a wall takes away half of the ways to dodge.
static double exposure(const OlRiskInputs *inputs, OlVec point) {
    const OlRules *rules = &inputs->world->rules;
    const OlVec off_centre = {2 * point.x / rules->width - 1, 2 * point.y / rules->height - 1};
    const double crowd = 1 - 1 / ol_max(inputs->world->enemy_count, 1);
    const double walls = bump(square(ol_min(point.x, rules->width - point.x)), ELBOW_ROOM) +
                         bump(square(ol_min(point.y, rules->height - point.y)), ELBOW_ROOM);
    return inputs->params->centre * crowd * (1 - ol_dot(off_centre, off_centre) / 2) +
           inputs->params->wall * walls;
}

// Finds where on the trip the shot's range overtakes us, and how near its two guesses pass there.
static double shot_risk(const OlRiskInputs *inputs, const OlGuessedShot *shot, const Trip *trip) {
    const double soon = 15; // turns; a later bullet leaves time to think again
    const OlMinriskParams *params = inputs->params;
    const double flown = ol_wave_radius(shot->wave, inputs->world->turn + 1);
    OlVec sight = ol_sub(trip->from, shot->wave.origin);
    double turns = 0;
    for (int refinement = 0; refinement < 2; refinement++) {
        turns = ol_max(ol_length(sight) - flown, 0) / shot->wave.speed;
        sight = ol_sub(along(trip, OL_MAX_SPEED * (turns - trip->lag)), shot->wave.origin);
    }
    const double near_miss =
        params->direct_shots * bump(square(ol_cross(shot->direct, sight)), params->shot_width) +
        params->leading_shots * bump(square(ol_cross(shot->leading, sight)), params->shot_width);
    return near_miss * shot->chance * ol_bullet_damage(shot->power) / ol_bullet_damage(2) * soon /
           (soon + turns);
}

double ol_risk(const OlRiskInputs *inputs, OlVec destination) {
    const double long_lag = 10;      // turns, at which the travel term equals its weight
    const double empty_field = 0.01; // leaves the multiplier something to act on
    const OlMinriskParams *params = inputs->params;
    const Trip trip = plan_trip(inputs, destination);

    double threat = empty_field + params->crowding * crowding(inputs, &trip);
    for (int i = 0; i < inputs->threat_count; i++) {
        threat += enemy_threat(params, &inputs->threats[i], &trip);
    }
    if (inputs->target) {
        threat += params->range * ol_distance_squared(destination, ol_seen_at(inputs->target)) /
                  square(LONG_SHOT);
    }

    double multiplier =
        1 + exposure(inputs, destination) + params->travel * trip.lag / long_lag +
        params->trail * bump(ol_distance_squared(destination, inputs->lately), ELBOW_ROOM);
    for (int i = 0; i < inputs->shots->count; i++) {
        multiplier += shot_risk(inputs, &inputs->shots->items[i], &trip);
    }
    return threat * multiplier;
}
