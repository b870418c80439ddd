// The flagship's parameters. tuning.c gives each its default, range and meaning.
#ifndef OUTLAST_FLAGSHIP_TUNING_H
#define OUTLAST_FLAGSHIP_TUNING_H

#include <outlast/params.h>

typedef struct OlTuning {
    int vectors;
    double batches;

    int replay, circular, third_party;
    double gun_rate, aim_rate;

    int surfing, shadows, hazard;
    double horizon, duel_horizon, patience;
    double near_weight, far_weight, duel_weight, aggression, duel_aggression;
    double restlessness, elbow_room;

    int pooling, thrift;
    double energy_worth, rivalry, duel_rivalry;

    int team_share;
    double focus;
} OlTuning;

extern const OlParam OL_TUNING[];

#endif
