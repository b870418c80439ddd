#include "opponents.h"

#include <outlast/circular_gun.h>
#include <outlast/radar.h>
#include <outlast/random.h>
#include <outlast/steering.h>
#include <stdlib.h>

typedef struct Opponent {
    OlRules rules;
    OlRandom random;
    OlVec centre;
    OlWorldModel *world;
    OlCircularGun *gun;
    OlTrackedBot enemy, enemy_before; // on this turn and the last
    double way;                       // of the shielder's next step: 1 or -1
    bool has_aimed;
} Opponent;

static void *create(const OlGame *game, OlSettings settings, uint64_t seed) {
    (void)settings;
    Opponent *bot = malloc(sizeof *bot);
    *bot = (Opponent){.rules = game->rules,
                      .random = {seed},
                      .centre = {game->rules.width / 2, game->rules.height / 2},
                      .world = ol_world_model_create(game),
                      .gun = ol_circular_gun_create((OlSettings){0}),
                      .way = 1};
    return bot;
}

static void destroy(void *state) {
    Opponent *bot = state;
    ol_circular_gun_destroy(bot->gun);
    ol_world_model_destroy(bot->world);
    free(bot);
}

static void observe(void *state, const OlObservation *observation) {
    Opponent *bot = state;
    ol_world_model_observe(bot->world, observation);
    OlTrackedBot enemies[OL_MAX_BOTS];
    bot->enemy_before = bot->enemy;
    bot->enemy =
        ol_world_model_enemies(bot->world, enemies) ? enemies[0] : (OlTrackedBot){.id = OL_NOBODY};
}

static void drive_to(const Opponent *bot, OlVec goal, OlCommand *command) {
    const OlBody body = ol_world_model_self(bot->world).body;
    const double turn = ol_wrap(ol_bearing(body.position, goal) - body.heading);
    const bool backward = fabs(turn) > OL_PI / 2;
    const double speed = ol_min(ol_distance(body.position, goal) / 3, OL_MAX_SPEED);
    command->body_turn = backward ? ol_wrap(turn + OL_PI) : turn;
    command->target_speed = backward ? -speed : speed;
}

static void ram(void *state, OlCommand *command) {
    const Opponent *bot = state;
    OlVec ahead;
    if (ol_world_model_predict(bot->world, bot->enemy.id, 3, &ahead)) {
        drive_to(bot, ahead, command);
        ol_circular_gun_fire(bot->gun, bot->world, bot->enemy.id, OL_MAX_POWER, command);
    }
    ol_radar_scan_all(bot->world, command);
}

static void mirror(void *state, OlCommand *command) {
    const Opponent *bot = state;
    OlVec ahead;
    if (ol_world_model_predict(bot->world, bot->enemy.id, 3, &ahead)) {
        drive_to(bot, ol_sub(ol_scale(bot->centre, 2), ahead), command);
        ol_circular_gun_fire(bot->gun, bot->world, bot->enemy.id, 2, command);
    }
    ol_radar_scan_all(bot->world, command);
}

// Bullets on one line do not cross, so it steps one unit aside and fires on the next turn.
static void shield(void *state, OlCommand *command) {
    Opponent *bot = state;
    const OlBotState self = ol_world_model_self(bot->world);
    const OlVec here = self.body.position, origin = bot->enemy_before.body.position;
    const double power = bot->enemy_before.energy - bot->enemy.energy;
    if (bot->has_aimed) {
        command->fire_power = OL_MIN_POWER;
        bot->has_aimed = false;
    } else if (power > OL_MIN_POWER - 1e-6 && power < OL_MAX_POWER + 1e-6) {
        const double theirs = ol_bullet_speed(power), ours = ol_bullet_speed(OL_MIN_POWER);
        const double turns = (ol_distance(origin, here) + 2 * ours) / (ours + theirs);
        const OlVec meeting = ol_project(origin, ol_bearing(origin, here), turns * theirs);
        bot->way = -bot->way;
        command->target_speed = bot->way;
        const OlVec muzzle = ol_project(here, self.body.heading, bot->way);
        command->gun_turn = ol_wrap(ol_bearing(muzzle, meeting) - self.gun_heading);
        bot->has_aimed = true;
    } else if (bot->enemy.id != OL_NOBODY) {
        const double bearing = ol_bearing(here, bot->enemy.body.position);
        command->body_turn = ol_clamp(ol_wrap(bearing + OL_PI / 2 - self.body.heading), -0.1, 0.1);
        command->gun_turn = ol_wrap(bearing - self.gun_heading - command->body_turn);
    }
    ol_radar_scan_all(bot->world, command);
}

// Swings to and fro, side-on, and aims this far beside its enemy's centre.
static void snipe(Opponent *bot, double aside, OlCommand *command) {
    const OlBotState self = ol_world_model_self(bot->world);
    if (bot->enemy.id != OL_NOBODY) {
        const OlVec sight = ol_sub(bot->enemy.body.position, self.body.position);
        bot->way = ol_random_index(&bot->random, 10) ? bot->way : -bot->way;
        command->target_speed = bot->way * OL_MAX_SPEED;
        command->body_turn = ol_wrap(ol_angle(sight) + OL_PI / 2 - self.body.heading);
        command->fire_power = bot->has_aimed ? 2 : 0;
        bot->has_aimed =
            ol_point_gun(&bot->rules, &self, ol_angle(sight) + aside / ol_length(sight), command);
    }
    ol_radar_scan_all(bot->world, command);
}

static void skew(void *state, OlCommand *command) { snipe(state, 7, command); }

static void scatter(void *state, OlCommand *command) {
    Opponent *bot = state;
    snipe(bot, ol_random_between(&bot->random, -10, 10), command);
}

#define OPPONENT(tactic)                                                                           \
    {                                                                                              \
        .name = #tactic, .create = create, .observe = observe, .decide = (tactic),                 \
        .destroy = destroy                                                                         \
    }

const OlBrainType RAMMER = OPPONENT(ram), MIRROR = OPPONENT(mirror), SHIELDER = OPPONENT(shield);
const OlBrainType SKEWED = OPPONENT(skew), SCATTERER = OPPONENT(scatter);
