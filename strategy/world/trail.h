// A bot's recent path, turn by turn, with the gaps between scans filled in.
#ifndef OUTLAST_WORLD_TRAIL_H
#define OUTLAST_WORLD_TRAIL_H

#include <outlast/physics.h>

enum { OL_TRAIL_TURNS = 256 };

typedef struct OlTrailPoint {
    OlBody body;
    float turn_rate;                     // per turn
    float acceleration;                  // the change of |speed|, per turn
    float gear;                          // 1 if it last drove forward, -1 if in reverse
    float since_reversal, since_slowing; // turns
    float last_leg;                      // turns between the two latest reversals
} OlTrailPoint;

// All zero is an empty trail.
typedef struct OlTrail {
    int first, last; // turns; 0 while empty
    OlTrailPoint ring[OL_TRAIL_TURNS];
} OlTrail;

// Adds a sighting from after the last one. After a long gap the trail starts afresh.
void ol_trail_add(OlTrail *trail, int turn, OlBody body);

// The point of that turn, or the nearest that is kept.
static inline const OlTrailPoint *ol_trail_at(const OlTrail *trail, int turn) {
    const int kept = turn < trail->first ? trail->first : turn > trail->last ? trail->last : turn;
    return &trail->ring[kept % OL_TRAIL_TURNS];
}

static inline OlBody ol_trail_end(const OlTrail *trail) {
    return ol_trail_at(trail, trail->last)->body;
}

// Like ol_trail_at, but carries on straight for a little way beyond the last sighting.
OlVec ol_trail_position(const OlTrail *trail, const OlRules *rules, int turn);

static inline OlVec ol_velocity(OlBody body) {
    return ol_scale(ol_direction(body.heading), body.speed);
}

// The way it travels, or last travelled, as a unit vector.
static inline OlVec ol_travel_direction(const OlTrailPoint *point) {
    return ol_scale(ol_direction(point->body.heading), point->gear);
}

#endif
