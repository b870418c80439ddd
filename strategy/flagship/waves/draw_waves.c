#include "strategy/flagship/waves/draw_waves.h"

#define RED_CHANCE 0.06 // in one piece of a wave
#define FAINTEST_CHANCE 0.004
enum { PIECE_SECTORS = 8, PIECES = 24 };

void ol_draw_waves(const OlEnemyWaves *waves, OlCommand *command) {
    const OlWorld *world = waves->tracks->world;
    const OlVec here = world->self.body.position;
    ol_draw_part(command, "Enemy waves: red where the bullet is likeliest");
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        const OlEnemyWave *wave = &waves->items[i];
        const OlVec origin = wave->circle.origin;
        const double radius = ol_wave_radius(wave->circle, world->turn);
        if (!ol_wave_threatens(wave) || radius > ol_distance(origin, here) + OL_BOT_RADIUS) {
            continue;
        }
        const float *below = wave->below;
        for (int piece = -PIECES / 2; piece < PIECES / 2; piece++) {
            const int sector = OL_SECTORS / 2 + piece * PIECE_SECTORS;
            const double chance = below[sector + PIECE_SECTORS] - below[sector];
            const double from = wave->start + sector * OL_TAU / OL_SECTORS;
            const double to = from + PIECE_SECTORS * OL_TAU / OL_SECTORS;
            if (chance > FAINTEST_CHANCE) {
                ol_draw_line(command, ol_project(origin, from, radius),
                             ol_project(origin, to, radius), ol_heat_colour(chance / RED_CHANCE));
            }
        }
    }
}
