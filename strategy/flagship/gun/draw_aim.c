#include "strategy/flagship/gun/draw_aim.h"

#define DENSITY_COLOUR 0x40C8FFC0U
#define AIM_COLOUR 0xFFE040E0U
#define LONGEST_RAY 120.0
#define FAINTEST_RAY 0.1F // of the peak
#define AIM_LENGTH 300.0
enum { RAY_SECTORS = 4 };

void ol_draw_aim(const OlGun *gun, OlVec muzzle, OlCommand *command) {
    float peak = 0;
    for (int sector = 0; sector < OL_SECTORS; sector++) {
        peak = ol_maxf(peak, gun->points[sector]);
    }
    ol_draw_part(command, "What a shot in each direction is worth");
    for (int sector = 0; sector < OL_SECTORS; sector += RAY_SECTORS) {
        if (gun->points[sector] > peak * FAINTEST_RAY) {
            const double angle = ol_sector_angle(sector);
            const double length = LONGEST_RAY * gun->points[sector] / peak;
            ol_draw_line(command, ol_project(muzzle, angle, 2 * OL_BOT_RADIUS),
                         ol_project(muzzle, angle, 2 * OL_BOT_RADIUS + length), DENSITY_COLOUR);
        }
    }
    ol_draw_part(command, "Aim");
    const double aim = ol_aim_for(gun, gun->tracks->world->turn + 1)->angle;
    ol_draw_line(command, muzzle, ol_project(muzzle, aim, AIM_LENGTH), AIM_COLOUR);
}
