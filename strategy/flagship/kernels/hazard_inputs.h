// The inputs of the hazard network, which tells from how we stand toward one enemy how much damage
// the bullets that each has yet to fire will do to the other.
#ifndef OUTLAST_FLAGSHIP_KERNELS_HAZARD_INPUTS_H
#define OUTLAST_FLAGSHIP_KERNELS_HAZARD_INPUTS_H

#include "strategy/flagship/kernels/floats.h"

#include <outlast/rules.h>

enum { OL_HAZARD_INPUTS = 14, OL_HAZARD_HIDDEN = 16 };

// Its outputs: the logarithms of damage over the next OL_HAZARD_TURNS or so.
enum { OL_HAZARD_TAKEN, OL_HAZARD_DEALT };
enum { OL_HAZARD_TURNS = 50 };

// All about an enemy that does not depend on where we go.
typedef struct OlHazardEnemy {
    float x, y;
    float nearest, second_nearest; // its distances to other bots than us
    float energy, own_energy;
    float crowd; // 1 / the number of our enemies
    float width, height;
    float flagship; // 1 in play; 0 in samples from the seat of another bot, which dodges worse
} OlHazardEnemy;

typedef struct OlBotPlace {
    OlVec position;
    double energy;
} OlBotPlace;

// Describes bots[enemy] as bots[us] sees it.
OlHazardEnemy ol_hazard_enemy(const OlRules *rules, const OlBotPlace *bots, int count, int us,
                              int enemy);

// Brings a value from 0 up into the range from `low` to `high`, with `usual` in the middle.
static inline float ol_rescalef(float value, float usual, float low, float high) {
    return (high - low) * ol_squashf(value, usual) + low;
}

// The network's inputs for a bot at (x, y) that faces along (dx, dy), `stride` floats apart.
static inline void ol_hazard_inputs(const OlHazardEnemy *enemy, float x, float y, float dx,
                                    float dy, float *inputs, int stride) {
    // Usual sizes. The other numbers only spread each input over about -2 to 2.
    const float usual_range = 400, close_range = 120, wall_gap = 100, spacing = 300, energy = 30;

    const float east = x - enemy->x, north = y - enemy->y;
    const float squared = east * east + north * north + 1;
    const float distance = sqrtf(squared);
    const float along = east * dx + north * dy;
    const float side_wall = 1 - ol_squashf(ol_maxf(ol_minf(x, enemy->width - x), 0), wall_gap);
    const float end_wall = 1 - ol_squashf(ol_maxf(ol_minf(y, enemy->height - y), 0), wall_gap);
    inputs[0 * stride] = ol_minf(distance / usual_range, 3) - 1;
    inputs[1 * stride] = ol_rescalef(distance, close_range, 3, -1);
    // Near 1 when we are its nearest, or its second nearest, opponent.
    inputs[2 * stride] = ol_rescalef(enemy->nearest * enemy->nearest, squared, -1, 1);
    inputs[3 * stride] = ol_rescalef(enemy->second_nearest * enemy->second_nearest, squared, -1, 1);
    // 1 when we face along its line of fire, and -1 when across it.
    inputs[4 * stride] = 2 * along * along / squared - 1;
    // How close the nearer wall is, and the second nearest.
    inputs[5 * stride] = 3 * ol_maxf(side_wall, end_wall) - 1.5F;
    inputs[6 * stride] = 3 * ol_minf(side_wall, end_wall) - 1;
    // A wall that runs along its line of fire leaves us one way to dodge.
    inputs[7 * stride] = 3 * (side_wall * north * north + end_wall * east * east) / squared - 1;
    inputs[8 * stride] = ol_rescalef(enemy->energy, energy, -2, 2);
    inputs[9 * stride] = ol_rescalef(enemy->own_energy, energy, -2, 2);
    inputs[10 * stride] = 2 * enemy->crowd - 1;
    inputs[11 * stride] = ol_rescalef(enemy->nearest, spacing, -2, 2);
    inputs[12 * stride] = ol_rescalef(enemy->energy + 1, enemy->own_energy + 1, -1, 1);
    inputs[13 * stride] = enemy->flagship;
}

#endif
