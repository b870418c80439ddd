#include "strategy/published/recipe/recipe.h"

#include "strategy/published/movement/drive.h"
#include "strategy/published/movement/unstick.h"
#include "strategy/published/recipe/log.h"
#include "strategy/published/recipe/parts.h"
#include "strategy/world/draw_contacts.h"
#include "strategy/world/observe.h"
#include "strategy/world/scan.h"
#include "strategy/world/team.h"

#include <stdlib.h>
#include <string.h>

typedef enum Role { TARGET, MOVEMENT, POWER, GUN, RADAR, ROLES } Role;

#define DECLARE(role, name) extern const OlPart ol_##role##_##name;
#define NAME(role, name) #name,
#define ADDRESS(role, name) &ol_##role##_##name,
#define NAMES(PARTS) ((const char *const[]){PARTS(NAME) NULL})

OL_TARGET_PARTS(DECLARE)
OL_MOVEMENT_PARTS(DECLARE)
OL_POWER_PARTS(DECLARE)
OL_GUN_PARTS(DECLARE)
OL_RADAR_PARTS(DECLARE)

static const OlPart *const *const CHOICES[ROLES] = {
    [TARGET] = (const OlPart *const[]){OL_TARGET_PARTS(ADDRESS)},
    [MOVEMENT] = (const OlPart *const[]){OL_MOVEMENT_PARTS(ADDRESS)},
    [POWER] = (const OlPart *const[]){OL_POWER_PARTS(ADDRESS)},
    [GUN] = (const OlPart *const[]){OL_GUN_PARTS(ADDRESS)},
    [RADAR] = (const OlPart *const[]){OL_RADAR_PARTS(ADDRESS)},
};

typedef struct Slot {
    const OlPart *part;
    char *state; // followed by a copy of itself as it was at the start
} Slot;

typedef struct Recipe {
    int choices[ROLES];
    int share;
    Slot slots[ROLES];
    OlWorld world;
    OlRandom random;
    OlPlan last_plan;
    OlUnstick unstick;
    OlLogbook logbook;
} Recipe;

#define ROLE_PARAM(name, role, PARTS, meaning)                                                     \
    [role] = {name,        offsetof(Recipe, choices) + (role) * sizeof(int), 0, 0, 0, meaning,     \
              NAMES(PARTS)}

static const OlParam PARAMS[] = {
    ROLE_PARAM("target", TARGET, OL_TARGET_PARTS, "the part that picks an enemy"),
    ROLE_PARAM("movement", MOVEMENT, OL_MOVEMENT_PARTS, "the part that drives"),
    ROLE_PARAM("power", POWER, OL_POWER_PARTS, "the part that sets a shot's power"),
    ROLE_PARAM("gun", GUN, OL_GUN_PARTS, "the part that aims and fires"),
    ROLE_PARAM("radar", RADAR, OL_RADAR_PARTS, "the part that turns the radar"),
    OL_SWITCH("team", Recipe, share, 1, "send our scans and our target to teammates"),
    {0},
};

static const OlPart *chosen_part(int role, OlSettings settings) {
    return CHOICES[role][(int)ol_param_value(&PARAMS[role], settings)];
}

const OlParam *ol_recipe_param_table(OlSettings settings, int index) {
    static const OlParam NONE[] = {{0}};
    if (index == 0 || index > ROLES) {
        return index == 0 ? PARAMS : NULL;
    }
    const OlParam *params = chosen_part(index - 1, settings)->params;
    return params ? params : NONE;
}

void ol_recipe_destroy(void *state) {
    Recipe *recipe = state;
    for (int role = 0; role < ROLES; role++) {
        free(recipe->slots[role].state);
    }
    free(recipe);
}

void *ol_recipe_create(const OlGame *game, OlSettings settings, uint64_t seed) {
    Recipe *recipe = calloc(1, sizeof *recipe);
    if (!recipe) {
        return NULL;
    }
    ol_params_load(PARAMS, settings, recipe);
    ol_world_init(&recipe->world, game);
    recipe->random.state = seed;
    for (int role = 0; role < ROLES; role++) {
        const OlPart *part = CHOICES[role][recipe->choices[role]];
        char *state = calloc(2, part->state_size + 1); // never 0 bytes, which may give NULL
        recipe->slots[role] = (Slot){part, state};
        if (!state) {
            ol_recipe_destroy(recipe);
            return NULL;
        }
        ol_params_load(part->params, settings, state);
        memcpy(state + part->state_size, state, part->state_size);
    }
    return recipe;
}

void ol_recipe_observe(void *state, const OlObservation *observation) {
    Recipe *recipe = state;
    const OlWorld *world = &recipe->world;
    if (!ol_world_observe(&recipe->world, observation)) {
        return;
    }
    if (world->new_round) {
        recipe->last_plan = (OlPlan){0};
        recipe->unstick = (OlUnstick){0};
    }
    for (const Slot *slot = recipe->slots; slot < recipe->slots + ROLES; slot++) {
        if (world->new_round && !slot->part->learns) {
            memcpy(slot->state, slot->state + slot->part->state_size, slot->part->state_size);
        }
        if (slot->part->observe) {
            slot->part->observe(slot->state, world);
        }
    }
}

static void ask(const Recipe *recipe, Role role, OlTurn *turn) {
    recipe->slots[role].part->decide(recipe->slots[role].state, turn);
}

// Between the parts stand the rules that hold for every recipe: it breaks out when stuck, brakes
// before a wall, holds fire for a teammate, and looks where its teammates are.
void ol_recipe_decide(void *state, OlCommand *command) {
    Recipe *recipe = state;
    const OlWorld *world = &recipe->world;
    if (world->dead) {
        return;
    }
    const OlBotState *self = &world->self;
    OlTurn turn = {world, {0}, recipe->last_plan, command, &recipe->random};

    ask(recipe, TARGET, &turn);

    ask(recipe, MOVEMENT, &turn);
    ol_unstick(&recipe->unstick, &turn);
    turn.plan.next = ol_brake_for_walls(world, command);

    ask(recipe, POWER, &turn);
    ask(recipe, GUN, &turn);
    if (command->fire_power > 0 &&
        ol_shot_endangers_teammate(world, self->body.position, self->gun_heading,
                                   command->fire_power)) {
        command->fire_power = 0;
    }
    turn.plan.carried = ol_wrap(turn.plan.next.heading - self->body.heading) +
                        ol_clamp(command->gun_turn, -OL_MAX_GUN_TURN, OL_MAX_GUN_TURN);

    ask(recipe, RADAR, &turn);
    command->radar_turn =
        ol_scan_teammates(world, turn.plan.next.position, turn.plan.carried, command->radar_turn);

    if (recipe->share) {
        ol_team_report(world, turn.plan.target ? turn.plan.target->id : OL_NOBODY, command);
    }
    ol_log_news(&recipe->logbook, &turn);
    if (world->drawing) {
        ol_draw_contacts(world, turn.plan.target, command);
    }
    recipe->last_plan = turn.plan;
}
