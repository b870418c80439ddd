#include "strategy/flagship/movement/risks.h"

// In damage.
#define LEAST_DANGER 0.02 // a wave with less within our reach is left out
#define REST_DAMAGE 1.0   // that a recent place stands for, after LONG_REST
#define WALL_DAMAGE 2.0   // that a step against a wall stands for
enum {
    NEAR_STEP = 12,  // the first of the two points of a path at which the hazard counts
    BUMP_STEPS = 14, // over which a path is kept clear of other bots
    BUMP_BOTS = 4,   // the nearest
    RECENT_PLACES = 3,
    RECENT_SPACING = 14, // turns
    LONG_REST = 60,      // turns on one spot, after which staying there is charged in any fight
};

// False if no path can meet the wave any more.
static bool describe_front(const OlRiskSources *sources, const OlEnemyWave *wave,
                           OlWaveFront *front) {
    const OlTuning *tuning = sources->tuning;
    const OlTracks *tracks = sources->tracks;
    const int steps = sources->prices->horizon;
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
    const double cost = sources->prices->damage_taken * ol_bullet_damage(wave->power);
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
                           .cost = (float)(urgency * cost),
                           .below = wave->below};
    return true;
}

// The expected cost of the wave, summed over all the angles that we can reach.
static float danger_in_reach(const OlWaveFront *front) {
    const float reach = (float)(OL_MAX_SPEED * OL_SECTORS / OL_TAU) / front->speed;
    const int low = (int)ol_maxf(front->sector - reach, 0);
    const int high = (int)ol_minf(front->sector + reach, OL_SECTORS);
    return front->cost * (front->below[high] - front->below[low]);
}

// Keeps the most dangerous waves.
static void list_fronts(const OlRiskSources *sources, double effort, OlRisks *risks) {
    const float least = (float)(LEAST_DANGER * sources->prices->damage_taken);
    const int most = (int)(OL_MAX_FRONTS * (1 + effort) / 2);
    float dangers[OL_MAX_FRONTS];
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        const OlEnemyWave *wave = &sources->waves->items[i];
        OlWaveFront front;
        if (!ol_wave_threatens(wave) || !describe_front(sources, wave, &front)) {
            continue;
        }
        const float danger = danger_in_reach(&front);
        const bool full = risks->front_count == most;
        if (danger < (full ? dangers[most - 1] : least)) {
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

static void list_obstacles(const OlRiskSources *sources, OlRisks *risks) {
    const OlTuning *tuning = sources->tuning;
    const OlTracks *tracks = sources->tracks;
    const double cost = sources->prices->damage_taken * tuning->bump_cost;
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
                                                                     (float)cost,
                                                                     1,
                                                                     BUMP_STEPS};
        }
    }
}

static void list_recent_places(const OlRiskSources *sources, OlRisks *risks) {
    const OlTracks *tracks = sources->tracks;
    const int turn = tracks->world->turn;
    const double cost = risks->errand.turns_stayed >= LONG_REST
                            ? REST_DAMAGE * sources->prices->damage_taken
                            : sources->prices->recent_place;
    for (int i = 0; i < RECENT_PLACES && cost > 0; i++) {
        const OlVec then = ol_position_of(tracks, OL_US, turn - i * RECENT_SPACING);
        risks->obstacles[risks->obstacle_count++] =
            (OlObstacle){.x = (float)then.x,
                         .y = (float)then.y,
                         .reach = (float)sources->tuning->recent_reach,
                         .cost = (float)cost,
                         .first = NEAR_STEP,
                         .last = NEAR_STEP};
    }
}

void ol_list_risks(OlRiskSources sources, OlErrand errand, double effort, OlRisks *risks) {
    *risks = (OlRisks){.sources = sources, .errand = errand};
    if (sources.tuning->surfing) {
        list_fronts(&sources, effort, risks);
    }
    if (sources.tuning->hazard) {
        ol_list_hazards(sources.hazard, sources.prices->damage_taken, -sources.prices->damage_dealt,
                        &risks->hazards);
    }
    list_obstacles(&sources, risks);
    list_recent_places(&sources, risks);
}

void ol_drive_paths(const OlRisks *risks, const OlRules *rules, OlPaths *paths) {
    const OlRiskSources *sources = &risks->sources;
    sources->kernels->drive(paths, rules, sources->tracks->world->self.body,
                            (float)(WALL_DAMAGE * sources->prices->damage_taken));
}

static void add_waves(const OlRisks *risks, OlPaths *paths) {
    for (int i = 0; i < risks->front_count; i++) {
        risks->sources.kernels->add_wave(paths, &risks->fronts[i]);
    }
}

