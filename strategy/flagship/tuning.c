#include "strategy/flagship/tuning.h"

#include "strategy/flagship/kernels/kernels.h"

const OlParam OL_TUNING[] = {
    OL_SWITCH("work", OlTuning, vectors, 1, "use AVX2 where there is any; no decision changes"),
    OL_NUMBER("work", OlTuning, batches, 4, 1, 16, "batches of 64 paths tried per turn, at most"),

    OL_SWITCH("learn", OlTuning, replay, 1, "play the nearest neighbours in a bot's log forward"),
    OL_SWITCH("learn", OlTuning, circular, 1, "use the iterative circular predictor"),
    OL_SWITCH("learn", OlTuning, third_party, 1, "learn a shooter's aim from its hits on others"),
    OL_NUMBER("learn", OlTuning, gun_rate, 0.006, 0, 1, "how fast the gun adapts to each target"),
    OL_NUMBER("learn", OlTuning, aim_rate, 0.03, 0, 1, "how fast dodging adapts to each shooter"),

    OL_SWITCH("move", OlTuning, surfing, 1, "dodge the waves in the air"),
    OL_SWITCH("move", OlTuning, shadows, 1, "count the cover of other bots and of our bullets"),
    OL_SWITCH("move", OlTuning, hazard, 1, "weigh the danger of where a path leads"),
    OL_NUMBER("move", OlTuning, horizon, 32, 16, OL_MAX_STEPS, "turns in a path, in a melee"),
    OL_NUMBER("move", OlTuning, duel_horizon, 48, 16, OL_MAX_STEPS, "turns in a path, in a duel"),
    OL_NUMBER("move", OlTuning, patience, 0.97, 0.8, 1,
              "what a wave's danger is multiplied by for each turn until it arrives"),
    OL_NUMBER("move", OlTuning, near_weight, 0.4, 0, 3, "of the hazard a short way along a path"),
    OL_NUMBER("move", OlTuning, far_weight, 0.6, 0, 3, "of the hazard at the end of a path"),
    OL_NUMBER("move", OlTuning, duel_weight, 0.5, 0, 3, "of both of those in a duel"),
    OL_NUMBER("move", OlTuning, aggression, 0.25, 0, 1.5,
              "the damage that we accept for each point dealt, in a melee"),
    OL_NUMBER("move", OlTuning, duel_aggression, 0.4, 0, 1.5, "the same in a duel"),
    OL_NUMBER("move", OlTuning, restlessness, 0.15, 0, 2,
              "the cost, in energy, of going back to a recent place in a melee"),
    OL_NUMBER("move", OlTuning, elbow_room, 90, 40, 250,
              "the distance at which a bot starts to be in the way"),

    OL_SWITCH("fire", OlTuning, pooling, 1, "aim over all enemies at once, not the nearest alone"),
    OL_SWITCH("fire", OlTuning, thrift, 1, "choose power by expected score, not always the most"),
    OL_NUMBER("fire", OlTuning, energy_worth, 0.5, 0, 4,
              "points of later damage that a unit of our energy earns in a melee"),
    OL_NUMBER("fire", OlTuning, rivalry, 1.2, 0.2, 6,
              "the power of the energy ratio that gives the odds of outliving an enemy"),
    OL_NUMBER("fire", OlTuning, duel_rivalry, 3, 0.2, 8, "the same in a duel"),

    {"team.share", offsetof(OlTuning, team_share), 1, 0, 0,
     "share scans and targets with teammates", OL_OFF_ON},
    OL_NUMBER("team", OlTuning, focus, 0.1, 0, 4,
              "share by which a hit is worth more on a teammate's target"),
    {0},
};
