// Two brains that exist to put Robocode's rules and the adapter to the test.
#ifndef OUTLAST_TESTS_CLASSIC_PROBES_H
#define OUTLAST_TESTS_CLASSIC_PROBES_H

#include <outlast/brain.h>

typedef struct Orders {
    double target_speed, body_turn, gun_turn, radar_turn, fire_power;
} Orders;

// The wanderer's answer to a turn. It depends on nothing else, so a recording needs no intents.
Orders wanderer_orders(int round, int turn);

// Drives, turns and fires at random, often beyond the limits.
extern const OlBrainType WANDERER;

// Stands still and takes the nearest robot's 100 energy in 25 shots of exactly 4, then waits for
// inactivity to drain the rest.
extern const OlBrainType MARKSMAN;

// Creeps ahead, and fires at friend and foe.
extern const OlBrainType BRAWLER;

#endif
