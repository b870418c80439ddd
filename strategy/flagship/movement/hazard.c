#include "strategy/flagship/movement/hazard.h"

enum { SAMPLE_TURNS = 10 };
#define PRIOR_DAMAGE 60.0 // an enemy starts as if it had done, and taken, this much as expected

int ol_list_hazard_enemies(const OlTracks *tracks, int turns_ahead, int indexes[OL_HAZARD_ENEMIES],
                           OlHazardEnemy enemies[OL_HAZARD_ENEMIES]) {
    OlBotPlace bots[OL_INDEXES];
    for (int i = 0; i < tracks->present_count; i++) {
        const int bot = tracks->present[i];
        bots[i] = (OlBotPlace){ol_position_of(tracks, bot, tracks->world->turn + turns_ahead),
                               ol_energy_of(tracks, bot)};
    }
    int count = 0;
    for (int i = 1; i < tracks->present_count && count < OL_HAZARD_ENEMIES; i++) {
        if (ol_is_enemy(tracks, tracks->present[i])) {
            indexes[count] = tracks->present[i];
            enemies[count++] =
                ol_hazard_enemy(&tracks->world->rules, bots, tracks->present_count, 0, i);
        }
    }
    return count;
}

void ol_hazard_update(OlHazard *hazard) {
    const OlWorld *world = hazard->tracks->world;
    if (world->turn % SAMPLE_TURNS != 0) {
        return;
    }
    int indexes[OL_HAZARD_ENEMIES];
    OlHazardEnemy enemies[OL_HAZARD_ENEMIES];
    const int count = ol_list_hazard_enemies(hazard->tracks, 0, indexes, enemies);
    const OlVec here = world->self.body.position;
    const OlVec facing = ol_direction(world->self.body.heading);
    for (int i = 0; i < count; i++) {
        float inputs[OL_HAZARD_INPUTS];
        OlActivations activations;
        ol_hazard_inputs(&enemies[i], (float)here.x, (float)here.y, (float)facing.x,
                         (float)facing.y, inputs, 1);
        const float *outputs =
            ol_network_run(hazard->network, hazard->kernels, inputs, &activations);
        for (int kind = OL_HAZARD_TAKEN; kind <= OL_HAZARD_DEALT; kind++) {
            hazard->expected[indexes[i]][kind] +=
                ol_expf(outputs[kind]) * SAMPLE_TURNS / OL_HAZARD_TURNS;
        }
    }
}

double ol_hazard_factor(const OlHazard *hazard, int enemy, int kind) {
    const OlHitRecord *record = &hazard->hits->bots[enemy];
    const double real = kind == OL_HAZARD_TAKEN ? record->damage_to_us : record->damage_from_us;
    return (real + PRIOR_DAMAGE) / (hazard->expected[enemy][kind] + PRIOR_DAMAGE);
}
