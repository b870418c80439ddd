// The inputs of the hazard network, which tells from how we stand toward one enemy and in the crowd
// how much damage the bullets that each has yet to fire will do to the other.
#ifndef OUTLAST_FLAGSHIP_KERNELS_HAZARD_INPUTS_H
#define OUTLAST_FLAGSHIP_KERNELS_HAZARD_INPUTS_H

#include "strategy/flagship/kernels/floats.h"

#include <outlast/physics.h>

// These inputs are the same wherever we go. predict/character.h makes the second lot.
enum { OL_FIRST_FIXED_INPUT = 8, OL_FIXED_INPUTS = 13 };
enum { OL_FIRST_CHARACTER_INPUT = 27, OL_CHARACTER_INPUTS = 35 };

// These depend on the spot. A new input goes last, so that earlier weights still fit.
enum { OL_SPOT_INPUTS = 16 };
static const int OL_SPOT_PLACES[OL_SPOT_INPUTS] = {0,  1,  2,  3,  4,  5,  6,  7,
                                                   21, 22, 23, 24, 25, 26, 62, 63};

// It is 1 in play, and 0 in samples from the seat of another bot, which dodges worse.
enum { OL_FLAGSHIP_INPUT = OL_FIRST_FIXED_INPUT + 5 };

enum {
    OL_HAZARD_INPUTS = OL_FIXED_INPUTS + OL_CHARACTER_INPUTS + OL_SPOT_INPUTS,
    OL_HAZARD_HIDDEN = 64
};

// Its outputs: the logarithms of damage over the next OL_HAZARD_TURNS or so. What we deal counts as
// it scores, with the bonus for a kill. We have one gun, so all that we deal is divided by 1 plus
// the enemies' claims on it.
enum { OL_HAZARD_TAKEN, OL_HAZARD_DEALT, OL_HAZARD_CLAIM, OL_HAZARD_OUTPUTS };
enum { OL_HAZARD_TURNS = 50, OL_SOON_TURNS = 25 };

// All about an enemy that does not depend on where we go.
typedef struct OlHazardEnemy {
    float x, y;
    float dx, dy, speed;      // its heading, as a unit vector, and its speed along that
    float rival_dx, rival_dy; // toward its nearest other rival, as a unit vector
    float rivals_squared[3];  // its squared distances to the nearest of those
    float soon_x, soon_y, soon_rival_squared; // its place and the first of those, OL_SOON_TURNS on
    float width, height;
    float fixed[OL_FIXED_INPUTS], character[OL_CHARACTER_INPUTS];
} OlHazardEnemy;

enum { OL_NO_HIT = 10000 };

// A bot, as the hazard knows it.
typedef struct OlBotPlace {
    OlBody body;
    double energy;
    int since_hit_us, since_our_hit; // turns, or OL_NO_HIT
    int side;                        // equal for allies
    OlVec drift;                     // the way that it should come in OL_SOON_TURNS
} OlBotPlace;

// Describes bots[enemy] as bots[us] sees it, with a character that is all zero.
OlHazardEnemy ol_hazard_enemy(const OlRules *rules, const OlBotPlace *bots, int count, int us,
                              int enemy);

// A place where we could be, and the crowd around it.
typedef struct OlSpot {
    float x, y, dx, dy;    // (dx, dy) is our heading
    float nearest, second; // squared distances to the two nearest enemies
    float pressure;        // each enemy adds up to 1
} OlSpot;

#define OL_NO_ONE_NEAR 4e6F // stands for the squared distance to a bot that does not exist

static inline OlSpot ol_lonely_spot(float x, float y, float dx, float dy) {
    return (OlSpot){x, y, dx, dy, OL_NO_ONE_NEAR, OL_NO_ONE_NEAR, 0};
}

static inline float ol_spot_distance_squared(OlSpot spot, const OlHazardEnemy *enemy) {
    return (spot.x - enemy->x) * (spot.x - enemy->x) + (spot.y - enemy->y) * (spot.y - enemy->y) +
           1;
}

static inline float ol_pressure_at(float distance_squared) {
    const float spacing = 250;
    return ol_squashf(spacing * spacing, distance_squared);
}

