// The danger of a place: a small network that tells, from how we stand toward one enemy, how much
// damage the bullets that each has yet to fire will do to the other.
#ifndef OUTLAST_FLAGSHIP_HAZARD_H
#define OUTLAST_FLAGSHIP_HAZARD_H

#include "strategy/flagship/kernels/floats.h"

#include <outlast/rules.h>

enum { OL_HAZARD_INPUTS = 13, OL_HAZARD_HIDDEN = 16 };

// Its outputs: the logarithms of damage over the next OL_HAZARD_TURNS or so.
enum { OL_HAZARD_TAKEN, OL_HAZARD_DEALT };
enum { OL_HAZARD_TURNS = 50 };

// All about an enemy that does not depend on where we go.
typedef struct OlRival {
    float x, y;
    float nearest, second_nearest; // its distances to other bots than us
    float energy, own_energy;
    float crowd; // 1 / the number of our enemies
    float width, height;
} OlRival;

// Where everyone is, as far as the hazard cares.
typedef struct OlStanding {
    OlVec position;
    double energy;
} OlStanding;

// Describes bots[enemy] as bots[us] sees it.
OlRival ol_rival(const OlRules *rules, const OlStanding *bots, int count, int us, int enemy);

// The network's inputs for a bot at (x, y) that faces along (dx, dy), `stride` floats apart.
static inline void ol_hazard_inputs(const OlRival *rival, float x, float y, float dx, float dy,
                                    float *inputs, int stride) {
    const float east = x - rival->x, north = y - rival->y;
    const float squared = east * east + north * north + 1;
    const float distance = sqrtf(squared);
    const float along = east * dx + north * dy;
    const float side_wall = 1 - ol_squashf(ol_maxf(ol_minf(x, rival->width - x), 0), 100);
    const float end_wall = 1 - ol_squashf(ol_maxf(ol_minf(y, rival->height - y), 0), 100);
    inputs[0 * stride] = ol_minf(distance / 400, 3) - 1;
    inputs[1 * stride] = 3 - 4 * ol_squashf(distance, 120);
    // Near 1 when we are its nearest, or its second nearest, opponent.
    inputs[2 * stride] = 2 * ol_squashf(rival->nearest * rival->nearest, squared) - 1;
    inputs[3 * stride] = 2 * ol_squashf(rival->second_nearest * rival->second_nearest, squared) - 1;
    inputs[4 * stride] = 2 * along * along / squared - 1;
    inputs[5 * stride] = 3 * ol_maxf(side_wall, end_wall) - 1.5F;
    inputs[6 * stride] = 3 * ol_minf(side_wall, end_wall) - 1;
    // A wall that runs along its line of fire leaves us one way to dodge.
    inputs[7 * stride] = 3 * (side_wall * north * north + end_wall * east * east) / squared - 1;
    inputs[8 * stride] = 4 * ol_squashf(rival->energy, 30) - 2;
    inputs[9 * stride] = 4 * ol_squashf(rival->own_energy, 30) - 2;
    inputs[10 * stride] = 2 * rival->crowd - 1;
    inputs[11 * stride] = 4 * ol_squashf(rival->nearest, 300) - 2;
    inputs[12 * stride] = 2 * ol_squashf(rival->energy + 1, rival->own_energy + 1) - 1;
}

#endif
