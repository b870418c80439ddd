#include "strategy/flagship/predict/situation.h"

#include "strategy/flagship/kernels/floats.h"
#include "strategy/world/walls.h"

enum { LATELY_TURNS = 10, EARLIER_TURNS = 30 };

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
} Key;

static const struct {
    float weight; // how much the key matters
    float usual;  // the size that counts as one half; 0 for a measure that is about 0 to 1 already
} SCALES[OL_SITUATION_KEYS] = {
    [SPEED] = {2.0F, 0},           [ACCELERATION] = {0.6F, 0},
    [TURN_RATE] = {1.5F, 0},       [SINCE_REVERSAL] = {2.0F, 20},
    [SINCE_SLOWING] = {1.5F, 15},  [ROOM_AHEAD] = {4.0F, 150},
    [ROOM_BEHIND] = {2.0F, 150},   [ROOM_TOWARD_OPPONENT] = {1.0F, 150},
    [ROOM_AWAY] = {2.0F, 150},     [OPPONENT_DISTANCE] = {3.0F, 300},
    [OPPONENT_AHEAD] = {1.5F, 0},  [LATELY_FORWARD] = {1.0F, 0},
    [EARLIER_FORWARD] = {1.0F, 0}, [EARLIER_SIDEWAYS] = {1.5F, 0},
    [LAST_LEG] = {1.0F, 20},       [FEW_OPPONENTS] = {2.0F, 0},
};

// The arena's centre stands in when there is no one.
static OlVec nearest_opponent(const OlTracks *tracks, int bot, int turn) {
    const OlVec here = ol_position_of(tracks, bot, turn);
    OlVec nearest = ol_arena_centre(&tracks->world->rules);
    double least = INFINITY;
    for (int i = 0; i < tracks->present_count; i++) {
        const OlVec there = ol_trail_at(&tracks->trails[tracks->present[i]], turn)->body.position;
        if (tracks->present[i] != bot && ol_distance_squared(here, there) < least) {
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
    const OlVec to_opponent = ol_sub(nearest_opponent(tracks, bot, turn), here);
    const OlFrame frame = {here, forward, ol_cross(forward, to_opponent) < 0 ? -1 : 1};
    const OlVec plus_side = {-forward.y * frame.side, forward.x * frame.side};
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
        [LATELY_FORWARD] = travelled(frame, trail, turn, LATELY_TURNS).x,
        [EARLIER_FORWARD] = earlier.x,
        [EARLIER_SIDEWAYS] = earlier.y,
        [LAST_LEG] = point->last_leg,
        [FEW_OPPONENTS] = 1 / ol_max(tracks->world->enemy_count, 1),
    };
    OlSituation situation = {.frame = frame};
    for (int key = 0; key < OL_SITUATION_KEYS; key++) {
        const float measure = (float)measures[key];
        situation.key[key] =
            SCALES[key].weight *
            (SCALES[key].usual > 0 ? ol_squashf(measure, SCALES[key].usual) : measure);
    }
    return situation;
}
