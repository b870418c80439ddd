// The risk of a destination, in minimum-risk movement.
#ifndef OUTLAST_PUBLISHED_MOVEMENT_MINRISK_RISK_H
#define OUTLAST_PUBLISHED_MOVEMENT_MINRISK_RISK_H

#include "strategy/published/movement/guessed_shots.h"
#include "strategy/published/recipe/part.h"

// The declarations in minrisk.c say what each means.
typedef struct OlMinriskParams {
    int generator;
    double candidates, near, far, step, margin, rethink, loyalty;
    double energy, lateral, closest, crowding, centre, travel, trail, trail_turns, range, wall;
    double direct_shots, leading_shots, shot_width;
} OlMinriskParams;

// A bot as the risk function sees it.
typedef struct OlThreat {
    OlVec position;
    double weight;        // 0 for a teammate, which is only in the way
    double rival_squared; // the squared distance from it to its nearest other bot
} OlThreat;

// All that a risk depends on besides the destination, worked out once for a choice.
typedef struct OlRiskInputs {
    const OlMinriskParams *params;
    const OlWorld *world;
    const OlGuessedShots *shots;
    const OlContact *target; // or NULL
    OlVec facing;
    OlVec lately; // where we were trail_turns ago
    OlThreat threats[OL_MAX_BOTS];
    int threat_count;
} OlRiskInputs;

void ol_gather_risk_inputs(OlRiskInputs *inputs, const OlMinriskParams *params,
                           const OlGuessedShots *shots, const OlTurn *turn);

// Positive; only its ratio to another destination's means anything.
double ol_risk(const OlRiskInputs *inputs, OlVec destination);

#endif
