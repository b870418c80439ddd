#include "strategy/flagship/outlast.h"

#include "strategy/flagship/tactics/footing.h"
#include "strategy/flagship/tactics/lookout.h"
#include "strategy/flagship/tactics/show.h"
#include "strategy/flagship/tactics/surfer.h"
#include "strategy/recipe/show.h"
#include "strategy/world/team.h"

#include <stdlib.h>

typedef struct Outlast {
    OlMind mind;
    OlFooting footing;
    OlSurfer surfer;
    OlGunner gunner;
    OlLookout lookout;
} Outlast;

static void *create(const OlGame *game, OlSettings settings, uint64_t seed) {
    // Room for the largest game; the pages of a smaller one's absent bots are never touched.
    Outlast *outlast = calloc(1, sizeof *outlast);
    if (outlast) {
        ol_mind_init(&outlast->mind, game, settings);
        ol_footing_init(&outlast->footing, &outlast->mind.world.rules);
        outlast->surfer.random.state = seed;
    }
    return outlast;
}

static void observe(void *state, const OlObservation *observation) {
    Outlast *outlast = state;
    if (ol_mind_observe(&outlast->mind, observation)) {
        ol_footing_observe(&outlast->footing, &outlast->mind.world, observation);
        if (outlast->mind.world.new_round) {
            ol_gunner_reset(&outlast->gunner);
        }
    }
}

static void decide(void *state, OlCommand *command) {
    Outlast *outlast = state;
    OlMind *mind = &outlast->mind;
    const OlWorld *world = &mind->world;
    if (world->dead) {
        return;
    }
    ol_surf(&outlast->surfer, mind, &outlast->footing.rules, command);
    const OlBody next = ol_footing_step(&outlast->footing, world, command);
    ol_gun(&outlast->gunner, mind, next, command);

    const int target = outlast->gunner.aim.target;
    const double carried = ol_wrap(next.heading - world->self.body.heading) + command->gun_turn;
    command->radar_turn = ol_look(&outlast->lookout, mind, next.position, carried, target);

    const OlContact *contact = target == OL_NOBODY ? NULL : &world->contacts[target];
    if (mind->tuning.team_share) {
        ol_team_report(world, contact ? contact->id : OL_NOBODY, command);
    }
    if (world->drawing) {
        ol_draw_contacts(world, contact, command);
        ol_show_aim(&outlast->gunner, next.position, command);
        ol_show_waves(mind, command);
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
    .destroy = free,
    .param_table = param_table,
};
