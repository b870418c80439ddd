#include "strategy/flagship/movement/risks.h"

#define LEAST_DANGER 0.02F // a wave with less danger within our reach is left out
#define REST_COST 1.0F     // of a recent place, in place of restlessness, after LONG_REST
enum {
    NEAR_STEP = 12,      // the first of the two points of a path at which the hazard counts
    ENEMY_LOOKAHEAD = 4, // turns by which enemies are moved on, for the hazard
    BUMP_STEPS = 14,     // over which a path is kept clear of other bots
    BUMP_BOTS = 4,       // the nearest
    RECENT_PLACES = 3,
    RECENT_SPACING = 14, // turns
    LONG_REST = 60,      // turns on one spot, after which staying there costs REST_COST
};

// False if no path can meet the wave any more.
static bool describe_front(const OlTuning *tuning, const OlTracks *tracks, const OlEnemyWave *wave,
                           int steps, OlWaveFront *front) {
    const OlWave circle = wave->circle;
    const OlVec here = tracks->world->self.body.position;
    const double distance = ol_max(ol_distance(circle.origin, here), 1);
    const double radius = ol_wave_radius(circle, tracks->world->turn);
    const double bot_radius = ol_apparent_radius(&tracks->world->rules, circle.origin, here) +
                              tuning->doubt_widening * wave->doubt;
    const double ahead = distance - radius;
    const double first = (ahead - bot_radius - circle.speed) / (circle.speed + OL_MAX_SPEED);
    const double last = (ahead + bot_radius) / (circle.speed - OL_MAX_SPEED);
    if (last < 1) {
        return false;
    }
    const double turns = ol_max(ahead / circle.speed, 0);
    const double urgency = ol_exp(turns * (tuning->patience - 1));
    *front = (OlWaveFront){.x = (float)circle.origin.x,
                           .y = (float)circle.origin.y,
                           .dx = (float)((here.x - circle.origin.x) / distance),
                           .dy = (float)((here.y - circle.origin.y) / distance),
                           .sector = ol_wave_sector(wave, ol_bearing(circle.origin, here)),
                           .radius = (float)radius,
                           .speed = (float)circle.speed,
                           .bot_radius = (float)bot_radius,
                           .first = (int)ol_clamp(first, 1, steps),
                           .last = (int)ol_clamp(last, 1, steps),
                           .cost = (float)(urgency * ol_bullet_damage(wave->power)),
                           .below = wave->below};
    return true;
}

// The expected damage of the wave, summed over all the angles that we can reach.
static float danger_in_reach(const OlWaveFront *front) {
    const float reach = (float)(OL_MAX_SPEED * OL_SECTORS / OL_TAU) / front->speed;
    const int low = (int)ol_maxf(front->sector - reach, 0);
    const int high = (int)ol_minf(front->sector + reach, OL_SECTORS);
    return front->cost * (front->below[high] - front->below[low]);
}

// Keeps the most dangerous waves.
static void list_fronts(const OlTuning *tuning, const OlEnemyWaves *waves, double effort, int steps,
                        OlRisks *risks) {
    const int most = (int)(OL_MAX_FRONTS * (1 + effort) / 2);
    float dangers[OL_MAX_FRONTS];
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        const OlEnemyWave *wave = &waves->items[i];
        OlWaveFront front;
        if (!ol_wave_threatens(wave) ||
            !describe_front(tuning, waves->tracks, wave, steps, &front)) {
            continue;
        }
        const float danger = danger_in_reach(&front);
        const bool full = risks->front_count == most;
        if (danger < (full ? dangers[most - 1] : LEAST_DANGER)) {
            continue;
        }
        risks->front_count += !full;
        int place = risks->front_count - 1;
        for (; place > 0 && dangers[place - 1] < danger; place--) {
            dangers[place] = dangers[place - 1];
            risks->fronts[place] = risks->fronts[place - 1];
            risks->waves[place] = risks->waves[place - 1];
        }
        dangers[place] = danger;
        risks->fronts[place] = front;
        risks->waves[place] = wave;
    }
}

// The damage that we accept for each point dealt. It falls with our energy in a melee, and in a
// duel as each point of the enemy's comes to weigh more.
static double aggression_towards(const OlTuning *tuning, const OlHazard *hazard, int enemy) {
    const OlWorld *world = hazard->tracks->world;
    if (ol_is_duel(world)) {
        return tuning->duel_aggression /
               ol_max(ol_enemy_weight(hazard->hits, tuning, world, enemy), 1);
    }
    return tuning->aggression * ol_min(world->self.energy / OL_START_ENERGY, 1);
}

static void list_hazards(const OlTuning *tuning, const OlHazard *hazard, OlRisks *risks) {
    const OlTracks *tracks = hazard->tracks;
    const bool duel = ol_is_duel(tracks->world);
    int enemies[OL_HAZARD_ENEMIES];
    risks->enemy_count = ol_list_hazard_enemies(tracks, ENEMY_LOOKAHEAD, enemies, risks->enemies);
    for (int i = 0; i < risks->enemy_count; i++) {
        const double aggression = aggression_towards(tuning, hazard, enemies[i]);
        risks->per_taken[i] = (float)ol_hazard_factor(hazard, enemies[i], OL_HAZARD_TAKEN);
        risks->per_dealt[i] =
            (float)(-aggression * ol_hazard_factor(hazard, enemies[i], OL_HAZARD_DEALT));
    }
    risks->hazard = hazard->network;
    risks->near_weight = (float)(tuning->near_weight * (duel ? tuning->duel_weight : 1));
    risks->far_weight = (float)(tuning->far_weight * (duel ? tuning->duel_weight : 1));
}

