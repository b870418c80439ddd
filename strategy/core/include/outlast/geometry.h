// Points and angles in Outlast's one frame.
//
// The origin is the arena's bottom left corner; x grows east and y north, in arena units.
// Angles are radians: 0 is east and positive is counter-clockwise. Time is counted in turns.
#ifndef OUTLAST_GEOMETRY_H
#define OUTLAST_GEOMETRY_H

#include <math.h>
#include <stdbool.h>

#define OL_PI 3.14159265358979323846
#define OL_TAU (2.0 * OL_PI)

// For constants that the rules state in degrees.
#define OL_DEGREE (OL_PI / 180.0)

typedef struct OlVec {
    double x, y;
} OlVec;

// The last bit of the C library's sin, cos, atan2 and exp differs between machines, and one bit is
// enough to send a replay astray. These use only arithmetic that IEEE 754 fixes.
OlVec ol_direction(double angle); // the unit vector (cos, sin); |angle| < 1e6
double ol_angle(OlVec v);         // in [-pi, pi]; 0 for the zero vector
double ol_exp(double x);

static inline OlVec ol_add(OlVec a, OlVec b) { return (OlVec){a.x + b.x, a.y + b.y}; }
static inline OlVec ol_sub(OlVec a, OlVec b) { return (OlVec){a.x - b.x, a.y - b.y}; }
static inline OlVec ol_scale(OlVec v, double by) { return (OlVec){v.x * by, v.y * by}; }
static inline double ol_dot(OlVec a, OlVec b) { return a.x * b.x + a.y * b.y; }
static inline double ol_cross(OlVec a, OlVec b) { return a.x * b.y - a.y * b.x; }
static inline double ol_length(OlVec v) { return sqrt(ol_dot(v, v)); }
static inline double ol_distance(OlVec a, OlVec b) { return ol_length(ol_sub(a, b)); }
static inline double ol_bearing(OlVec from, OlVec to) { return ol_angle(ol_sub(to, from)); }

static inline double ol_distance_squared(OlVec a, OlVec b) {
    return ol_dot(ol_sub(a, b), ol_sub(a, b));
}

// Turns v by the angle whose ol_direction is `by`.
static inline OlVec ol_rotate(OlVec v, OlVec by) {
    return (OlVec){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

static inline OlVec ol_project(OlVec from, double angle, double distance) {
    return ol_add(from, ol_scale(ol_direction(angle), distance));
}

// Unlike fmin and fmax, these compile to one instruction.
static inline double ol_min(double a, double b) { return a < b ? a : b; }
static inline double ol_max(double a, double b) { return a > b ? a : b; }

static inline double ol_clamp(double value, double low, double high) {
    return ol_min(ol_max(value, low), high);
}

// The same direction, in [-pi, pi].
static inline double ol_wrap(double angle) {
    return fabs(angle) <= OL_PI ? angle : angle - OL_TAU * floor(angle / OL_TAU + 0.5);
}

// Touching counts in both.
bool ol_segment_meets_circle(OlVec from, OlVec to, OlVec centre, double radius);
bool ol_segment_meets_square(OlVec from, OlVec to, OlVec centre, double half_side);

#endif
