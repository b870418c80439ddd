// A whole brain: it circles the middle of the arena and shoots at the nearest enemy.
#include "orbit.h"

#include <outlast/circular_gun.h>
#include <outlast/radar.h>
#include <stdlib.h>

typedef struct Orbit {
    double radius, power; // the parameters
    OlVec centre;
    OlWorldModel *world;
    OlCircularGun *gun;
} Orbit;

static const OlParam PARAMS[] = {
    OL_NUMBER("orbit", Orbit, radius, 150, 50, 500, "of the circle that it drives"),
    OL_NUMBER("orbit", Orbit, power, 2, 0, 3, "of its shots; 0 holds fire"),
    {0},
};

static const OlParam *param_table(OlSettings settings, int index) {
    (void)settings;
    return index == 0 ? PARAMS : index == 1 ? ol_circular_gun_params() : NULL;
}

static void destroy(void *state) {
    Orbit *orbit = state;
    ol_circular_gun_destroy(orbit->gun);
    ol_world_model_destroy(orbit->world);
    free(orbit);
}

static void *create(const OlGame *game, OlSettings settings, uint64_t seed) {
    (void)seed;
    Orbit *orbit = malloc(sizeof *orbit);
    if (!orbit) {
        return NULL;
    }
    ol_params_load(PARAMS, settings, orbit);
    orbit->centre = (OlVec){game->rules.width / 2, game->rules.height / 2};
    orbit->world = ol_world_model_create(game);
    orbit->gun = ol_circular_gun_create(settings);
    if (!orbit->world || !orbit->gun) {
        destroy(orbit);
        return NULL;
    }
    return orbit;
}

static void observe(void *state, const OlObservation *observation) {
    const Orbit *orbit = state;
    ol_world_model_observe(orbit->world, observation);
}

// The gun rides on the body and the radar on the gun, so they are decided in that order.
static void decide(void *state, OlCommand *command) {
    const Orbit *orbit = state;
    const OlBody body = ol_world_model_self(orbit->world).body;
    const double ahead = ol_bearing(orbit->centre, body.position) + OL_PI / 4;
    const OlVec goal = ol_project(orbit->centre, ahead, orbit->radius);
    command->target_speed = OL_MAX_SPEED;
    command->body_turn = ol_wrap(ol_bearing(body.position, goal) - body.heading);

    const int target = ol_world_model_nearest_enemy(orbit->world);
    ol_circular_gun_fire(orbit->gun, orbit->world, target, orbit->power, command);
    ol_radar_scan_all(orbit->world, command);
    ol_world_model_draw(orbit->world, target, command);
}

const OlBrainType ORBIT = {.name = "orbit",
                           .summary = "circles the middle of the arena",
                           .create = create,
                           .observe = observe,
                           .decide = decide,
                           .destroy = destroy,
                           .param_table = param_table};