static void add_hazards(const OlRisks *risks, OlPaths *paths) {
    const OlRiskSources *sources = &risks->sources;
    sources->kernels->add_hazards(paths, NEAR_STEP, &risks->hazards,
                                  (float)sources->prices->near_place);
    sources->kernels->add_hazards(paths, paths->steps, &risks->hazards,
                                  (float)sources->prices->far_place);
}

static void add_obstacles(const OlRisks *risks, OlPaths *paths) {
    for (int i = 0; i < risks->obstacle_count; i++) {
        risks->sources.kernels->add_obstacle(paths, &risks->obstacles[i]);
    }
}

static void add_pursuit(const OlRisks *risks, OlPaths *paths) {
    const OlWorld *world = risks->sources.tracks->world;
    if (risks->errand.rammer_chance > 0 && world->tracked_enemies > 0) {
        ol_add_pursuit(paths, &world->rules, ol_enemy(world, 0)->latest.body,
                       (float)(risks->errand.rammer_chance * risks->sources.prices->damage_taken));
    }
}

static void add_errand(const OlRisks *risks, OlPaths *paths) {
    const OlErrand *errand = &risks->errand;
    const OlVec start = {paths->x[0][0], paths->y[0][0]};
    for (int i = 0; i < OL_PATHS; i++) {
        const OlVec end = {paths->x[paths->steps][i], paths->y[paths->steps][i]};
        const double beyond = ol_distance(end, errand->goal.position) - errand->goal.range;
        const double damage = risks->sources.tuning->goal_cost * ol_max(beyond, 0) -
                              ol_dot(errand->whim, ol_sub(end, start));
        paths->cost[i] += (float)(risks->sources.prices->damage_taken * damage);
    }
}

// A shot that misses one of two teammates who are close together often hits the other.
static void add_crowding(const OlRisks *risks, OlPaths *paths) {
    const OlRiskSources *sources = &risks->sources;
    const OlWorld *world = sources->tracks->world;
    for (int i = 0; i < world->tracked_teammates; i++) {
        const OlVec there = ol_planned_position(sources->plans, sources->tracks,
                                                world->teammates[i] + 1, world->turn + NEAR_STEP);
        const OlObstacle teammate = {
            .x = (float)there.x,
            .y = (float)there.y,
            .reach = (float)sources->tuning->spacing,
            .cost = (float)(sources->prices->damage_taken * sources->tuning->crowding),
            .first = paths->steps,
            .last = paths->steps};
        sources->kernels->add_obstacle(paths, &teammate);
    }
}

static const struct {
    const char *name;
    void (*add)(const OlRisks *risks, OlPaths *paths);
} CHARGES[] = {{"waves", add_waves},     {"places", add_hazards},     {"obstacles", add_obstacles},
               {"pursuit", add_pursuit}, {"teammates", add_crowding}, {"errand", add_errand}};
enum { CHARGE_COUNT = sizeof CHARGES / sizeof *CHARGES };

void ol_add_risks(const OlRisks *risks, OlPaths *paths) {
    for (int i = 0; i < CHARGE_COUNT; i++) {
        CHARGES[i].add(risks, paths);
    }
}

OlTerms ol_path_worth(const OlRisks *risks, OlPaths *paths, int path) {
    OlTerms terms = {1, {{"walls", -paths->cost[path]}}};
    for (int i = 0; i < CHARGE_COUNT; i++) {
        const float before = paths->cost[path];
        CHARGES[i].add(risks, paths);
        ol_terms_add(&terms, CHARGES[i].name, before - paths->cost[path]);
    }
    return terms;
}

OlCrossings ol_find_crossings(const OlRisks *risks, OlPaths *paths, int plan) {
    const float per_radian = (float)(OL_SECTORS / OL_TAU);
    OlCrossings crossings = {0};
    for (int path = 0; path < OL_PATHS; path++) {
        crossings.extra_cost[path] = paths->cost[path] - paths->cost[plan];
    }
    for (int i = 0; i < risks->front_count && i < OL_MAX_CROSSINGS; i++) {
        const OlWaveFront *front = &risks->fronts[i];
        OlCrossing *crossing = &crossings.items[crossings.count++];
        *crossing = (OlCrossing){.wave = risks->waves[i], .cost = front->cost};
        risks->sources.kernels->add_wave(paths, front);
        for (int path = 0; path < OL_PATHS; path++) {
            crossing->from[path] = front->sector + per_radian * paths->low[path];
            crossing->to[path] = front->sector + per_radian * paths->high[path];
        }
    }
    return crossings;
}
