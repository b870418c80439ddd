#include "strategy/flagship/kernels/hazard_inputs.h"

// Usual sizes, which become the middle of an input's range.
#define USUAL_ENERGY 30.0F
#define DRAINED_ENERGY 2.0F
#define USUAL_SPACING 300.0F
#define USUAL_HIT_AGE 60.0F

typedef struct Rivals {
    int nearest;      // the enemy's own index if it has none
    float squared[3]; // the distances to the nearest three
} Rivals;

static OlVec now(const OlBotPlace *bot) { return bot->body.position; }

static OlVec soon(const OlBotPlace *bot) { return ol_add(bot->body.position, bot->drift); }

// The enemy's rivals but for us, with every bot where `place` puts it.
static Rivals find_rivals(const OlBotPlace *bots, int count, int us, int enemy,
                          OlVec (*place)(const OlBotPlace *)) {
    Rivals rivals = {enemy, {OL_NO_ONE_NEAR, OL_NO_ONE_NEAR, OL_NO_ONE_NEAR}};
    float *squared = rivals.squared;
    for (int other = 0; other < count; other++) {
        if (other != us && bots[other].side != bots[enemy].side) {
            const float apart =
                (float)ol_distance_squared(place(&bots[other]), place(&bots[enemy]));
            rivals.nearest = apart < squared[0] ? other : rivals.nearest;
            squared[2] = ol_minf(squared[2], ol_maxf(squared[1], apart));
            squared[1] = ol_minf(squared[1], ol_maxf(squared[0], apart));
            squared[0] = ol_minf(squared[0], apart);
        }
    }
    return rivals;
}

static float energy_of(const OlBotPlace *bot) { return (float)ol_max(bot->energy, 0); }

OlHazardEnemy ol_hazard_enemy(const OlRules *rules, const OlBotPlace *bots, int count, int us,
                              int enemy) {
    const OlBotPlace *bot = &bots[enemy];
    const OlVec facing = ol_direction(bot->body.heading);
    OlHazardEnemy seen = {.x = (float)bot->body.position.x,
                          .y = (float)bot->body.position.y,
                          .dx = (float)facing.x,
                          .dy = (float)facing.y,
                          .speed = (float)bot->body.speed,
                          .soon_x = (float)soon(bot).x,
                          .soon_y = (float)soon(bot).y,
                          .soon_rival_squared =
                              find_rivals(bots, count, us, enemy, soon).squared[0],
                          .width = (float)rules->width,
                          .height = (float)rules->height};
    const Rivals rivals = find_rivals(bots, count, us, enemy, now);
    memcpy(seen.rivals_squared, rivals.squared, sizeof seen.rivals_squared);
    const OlBotPlace *rival = &bots[rivals.nearest];
    const OlVec to_rival = ol_sub(rival->body.position, bot->body.position);
    seen.rival_dx = (float)(to_rival.x / (ol_length(to_rival) + 1));
    seen.rival_dy = (float)(to_rival.y / (ol_length(to_rival) + 1));

    const float energy = energy_of(bot), own_energy = energy_of(&bots[us]);
    const float side_wall = ol_wall_closeness(seen.x, seen.width);
    const float end_wall = ol_wall_closeness(seen.y, seen.height);
    const float fixed[OL_FIXED_INPUTS] = {
        ol_rescalef(energy, USUAL_ENERGY, -2, 2),
        ol_rescalef(own_energy, USUAL_ENERGY, -2, 2),
        2 / (float)(count - 1) - 1,
        ol_rescalef(sqrtf(seen.rivals_squared[0]), USUAL_SPACING, -2, 2),
        ol_rescalef(energy + 1, own_energy + 1, -1, 1),
        1, // OL_FLAGSHIP_INPUT
        ol_rescalef(energy, DRAINED_ENERGY, 3, -0.5F),
        ol_rescalef(energy_of(rival) + 1, own_energy + 1, -2, 2),
        ol_rescalef((float)bot->since_hit_us, USUAL_HIT_AGE, 3, -0.5F),
        ol_rescalef((float)bot->since_our_hit, USUAL_HIT_AGE, 3, -0.5F),
        3 * ol_maxf(side_wall, end_wall) - 1.5F,
        3 * ol_minf(side_wall, end_wall) - 1,
        fabsf(seen.speed) / (float)(OL_MAX_SPEED / 2) - 1,
    };
    memcpy(seen.fixed, fixed, sizeof fixed);
    return seen;
}

void ol_hazard_inputs(const OlHazardEnemy *enemies, int count, int which, OlBody body,
                      float inputs[OL_HAZARD_INPUTS]) {
    const OlVec facing = ol_direction(body.heading);
    OlSpot spot = ol_lonely_spot((float)body.position.x, (float)body.position.y, (float)facing.x,
                                 (float)facing.y);
    for (int i = 0; i < count; i++) {
        spot = ol_crowd_spot(spot, &enemies[i]);
    }
    float here[OL_SPOT_INPUTS];
    ol_spot_inputs(&enemies[which], spot, here, 1);
    for (int i = 0; i < OL_SPOT_INPUTS; i++) {
        inputs[OL_SPOT_PLACES[i]] = here[i];
    }
    memcpy(inputs + OL_FIRST_FIXED_INPUT, enemies[which].fixed, sizeof enemies[which].fixed);
    memcpy(inputs + OL_FIRST_CHARACTER_INPUT, enemies[which].character,
           sizeof enemies[which].character);
}
