#include "strategy/flagship/kernels/hazard_inputs.h"

#define NO_ONE_NEAR 2000.0 // stands for the distance to a bot that does not exist

OlHazardEnemy ol_hazard_enemy(const OlRules *rules, const OlBotPlace *bots, int count, int us,
                              int enemy) {
    double nearest = NO_ONE_NEAR;
    double second_nearest = NO_ONE_NEAR;
    for (int other = 0; other < count; other++) {
        if (other != us && other != enemy) {
            const double distance = ol_distance(bots[other].position, bots[enemy].position);
            second_nearest = ol_min(second_nearest, ol_max(nearest, distance));
            nearest = ol_min(nearest, distance);
        }
    }
    return (OlHazardEnemy){.x = (float)bots[enemy].position.x,
                           .y = (float)bots[enemy].position.y,
                           .nearest = (float)nearest,
                           .second_nearest = (float)second_nearest,
                           .energy = (float)ol_max(bots[enemy].energy, 0),
                           .own_energy = (float)ol_max(bots[us].energy, 0),
                           .crowd = 1 / (float)(count - 1),
                           .width = (float)rules->width,
                           .height = (float)rules->height,
                           .flagship = 1};
}
