// An OlCircularGun is the state of the published brains' part "circular".
#include <outlast/circular_gun.h>

#include "strategy/kit/world_model.h"
#include "strategy/published/recipe/part.h"
#include "strategy/world/team.h"

#include <stdlib.h>

extern const OlPart ol_gun_circular;

const OlParam *ol_circular_gun_params(void) { return ol_gun_circular.params; }

OlCircularGun *ol_circular_gun_create(OlSettings settings) {
    OlCircularGun *gun = calloc(1, ol_gun_circular.state_size);
    if (gun) {
        ol_params_load(ol_gun_circular.params, settings, gun);
    }
    return gun;
}

void ol_circular_gun_destroy(OlCircularGun *gun) { free(gun); }

void ol_circular_gun_fire(OlCircularGun *gun, const OlWorldModel *model, int target_id,
                          double power, OlCommand *command) {
    const OlWorld *world = &model->world;
    OlTurn turn = {.world = world, .command = command};
    turn.plan.target = ol_tracked_contact(world, target_id);
    turn.plan.next = ol_body_after(world, command);
    turn.plan.power = power > OL_MIN_POWER ? ol_min(power, OL_MAX_POWER) : OL_MIN_POWER;
    command->gun_turn = command->fire_power = 0;
    ol_gun_circular.decide(gun, &turn);
    if (!(power > 0) || ol_shot_endangers_teammate(world, world->self.body.position,
                                                   world->self.gun_heading, command->fire_power)) {
        command->fire_power = 0;
    }
}