// The same spot, with one more enemy around it.
static inline OlSpot ol_crowd_spot(OlSpot spot, const OlHazardEnemy *enemy) {
    const float squared = ol_spot_distance_squared(spot, enemy);
    spot.second = ol_minf(spot.second, ol_maxf(spot.nearest, squared));
    spot.nearest = ol_minf(spot.nearest, squared);
    spot.pressure += ol_pressure_at(squared);
    return spot;
}

// Brings a value from 0 up into the range from `low` to `high`, with `usual` in the middle.
static inline float ol_rescalef(float value, float usual, float low, float high) {
    return (high - low) * ol_squashf(value, usual) + low;
}

// From 1 at a wall toward 0, along one axis.
static inline float ol_wall_closeness(float position, float size) {
    const float usual_gap = 100;
    return 1 - ol_squashf(ol_maxf(ol_minf(position, size - position), 0), usual_gap);
}

// Writes the inputs for OL_SPOT_PLACES, `stride` floats apart. The spot's crowd holds this enemy.
static inline void ol_spot_inputs(const OlHazardEnemy *enemy, OlSpot spot, float *inputs,
                                  int stride) {
    // Usual sizes. The other numbers only spread each input over about -2 to 2.
    const float usual_range = 400, close_range = 120, usual_pressure = 1, line_of_fire = 0.05F;
    const float soon_range = 200;

    const float east = spot.x - enemy->x, north = spot.y - enemy->y;
    const float squared = ol_spot_distance_squared(spot, enemy);
    const float distance = sqrtf(squared);
    const float along = east * spot.dx + north * spot.dy;
    const float side_wall = ol_wall_closeness(spot.x, enemy->width);
    const float end_wall = ol_wall_closeness(spot.y, enemy->height);
    inputs[0 * stride] = ol_minf(distance / usual_range, 3) - 1;
    inputs[1 * stride] = ol_rescalef(distance, close_range, 3, -1);
    // Near 1 when we are its nearest, or its second nearest, opponent.
    inputs[2 * stride] = ol_rescalef(enemy->rivals_squared[0], squared, -1, 1);
    inputs[3 * stride] = ol_rescalef(enemy->rivals_squared[1], squared, -1, 1);
    // 1 when we face along its line of fire, and -1 when across it.
    inputs[4 * stride] = 2 * along * along / squared - 1;
    // How close the nearer wall is, and the second nearest.
    inputs[5 * stride] = 3 * ol_maxf(side_wall, end_wall) - 1.5F;
    inputs[6 * stride] = 3 * ol_minf(side_wall, end_wall) - 1;
    // A wall that runs along its line of fire leaves us one way to dodge.
    inputs[7 * stride] = 3 * (side_wall * north * north + end_wall * east * east) / squared - 1;

    const float facing_us = (east * enemy->dx + north * enemy->dy) / distance;
    const float toward_rival = (east * enemy->rival_dx + north * enemy->rival_dy) / distance;
    inputs[8 * stride] = ol_rescalef(enemy->rivals_squared[2], squared, -1, 1);
    inputs[9 * stride] = 2 * facing_us * facing_us - 1;
    inputs[10 * stride] = facing_us * enemy->speed / (float)(OL_MAX_SPEED / 2);
    // Shots at its nearest rival may hit us.
    inputs[11 * stride] = ol_rescalef(1 - toward_rival, line_of_fire, 3, -0.5F);
    // We have one gun, and it prefers the nearest. Others leave us less room to dodge.
    inputs[12 * stride] =
        ol_rescalef(squared > spot.nearest ? spot.nearest : spot.second, squared, -2, 2);
    inputs[13 * stride] =
        ol_rescalef(spot.pressure - ol_pressure_at(squared), usual_pressure, -2, 2);

    // How its own moves will change the distance, and whether we are its nearest.
    const float soon_east = spot.x - enemy->soon_x, soon_north = spot.y - enemy->soon_y;
    const float soon = soon_east * soon_east + soon_north * soon_north + 1;
    inputs[14 * stride] =
        8 * (ol_squashf(sqrtf(soon), soon_range) - ol_squashf(distance, soon_range));
    inputs[15 * stride] = 4 * (ol_squashf(enemy->soon_rival_squared, soon) -
                               ol_squashf(enemy->rivals_squared[0], squared));
}

// All the inputs for enemies[which], at one place and heading.
void ol_hazard_inputs(const OlHazardEnemy *enemies, int count, int which, OlBody body,
                      float inputs[OL_HAZARD_INPUTS]);

#endif
