#include "strategy/flagship/outlast.h"

#include "strategy/flagship/gun/draw_aim.h"
#include "strategy/flagship/parts.h"
#include "strategy/flagship/shield/draw_shield.h"
#include "strategy/flagship/waves/draw_waves.h"
#include "strategy/world/draw_contacts.h"
#include "strategy/world/observe.h"
#include "strategy/world/team.h"

#include <stdlib.h>

#define FULL_EFFORT_US 10000.0 // the turn timeout from which there is room for all the work
#define FULL_EFFORT_BOTS 12.0  // the largest crowd for which there is
#define LEAST_EFFORT 0.25

static void *create(const OlGame *game, OlSettings settings, uint64_t seed) {
    OlOutlast *outlast = calloc(1, sizeof *outlast);
    OlNetworks *networks =
        ol_networks_create(game->weights ? game->weights : &OL_SHIPPED_WEIGHTS, NULL, 0);
    if (!outlast || !networks) {
        free(outlast);
        free(networks);
        return NULL;
    }
    ol_params_load(OL_TUNING, settings, &outlast->tuning);
    outlast->networks = networks;
    outlast->seed = seed;
    outlast->turn_timeout_us = game->turn_timeout_us;
    ol_world_init(&outlast->world, game);
    ol_physics_check_init(&outlast->physics, &outlast->world.rules);
    return outlast;
}

static void destroy(void *state) {
    OlOutlast *outlast = state;
    ol_parts_destroy(outlast->parts);
    free(outlast->networks);
    free(outlast);
}

// Only a tick says how many bots play. Should more turn up later, the parts start afresh.
static void size_by_game(OlOutlast *outlast) {
    const OlWorld *world = &outlast->world;
    int others = world->enemy_count;
    for (int slot = 0; slot < world->contact_count; slot++) {
        others += world->contacts[slot].teammate;
    }
    const int bots = 1 + (int)ol_clamp(others, world->contact_count, OL_MAX_BOTS);
    if (!outlast->parts || outlast->parts->tracks->capacity < bots) {
        ol_parts_destroy(outlast->parts);
        outlast->parts = ol_parts_create(outlast, bots);
    }
    const double for_time = outlast->turn_timeout_us / FULL_EFFORT_US;
    const double for_crowd = FULL_EFFORT_BOTS / (world->enemy_count + 1);
    outlast->effort = ol_clamp(ol_min(for_time, for_crowd), LEAST_EFFORT, 1);
}

static void observe(void *state, const OlObservation *observation) {
    OlOutlast *outlast = state;
    if (!ol_world_observe(&outlast->world, observation)) {
        return;
    }
    size_by_game(outlast);
    OlParts *parts = outlast->parts;
    if (!parts) {
        return;
    }
    if (outlast->world.new_round) {
        ol_gun_reset(&parts->gun);
    }

    // 1. Where has everyone been?
    ol_physics_check_observe(&outlast->physics, &outlast->world, observation);
    ol_tracks_update(parts->tracks);
    ol_log_movement(parts->forecaster);

    // 2. What became of the bullets, and who has fired?
    ol_hit_log_update(&parts->hits, parts->tracks, observation);
    ol_own_bullets_update(&parts->own_bullets, parts->tracks, observation);
    ol_enemy_waves_observe(&parts->waves, observation, outlast->effort);
    if (outlast->tuning.team_share) {
        ol_news_receive(&outlast->world, observation, &parts->waves, &parts->hits);
        ol_plans_receive(&parts->plans, &outlast->world, observation);
        ol_news_gather(&parts->news, &outlast->world, observation);
    }
    ol_track_energy(&parts->energies, parts->tracks, observation, &parts->waves, &parts->hits);
    ol_enemy_waves_advance(&parts->waves);
    ol_shield_observe(&parts->shield, observation);
    if (outlast->tuning.team_sides) {
        ol_infer_sides(&parts->side_evidence, parts->tracks, &parts->hits, &outlast->world.sides);
    }

    // 3. What does that teach the gun and the movement?
    ol_virtual_waves_update(&parts->virtual_waves, parts->tracks, &parts->own_bullets,
                            parts->gun.usual_power, parts->forecaster);
    if (!parts->shield.raised) {
        ol_hit_rates_update(&parts->hit_rates, parts->tracks, &parts->waves, observation,
                            ol_aim_for(&parts->gun, outlast->world.turn - 1)->chance);
        ol_hit_log_count_turn(&parts->hits, parts->tracks);
    }
    ol_value_update(&parts->value);
    ol_movement_observe(&parts->movement);
}

static void decide(void *state, OlCommand *command) {
    OlOutlast *outlast = state;
    OlParts *parts = outlast->parts;
    const OlWorld *world = &outlast->world;
    if (world->dead || !parts) {
        return;
    }

    // 4. Move, or stand behind the shield.
    OlTerms path = {0};
    const bool parrying = parts->shield.raised && ol_shield_decide(&parts->shield, command);
    if (!parts->shield.raised) {
        ol_move(&parts->movement, &outlast->physics.rules, outlast->effort, command,
                outlast->tuning.explain ? &path : NULL);
    }
    const OlBody next = ol_physics_check_move(&outlast->physics, world, command);

    // 5. Aim from where that move ends, and fire.
    if (!parrying) {
        ol_aim_and_fire(&parts->gun, next, &parts->movement.crossings, outlast->effort, command);
    }
    const int target = parts->gun.aim.target;

    // 6. Turn the radar, which the body and the gun carry along.
    ol_turn_radar(&parts->radar, parts->tracks, next, target,
                  ol_aim_for(&parts->gun, world->turn + 1)->angle, command);

    // 7. Tell the team, and whoever is watching.
    const OlContact *contact = target == OL_NOBODY ? NULL : ol_contact_of(parts->tracks, target);
    if (outlast->tuning.team_share) {
        ol_team_report(world, contact ? contact->id : OL_NOBODY, command);
        ol_news_send(&parts->news, world, command);
        ol_plan_send(&parts->movement.path, world, command);
    }
    if (outlast->tuning.explain && command->fire_power > 0) {
        ol_terms_log(path, "path", command);
        ol_explain_aim(&parts->gun, command);
    }
    if (world->drawing) {
        ol_draw_contacts(world, contact, command);
        ol_draw_shield(&parts->shield, command);
        if (!parrying) {
            ol_draw_aim(&parts->gun, next.position, command);
        }
        ol_draw_waves(&parts->waves, command);
    }
}

static const OlParam *param_table(OlSettings settings, int index) {
    (void)settings;
    return index == 0 ? OL_TUNING : NULL;
}

const OlBrainType OL_OUTLAST = {
    .name = "outlast",
    .summary = "the flagship: surfs every wave along whole paths, and aims by expected score",
    .create = create,
    .observe = observe,
    .decide = decide,
    .destroy = destroy,
    .param_table = param_table,
    .check_weights = ol_check_weights,
    .weights = &OL_SHIPPED_WEIGHTS,
};
