#include "strategy/flagship/movement/hazard.h"

#include "strategy/world/sides.h"

enum { SAMPLE_TURNS = 10 };
#define PRIOR_DAMAGE 60.0 // an enemy starts as if it had done, and taken, this much as expected

static OlBotPlace place_of(const OlHazard *hazard, int bot, int turns_ahead) {
    const OlTracks *tracks = hazard->tracks;
    const int turn = tracks->world->turn;
    const OlHitRecord *record = &hazard->hits->bots[bot];
    OlBody body = ol_trail_end(&tracks->trails[bot]);
    body.position = ol_position_of(tracks, bot, turn + turns_ahead);
    return (OlBotPlace){body, ol_energy_of(tracks, bot),
                        record->hit_us_turn ? turn - record->hit_us_turn : OL_NO_HIT,
                        record->our_hit_turn ? turn - record->our_hit_turn : OL_NO_HIT,
                        ol_side_of(tracks, bot)};
}

// Returns how many.
static int list_enemies(const OlHazard *hazard, int turns_ahead, int indexes[OL_HAZARD_ENEMIES],
                        OlHazardEnemy enemies[OL_HAZARD_ENEMIES]) {
    const OlTracks *tracks = hazard->tracks;
    OlBotPlace bots[OL_INDEXES];
    for (int i = 0; i < tracks->present_count; i++) {
        bots[i] = place_of(hazard, tracks->present[i], turns_ahead);
    }
    int count = 0;
    for (int i = 1; i < tracks->present_count && count < OL_HAZARD_ENEMIES; i++) {
        if (ol_is_enemy(tracks, tracks->present[i])) {
            indexes[count] = tracks->present[i];
            enemies[count++] =
                ol_hazard_enemy(&tracks->world->rules, bots, tracks->present_count, 0, i, true);
        }
    }
    return count;
}

static double real_over_expected(double real, double expected) {
    return (real + PRIOR_DAMAGE) / (expected + PRIOR_DAMAGE);
}

void ol_list_hazards(const OlHazard *hazard, int turns_ahead, double per_taken, double per_dealt,
                     OlHazards *hazards) {
    int indexes[OL_HAZARD_ENEMIES];
    hazards->network = hazard->network;
    hazards->count = list_enemies(hazard, turns_ahead, indexes, hazards->enemies);
    for (int i = 0; i < hazards->count; i++) {
        const OlHitRecord *real = &hazard->hits->bots[indexes[i]];
        const double *expected = hazard->expected[indexes[i]];
        hazards->per_taken[i] =
            (float)(per_taken * real_over_expected(real->damage_to_us, expected[OL_HAZARD_TAKEN]));
        hazards->per_dealt[i] = (float)(per_dealt * real_over_expected(real->damage_from_us,
                                                                       expected[OL_HAZARD_DEALT]));
    }
}

void ol_hazard_update(OlHazard *hazard) {
    const OlWorld *world = hazard->tracks->world;
    if (world->turn % SAMPLE_TURNS != 0) {
        return;
    }
    int indexes[OL_HAZARD_ENEMIES];
    OlHazardEnemy enemies[OL_HAZARD_ENEMIES];
    const int count = list_enemies(hazard, 0, indexes, enemies);
    for (int i = 0; i < count; i++) {
        float inputs[OL_HAZARD_INPUTS];
        OlActivations activations;
        ol_hazard_inputs(enemies, count, i, world->self.body, inputs);
        const float *outputs =
            ol_network_run(hazard->network, hazard->kernels, inputs, &activations);
        for (int kind = OL_HAZARD_TAKEN; kind <= OL_HAZARD_DEALT; kind++) {
            hazard->expected[indexes[i]][kind] +=
                ol_expf(outputs[kind]) * SAMPLE_TURNS / OL_HAZARD_TURNS;
        }
    }
}
