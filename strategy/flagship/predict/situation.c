#include "strategy/flagship/predict/situation.h"

#include "strategy/flagship/kernels/floats.h"
#include "strategy/world/sides.h"
#include "strategy/world/walls.h"

enum { LATELY_TURNS = 10, BETWEEN_TURNS = 19, EARLIER_TURNS = 30, LONG_AGO_TURNS = 55 };

typedef enum Key {
    SPEED,
    ACCELERATION,
    TURN_RATE,
    SINCE_REVERSAL,
    SINCE_SLOWING,
    ROOM_AHEAD,
    ROOM_BEHIND,
    ROOM_TOWARD_OPPONENT,
    ROOM_AWAY,
    OPPONENT_DISTANCE,
    OPPONENT_AHEAD,
    LATELY_FORWARD,
    EARLIER_FORWARD,
    EARLIER_SIDEWAYS,
    LAST_LEG,
    FEW_OPPONENTS,
    LATELY_SIDEWAYS,
    BETWEEN_FORWARD,
    LONG_AGO_FORWARD,
    LONG_AGO_SIDEWAYS,
    GEAR,
    ALONG_AXIS,
} Key;

// The weights were fitted together, by gradient ascent on the likelihood that the neighbours of
// both metrics gave to where the manifest's bots went in the next 10 to 35 turns.
static const struct {
    float usual; // the size that counts as one half; 0 for one that is in range already
    float weights[OL_METRICS]; // how much the key matters
} SCALES[OL_SITUATION_KEYS] = {
    [SPEED] = {0, {1.4F, 2.6F}},
    [ACCELERATION] = {0, {0.6F, 0.4F}},
    [TURN_RATE] = {0, {0.8F, 1.2F}},
    [SINCE_REVERSAL] = {20, {0, 1.4F}},
    [SINCE_SLOWING] = {15, {1.2F, 3.2F}},
    [ROOM_AHEAD] = {150, {7.8F, 2.4F}},
    [ROOM_BEHIND] = {150, {2.7F, 0.3F}},
    [ROOM_TOWARD_OPPONENT] = {150, {2, 0.8F}},
    [ROOM_AWAY] = {150, {2, 0.7F}},
    [OPPONENT_DISTANCE] = {300, {2.2F, 2.1F}},
    [OPPONENT_AHEAD] = {0, {0.5F, 0.3F}},
    [LATELY_FORWARD] = {0, {0.3F, 2}},
    [EARLIER_FORWARD] = {0, {0, 0.9F}},
    [EARLIER_SIDEWAYS] = {0, {0.1F, 0.8F}},
    [LAST_LEG] = {20, {0.2F, 0.8F}},
    [FEW_OPPONENTS] = {0, {1.4F, 0.4F}},
    [LATELY_SIDEWAYS] = {0, {1.2F, 2.4F}},
    [BETWEEN_FORWARD] = {0, {0, 0.9F}},
    [LONG_AGO_FORWARD] = {0, {0, 0.7F}},
    [LONG_AGO_SIDEWAYS] = {0, {0.5F, 0.7F}},
    [GEAR] = {0, {0.1F, 0.1F}},
    [ALONG_AXIS] = {0, {0.6F, 0.4F}},
};

float ol_key_weight(OlMetric metric, int key) { return SCALES[key].weights[metric]; }

OlVec ol_nearest_opponent(const OlTracks *tracks, int bot, int turn) {
    const OlVec here = ol_position_of(tracks, bot, turn);
    OlVec nearest = ol_arena_centre(&tracks->world->rules);
    double least = INFINITY;
    for (int i = 0; i < tracks->present_count; i++) {
        const OlVec there = ol_trail_at(&tracks->trails[tracks->present[i]], turn)->body.position;
        if (ol_are_rivals(tracks, tracks->present[i], bot) &&
            ol_distance_squared(here, there) < least) {
            least = ol_distance_squared(here, there);
            nearest = there;
        }
    }
    return nearest;
}

// The way that it has come in so many turns, as a share of what full speed gives.
static OlVec travelled(OlFrame frame, const OlTrail *trail, int turn, int turns) {
    const OlVec then = ol_into_frame(frame, ol_trail_at(trail, turn - turns)->body.position);
    return (OlVec){-then.x / (turns * OL_MAX_SPEED), -then.y / (turns * OL_MAX_SPEED)};
}

OlSituation ol_situation(const OlTracks *tracks, int bot, int turn) {
    const OlRules *rules = &tracks->world->rules;
    const OlTrail *trail = &tracks->trails[bot];
    const OlTrailPoint *point = ol_trail_at(trail, turn);
    const OlVec here = point->body.position;
    const OlVec forward = ol_travel_direction(point);
    const OlVec to_opponent = ol_sub(ol_nearest_opponent(tracks, bot, turn), here);
    const OlFrame frame = {here, forward, ol_cross(forward, to_opponent) < 0 ? -1 : 1};
    const OlVec plus_side = {-forward.y * frame.side, forward.x * frame.side};
    const OlVec lately = travelled(frame, trail, turn, LATELY_TURNS);
    const OlVec long_ago = travelled(frame, trail, turn, LONG_AGO_TURNS);
    const OlVec earlier = travelled(frame, trail, turn, EARLIER_TURNS);
    const double sharpest_turn = ol_turn_limit_in_degrees(0) * OL_DEGREE;
    const double measures[OL_SITUATION_KEYS] = {
        [SPEED] = fabs(point->body.speed) / OL_MAX_SPEED,
        [ACCELERATION] = ol_clamp(point->acceleration, -OL_BRAKING, OL_ACCELERATION),
        [TURN_RATE] = ol_clamp(frame.side * point->turn_rate / sharpest_turn, -1, 1),
        [SINCE_REVERSAL] = point->since_reversal,
        [SINCE_SLOWING] = point->since_slowing,
        [ROOM_AHEAD] = ol_room_ahead(rules, here, forward),
        [ROOM_BEHIND] = ol_room_ahead(rules, here, ol_scale(forward, -1)),
        [ROOM_TOWARD_OPPONENT] = ol_room_ahead(rules, here, plus_side),
        [ROOM_AWAY] = ol_room_ahead(rules, here, ol_scale(plus_side, -1)),
        [OPPONENT_DISTANCE] = ol_length(to_opponent),
        [OPPONENT_AHEAD] = ol_dot(forward, to_opponent) / (ol_length(to_opponent) + 1),
        [LATELY_FORWARD] = lately.x,
        [EARLIER_FORWARD] = earlier.x,
        [EARLIER_SIDEWAYS] = earlier.y,
        [LAST_LEG] = point->last_leg,
        [FEW_OPPONENTS] = 1 / ol_max(tracks->world->enemy_count, 1),
        [LATELY_SIDEWAYS] = lately.y,
        [BETWEEN_FORWARD] = travelled(frame, trail, turn, BETWEEN_TURNS).x,
        [LONG_AGO_FORWARD] = long_ago.x,
        [LONG_AGO_SIDEWAYS] = long_ago.y,
        [GEAR] = point->gear,
        [ALONG_AXIS] = ol_along_axis(forward),
    };
    OlSituation situation = {.frame = frame};
    for (int key = 0; key < OL_SITUATION_KEYS; key++) {
        const float measure = (float)measures[key];
        situation.key[key] = SCALES[key].usual > 0 ? ol_squashf(measure, SCALES[key].usual)
                                                   : ol_clampf(measure, -2, 1);
    }
    return situation;
}
