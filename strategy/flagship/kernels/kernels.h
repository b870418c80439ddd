// The hot loops. They are written once (loops.h) and compiled twice, as scalar code and for AVX2.
// Each vector lane does the scalar code's operations in the same order, so both give the same bits.
#ifndef OUTLAST_FLAGSHIP_KERNELS_KERNELS_H
#define OUTLAST_FLAGSHIP_KERNELS_KERNELS_H

#include "strategy/flagship/kernels/hazard_inputs.h"

#include <outlast/physics.h>

enum {
    OL_BLOCK = 16,     // vectors' lengths are multiples of this
    OL_KEY_BLOCK = 32, // keys that are compared side by side
    OL_PATHS = 64,     // simulated side by side
    OL_LEGS = 3,       // of one path
    OL_MAX_STEPS = 64, // turns of look-ahead
    OL_SECTORS = 1024, // sectors in a table over all angles
};

enum { OL_MAX_LAYERS = 3, OL_MAX_WIDTH = 192 };

typedef struct OlNetwork {
    int layers;
    int widths[OL_MAX_LAYERS + 1];       // of the input, then of each layer (multiples of OL_BLOCK)
    const float *weights[OL_MAX_LAYERS]; // one row for each of the layer's inputs
    const float *biases[OL_MAX_LAYERS];
} OlNetwork;

// A batch of plans and what comes of them. The last index is always the path.
typedef struct OlPaths {
    float course[OL_LEGS][OL_PATHS]; // to travel along, in reverse if that is the shorter turn
    float pace[OL_LEGS][OL_PATHS];   // target speed, 0 to 8
    float until[OL_LEGS][OL_PATHS];  // the step on which the next leg takes over

    int steps;
    float first_speed[OL_PATHS], first_turn[OL_PATHS]; // the command that starts the path
    // After each step; index 0 is now. (dx, dy) is the heading as a unit vector.
    float x[OL_MAX_STEPS + 1][OL_PATHS], y[OL_MAX_STEPS + 1][OL_PATHS];
    float dx[OL_MAX_STEPS + 1][OL_PATHS], dy[OL_MAX_STEPS + 1][OL_PATHS];
    float cost[OL_PATHS]; // in points
    // The angles that it covers as the wave that was added last crosses it, from (dx, dy) of that.
    float low[OL_PATHS], high[OL_PATHS];
} OlPaths;

// A wave, as the paths meet it.
typedef struct OlWaveFront {
    float x, y;         // its origin
    float dx, dy;       // from there toward us, as a unit vector
    float sector;       // that direction's place in `below`
    float radius;       // now
    float speed;        // of its bullet
    float bot_radius;   // of the circle that stands for us
    int first, last;    // the steps on which a path can meet it
    float cost;         // the cost of a sure hit
    const float *below; // OL_SECTORS + 1 chances that the bullet flies in a lower sector
} OlWaveFront;

// Reads a table like OlWaveFront's `below` at any place among the sectors.
static inline float ol_sum_below(const float *below, float sector) {
    const float inside = ol_clampf(sector, 0, OL_SECTORS - 0.01F);
    const int whole = (int)inside;
    return below[whole] + (below[whole + 1] - below[whole]) * (inside - (float)whole);
}

// A moving place to keep away from.
typedef struct OlObstacle {
    float x, y, vx, vy;
    float reach;
    float cost;      // per step at its centre, fading to nothing at `reach`
    int first, last; // the steps that count
} OlObstacle;

enum { OL_HAZARD_ENEMIES = 10 }; // the nearest, which are all that count

// The bullets yet to be fired.
typedef struct OlHazards {
    const OlNetwork *network;
    float per_taken, per_dealt; // the cost of 1 damage
    int count;
    OlHazardEnemy enemies[OL_HAZARD_ENEMIES];
    int bots[OL_HAZARD_ENEMIES]; // their indexes
} OlHazards;

typedef struct OlKernels {
    // out += weights' x in, with one row of `outputs` weights for each input.
    void (*multiply)(const float *weights, const float *in, int inputs, float *out, int outputs);
    // weights += scale x in x out', in the same layout.
    void (*nudge)(float *weights, const float *in, int inputs, const float *out, int outputs,
                  float scale);
    // Weighted squared distances to the keys of `blocks` blocks, each `dimensions` rows of
    // OL_KEY_BLOCK keys.
    void (*distances)(const int8_t *keys, int blocks, const float *query, const float *weights,
                      int dimensions, float *out);

    // Drives every plan from `start`, and begins its cost with `wall_cost` for each step against a
    // wall.
    void (*drive)(OlPaths *paths, const OlRules *rules, OlBody start, float wall_cost);
    // Each adds to the cost of every path.
    void (*add_wave)(OlPaths *paths, const OlWaveFront *wave);
    void (*add_obstacle)(OlPaths *paths, const OlObstacle *obstacle);
    void (*add_hazards)(OlPaths *paths, int step, const OlHazards *hazards, float share);
} OlKernels;

extern const OlKernels OL_SCALAR_KERNELS;

// The fastest that this processor runs.
const OlKernels *ol_best_kernels(void);

#endif
