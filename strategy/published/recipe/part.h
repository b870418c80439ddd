// A part makes one of a turn's five decisions: target, movement, power, gun or radar, in that
// order. It reads the world, this turn's earlier decisions and last turn's, never another part.
#ifndef OUTLAST_PUBLISHED_RECIPE_PART_H
#define OUTLAST_PUBLISHED_RECIPE_PART_H

#include "strategy/world/world.h"

#include <outlast/command.h>
#include <outlast/params.h>
#include <outlast/random.h>

// What the parts decide, besides what they write in the command.
typedef struct OlPlan {
    const OlContact *target; // by the target part: a tracked enemy, or NULL
    OlBody next;             // follows from the movement: where this turn ends
    double power;            // by the power rule: 0 holds fire
    double carried; // follows from the gun: how far it turns in all, taking the radar along
    bool locked;    // by the radar: it is watching the target alone
} OlPlan;

typedef struct OlTurn {
    const OlWorld *world;
    OlPlan plan, last_plan;
    OlCommand *command;
    OlRandom *random;
} OlTurn;

// A part's state starts as zeroes, with its parameters loaded into their fields.
typedef struct OlPart {
    const OlParam *params; // or NULL
    size_t state_size;
    bool learns; // keeps its state for the whole game; otherwise every round starts afresh
    void (*observe)(void *state, const OlWorld *world); // optional; called for every tick
    void (*decide)(void *state, OlTurn *turn);
} OlPart;

#endif
