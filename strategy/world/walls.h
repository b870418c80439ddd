// Distances to the walls.
#ifndef OUTLAST_WORLD_WALLS_H
#define OUTLAST_WORLD_WALLS_H

#include <outlast/physics.h>

// The distance from a point to the nearest wall; negative outside the arena.
static inline double ol_wall_distance(const OlRules *rules, OlVec point) {
    return ol_min(ol_min(point.x, rules->width - point.x),
                  ol_min(point.y, rules->height - point.y));
}

static inline OlVec ol_arena_centre(const OlRules *rules) {
    return (OlVec){rules->width / 2, rules->height / 2};
}

// The same from a bot's side.
static inline double ol_wall_gap(const OlRules *rules, OlVec position) {
    return ol_wall_distance(rules, position) - OL_BOT_RADIUS;
}

// The 1 and the 0.001 keep it continuous for a bot that hugs a wall.
static inline double ol_room_on_axis(double position, double size, double direction) {
    const double gap = (direction > 0 ? size - position : position) - OL_BOT_RADIUS;
    return (ol_max(gap, 0) + 1) / (fabs(direction) + 1e-3);
}

// How far a bot can go from `from` along the unit vector `direction` before it meets a wall.
static inline double ol_room_ahead(const OlRules *rules, OlVec from, OlVec direction) {
    return ol_min(ol_room_on_axis(from.x, rules->width, direction.x),
                  ol_room_on_axis(from.y, rules->height, direction.y));
}

// 1 for a unit vector that runs along a wall, and 0 for a diagonal one.
static inline double ol_along_axis(OlVec direction) {
    return 1 - 2 * fabs(direction.x * direction.y);
}

#endif