static void list_obstacles(const OlTuning *tuning, const OlTracks *tracks, OlRisks *risks) {
    const OlWorld *world = tracks->world;
    const double within = tuning->elbow_room + 2 * OL_MAX_SPEED * BUMP_STEPS;
    for (int i = 1; i < tracks->present_count && i <= BUMP_BOTS; i++) {
        const OlTrail *trail = &tracks->trails[tracks->present[i]];
        const OlVec there = ol_position_of(tracks, tracks->present[i], world->turn);
        const OlVec velocity = ol_velocity(ol_trail_end(trail));
        if (ol_distance(there, world->self.body.position) < within) {
            risks->obstacles[risks->obstacle_count++] = (OlObstacle){(float)there.x,
                                                                     (float)there.y,
                                                                     (float)velocity.x,
                                                                     (float)velocity.y,
                                                                     (float)tuning->elbow_room,
                                                                     (float)tuning->bump_cost,
                                                                     1,
                                                                     BUMP_STEPS};
        }
    }
}

// Undetected shots are likeliest to fly where we have been. In a duel almost none go undetected,
// so there only a long stay on one spot is charged.
static void list_recent_places(const OlTuning *tuning, const OlTracks *tracks, int turns_stayed,
                               OlRisks *risks) {
    const int turn = tracks->world->turn;
    const bool resting = turns_stayed >= LONG_REST;
    for (int i = 0; i < RECENT_PLACES && (resting || !ol_is_duel(tracks->world)); i++) {
        const OlVec then = ol_position_of(tracks, OL_US, turn - i * RECENT_SPACING);
        risks->obstacles[risks->obstacle_count++] =
            (OlObstacle){.x = (float)then.x,
                         .y = (float)then.y,
                         .reach = (float)tuning->recent_reach,
                         .cost = resting ? REST_COST : (float)tuning->restlessness,
                         .first = NEAR_STEP,
                         .last = NEAR_STEP};
    }
}

void ol_list_risks(const OlTuning *tuning, const OlEnemyWaves *waves, const OlHazard *hazard,
                   OlGoal goal, int turns_stayed, double effort, int steps, OlRisks *risks) {
    *risks = (OlRisks){.goal = goal, .goal_cost = tuning->goal_cost};
    if (tuning->surfing) {
        list_fronts(tuning, waves, effort, steps, risks);
    }
    if (tuning->hazard) {
        list_hazards(tuning, hazard, risks);
    }
    list_obstacles(tuning, waves->tracks, risks);
    list_recent_places(tuning, waves->tracks, turns_stayed, risks);
}

void ol_add_risks(const OlRisks *risks, const OlKernels *kernels, OlPaths *paths) {
    for (int i = 0; i < risks->front_count; i++) {
        kernels->add_wave(paths, &risks->fronts[i]);
    }
    for (int i = 0; i < risks->enemy_count; i++) {
        const float taken = risks->per_taken[i], dealt = risks->per_dealt[i];
        kernels->add_hazard(paths, NEAR_STEP, &risks->enemies[i], risks->hazard,
                            risks->near_weight * taken, risks->near_weight * dealt);
        kernels->add_hazard(paths, paths->steps, &risks->enemies[i], risks->hazard,
                            risks->far_weight * taken, risks->far_weight * dealt);
    }
    for (int i = 0; i < risks->obstacle_count; i++) {
        kernels->add_obstacle(paths, &risks->obstacles[i]);
    }
    for (int i = 0; i < OL_PATHS; i++) {
        const OlVec end = {paths->x[paths->steps][i], paths->y[paths->steps][i]};
        const double beyond = ol_distance(end, risks->goal.position) - risks->goal.range;
        paths->cost[i] += (float)(risks->goal_cost * ol_max(beyond, 0));
    }
}

OlCrossings ol_find_crossings(const OlRisks *risks, const OlKernels *kernels, OlPaths *paths,
                              int plan) {
    const float per_radian = (float)(OL_SECTORS / OL_TAU);
    OlCrossings crossings = {0};
    for (int path = 0; path < OL_PATHS; path++) {
        crossings.extra_cost[path] = paths->cost[path] - paths->cost[plan];
    }
    for (int i = 0; i < risks->front_count && i < OL_MAX_CROSSINGS; i++) {
        const OlWaveFront *front = &risks->fronts[i];
        OlCrossing *crossing = &crossings.items[crossings.count++];
        *crossing = (OlCrossing){.wave = risks->waves[i], .cost = front->cost};
        kernels->add_wave(paths, front);
        for (int path = 0; path < OL_PATHS; path++) {
            crossing->from[path] = front->sector + per_radian * paths->low[path];
            crossing->to[path] = front->sector + per_radian * paths->high[path];
        }
    }
    return crossings;
}
