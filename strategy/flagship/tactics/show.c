#include "strategy/flagship/tactics/show.h"

#define PATH_COLOUR 0xFFFFFFE0U
#define DENSITY_COLOUR 0x40C8FFC0U
#define AIM_COLOUR 0xFFE040E0U
#define RED_COST 4.0    // energy above the cheapest path's
#define RED_CHANCE 0.06 // in one piece of a wave
#define FAINTEST_CHANCE 0.004
#define LONGEST_RAY 120.0
#define AIM_LENGTH 300.0
enum { PATH_STRIDE = 2, PIECE_SECTORS = 8, PIECES = 24, RAY_SECTORS = 4 };

static OlVec point_of(const OlPaths *paths, int path, int step) {
    return (OlVec){paths->x[step][path], paths->y[step][path]};
}

void ol_show_candidates(const OlPaths *paths, OlCommand *command) {
    float least = paths->cost[0];
    for (int i = 1; i < OL_PATHS; i++) {
        least = ol_minf(least, paths->cost[i]);
    }
    for (int i = 0; i < OL_PATHS; i++) {
        ol_draw_disc(command, point_of(paths, i, paths->steps), 3,
                     ol_heat_colour((paths->cost[i] - least) / RED_COST));
    }
}

void ol_show_path(const OlPaths *paths, int path, OlCommand *command) {
    for (int step = PATH_STRIDE; step <= paths->steps; step += PATH_STRIDE) {
        ol_draw_line(command, point_of(paths, path, step - PATH_STRIDE),
                     point_of(paths, path, step), PATH_COLOUR);
    }
}

void ol_show_waves(OlMind *mind, OlCommand *command) {
    const OlVec here = mind->world.self.body.position;
    for (int i = 0; i < OL_MAX_WAVES; i++) {
        OlWave *wave = &mind->waves[i];
        const OlVec origin = wave->ripple.origin;
        const double radius = ol_ripple_radius(wave->ripple, mind->world.turn);
        if (!ol_wave_threatens(wave) || radius > ol_distance(origin, here) + OL_BOT_RADIUS) {
            continue;
        }
        const float *below = ol_wave_danger(wave);
        for (int piece = -PIECES / 2; piece < PIECES / 2; piece++) {
            const int sector = OL_COMPASS / 2 + piece * PIECE_SECTORS;
            const double chance = below[sector + PIECE_SECTORS] - below[sector];
            const double from = wave->start + sector * OL_TAU / OL_COMPASS;
            const double to = from + PIECE_SECTORS * OL_TAU / OL_COMPASS;
            if (chance > FAINTEST_CHANCE) {
                ol_draw_line(command, ol_project(origin, from, radius),
                             ol_project(origin, to, radius), ol_heat_colour(chance / RED_CHANCE));
            }
        }
    }
}

void ol_show_aim(const OlGunner *gunner, OlVec muzzle, OlCommand *command) {
    float peak = 0;
    for (int sector = 0; sector < OL_COMPASS; sector++) {
        peak = ol_maxf(peak, gunner->points[sector]);
    }
    for (int sector = 0; sector < OL_COMPASS; sector += RAY_SECTORS) {
        if (gunner->points[sector] > peak / 10) {
            const double angle = ol_sector_angle(sector);
            const double length = LONGEST_RAY * gunner->points[sector] / peak;
            ol_draw_line(command, ol_project(muzzle, angle, 2 * OL_BOT_RADIUS),
                         ol_project(muzzle, angle, 2 * OL_BOT_RADIUS + length), DENSITY_COLOUR);
        }
    }
    ol_draw_line(command, muzzle, ol_project(muzzle, gunner->aim.angle, AIM_LENGTH), AIM_COLOUR);
}
