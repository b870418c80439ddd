// Anti-gravity movement: enemies and walls push, and the bot drives along the sum.
#include "strategy/published/movement/drive.h"
#include "strategy/published/movement/guessed_shots.h"

static const double REFERENCE_AREA = 1000 * 1000; // for which strengths and ranges are stated
static const double LOOK_AHEAD = 100;             // how far along the force it steers
static const double NO_FORCE = 1e-9;

typedef struct Antigravity {
    double enemy, wall, margin;
    int by_energy;
    double close_range, close_boost, far_range;
    double corner, bullet, bullet_lead, teammate, smoothing, noise, spot, spot_turns;

    OlGuessedShots shots;
    OlVec force; // smoothed
    OlVec last_spot;
    int spot_turn; // when that was marked; 0 before the first
} Antigravity;

#define PARAM(...) OL_NUMBER("antigravity", Antigravity, __VA_ARGS__)
static const OlParam PARAMS[] = {
    PARAM(enemy, 50000, 0, 500000, "an enemy's push at distance 1; it falls with distance squared"),
    PARAM(wall, 20000, 0, 200000, "a wall's push"),
    PARAM(margin, 25, 22, 150, "distance from the walls to the safe rectangle"),
    OL_SWITCH("antigravity", Antigravity, by_energy, 1,
              "scale an enemy's push by its energy / 100"),
    PARAM(close_range, 340, 0, 600, "inside this range an enemy pushes harder"),
    PARAM(close_boost, 2.8, 1, 10, "how many times harder"),
    PARAM(far_range, 1000, 100, 1500, "beyond this range an enemy does not push"),
    PARAM(corner, 0.12, 0, 5, "the nearest corner's pull, the same at any distance"),
    PARAM(bullet, 19000, 0, 200000, "the push from a guessed enemy bullet"),
    PARAM(bullet_lead, 7, 0, 20, "turns ahead at which that bullet is placed"),
    PARAM(teammate, 200000, 0, 500000, "a teammate's push"),
    PARAM(smoothing, 0.55, 0, 0.95, "share of last turn's force that is kept"),
    PARAM(noise, 0.05, 0, 5, "the size of a random push each turn"),
    PARAM(spot, 1500, 0, 100000, "the push from the spot where it lately stood"),
    PARAM(spot_turns, 28, 1, 80, "turns after which that spot is marked anew"),
    {0},
};

static OlVec push(OlVec here, OlVec source, double strength) {
    const OlVec away = ol_sub(here, source);
    const double distance = ol_max(ol_length(away), 1);
    return ol_scale(away, strength / (distance * distance * distance));
}

static OlVec push_of_bots(const Antigravity *gravity, const OlWorld *world, double side_scale) {
    const OlVec here = world->self.body.position;
    OlVec sum = {0, 0};
    for (int i = 0; i < world->tracked_enemies; i++) {
        const OlContact *enemy = ol_enemy(world, i);
        const double distance = ol_distance(here, ol_seen_at(enemy)) / side_scale;
        if (distance <= gravity->far_range) {
            const double strength = gravity->enemy *
                                    (gravity->by_energy ? enemy->energy / OL_START_ENERGY : 1) *
                                    (distance < gravity->close_range ? gravity->close_boost : 1);
            sum = ol_add(sum, push(here, ol_seen_at(enemy), strength));
        }
    }
    for (int i = 0; i < world->tracked_teammates; i++) {
        sum = ol_add(sum, push(here, ol_seen_at(ol_teammate(world, i)), gravity->teammate));
    }
    return sum;
}

static OlVec push_of_walls(const Antigravity *gravity, const OlRules *rules, OlVec here) {
    const OlVec feet[] = {
        {0, here.y}, {rules->width, here.y}, {here.x, 0}, {here.x, rules->height}};
    OlVec sum = {0, 0};
    for (size_t i = 0; i < sizeof feet / sizeof *feet; i++) {
        sum = ol_add(sum, push(here, feet[i], gravity->wall));
    }
    return sum;
}

static OlVec push_of_bullets(const Antigravity *gravity, const OlWorld *world) {
    OlVec sum = {0, 0};
    for (int i = 0; i < gravity->shots.count; i++) {
        const OlGuessedShot *shot = &gravity->shots.items[i];
        const double range = ol_wave_radius(shot->wave, world->turn + (int)gravity->bullet_lead);
        const OlVec bullet = ol_add(shot->wave.origin, ol_scale(shot->direct, range));
        sum = ol_add(sum, push(world->self.body.position, bullet, gravity->bullet * shot->chance));
    }
    return sum;
}

static OlVec pull_of_corner(const Antigravity *gravity, const OlRules *rules, OlVec here) {
    const OlVec corner = {here.x < rules->width / 2 ? 0 : rules->width,
                          here.y < rules->height / 2 ? 0 : rules->height};
    return ol_scale(ol_sub(corner, here), gravity->corner / ol_max(ol_distance(corner, here), 1));
}

static OlVec net_force(const Antigravity *gravity, OlTurn *turn) {
    const OlWorld *world = turn->world;
    const OlVec here = world->self.body.position;
    // Distances grow with the arena's side, so a push that is to feel the same grows with its area.
    const double area_scale = world->rules.width * world->rules.height / REFERENCE_AREA;
    OlVec force = ol_scale(ol_add(push_of_bots(gravity, world, sqrt(area_scale)),
                                  push_of_walls(gravity, &world->rules, here)),
                           area_scale);
    force = ol_add(force, push_of_bullets(gravity, world));
    force = ol_add(force, pull_of_corner(gravity, &world->rules, here));
    force = ol_add(force, push(here, gravity->last_spot, gravity->spot));
    return ol_project(force, ol_random_between(turn->random, -OL_PI, OL_PI), gravity->noise);
}

static void observe(void *state, const OlWorld *world) {
    Antigravity *gravity = state;
    ol_guess_shots(&gravity->shots, world);
    if (!gravity->spot_turn || world->turn - gravity->spot_turn >= gravity->spot_turns) {
        // Just behind us: the very point on which we stand would push nowhere.
        gravity->last_spot = ol_trail_at(&gravity->shots.own_trail, world->turn - 1)->body.position;
        gravity->spot_turn = world->turn;
    }
}

static void decide(void *state, OlTurn *turn) {
    Antigravity *gravity = state;
    const OlWorld *world = turn->world;
    gravity->force = ol_add(ol_scale(gravity->force, gravity->smoothing),
                            ol_scale(net_force(gravity, turn), 1 - gravity->smoothing));
    const double size = ol_length(gravity->force);
    if (size > NO_FORCE) {
        const OlVec ahead =
            ol_add(world->self.body.position, ol_scale(gravity->force, LOOK_AHEAD / size));
        ol_drive_toward(turn, ol_nearest_inside(&world->rules, ahead, gravity->margin));
    }
}

const OlPart ol_movement_antigravity = {
    .params = PARAMS, .state_size = sizeof(Antigravity), .observe = observe, .decide = decide};
