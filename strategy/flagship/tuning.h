// The flagship's parameters. tuning.c gives each its default, range and meaning.
#ifndef OUTLAST_FLAGSHIP_TUNING_H
#define OUTLAST_FLAGSHIP_TUNING_H

#include <outlast/params.h>

enum { OL_FOR_SHARE, OL_FOR_POINTS }; // the choices of duel.goal

typedef struct OlTuning {
    // work.*
    int vectors, explain;
    double batches;

    // learn.*
    int replay, circular, third_party, summary;
    double gun_rate, aim_rate;

    // move.*
    int surfing, shadows, hazard;
    double horizon, duel_horizon, patience;
    double near_weight, far_weight, duel_weight, aggression, last_aggression, duel_aggression;
    double restlessness, elbow_room, farthest, exploration;

    // fire.*
    int pooling, thrift;
    double energy_worth, rivalry, duel_rivalry, shadow_worth;

    // duel.*
    int goal, shield;

    // team.*
    int team_share, team_sides;
    double focus, team_aggression, team_edge, team_shadow, cover_worth;
    double spacing, crowding;

    // fine.*
    double luck, last_enemy_weight, prior_damage, exposure, on_target;
    double doubt_widening, bump_cost, recent_reach, goal_cost, stops, orbits, orbit_slant;
} OlTuning;

extern const OlParam OL_TUNING[];

#endif
