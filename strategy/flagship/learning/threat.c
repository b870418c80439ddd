#include "strategy/flagship/learning/threat.h"

enum { SAMPLE_TURNS = 10 };
#define PRIOR_DAMAGE 60.0 // an enemy starts as if it had done, and taken, this much as foretold

int ol_list_rivals(const OlMind *mind, int turns_ahead, int enemies[OL_MAX_RIVALS],
                   OlRival rivals[OL_MAX_RIVALS]) {
    OlStanding bots[OL_PLAYERS];
    for (int i = 0; i < mind->present_count; i++) {
        bots[i] =
            (OlStanding){ol_player_position(mind, mind->present[i], mind->world.turn + turns_ahead),
                         ol_player_energy(mind, mind->present[i])};
    }
    int count = 0;
    for (int i = 1; i < mind->present_count && count < OL_MAX_RIVALS; i++) {
        if (ol_is_enemy(mind, mind->present[i])) {
            enemies[count] = mind->present[i];
            rivals[count++] = ol_rival(&mind->world.rules, bots, mind->present_count, 0, i);
        }
    }
    return count;
}

void ol_threat_update(OlMind *mind) {
    if (mind->world.turn % SAMPLE_TURNS != 0) {
        return;
    }
    int enemies[OL_MAX_RIVALS];
    OlRival rivals[OL_MAX_RIVALS];
    const int count = ol_list_rivals(mind, 0, enemies, rivals);
    const OlVec here = mind->world.self.body.position;
    const OlVec facing = ol_direction(mind->world.self.body.heading);
    for (int i = 0; i < count; i++) {
        float inputs[OL_HAZARD_INPUTS];
        OlActivations activations;
        ol_hazard_inputs(&rivals[i], (float)here.x, (float)here.y, (float)facing.x, (float)facing.y,
                         inputs, 1);
        const float *outputs =
            ol_network_run(&OL_HAZARD_NETWORK, mind->kernels, inputs, &activations);
        for (int kind = OL_HAZARD_TAKEN; kind <= OL_HAZARD_DEALT; kind++) {
            mind->players[enemies[i]].tallies[kind].foretold +=
                ol_expf(outputs[kind]) * SAMPLE_TURNS / OL_HAZARD_TURNS;
        }
    }
}

double ol_threat_factor(OlTally tally) {
    return (tally.real + PRIOR_DAMAGE) / (tally.foretold + PRIOR_DAMAGE);
}
