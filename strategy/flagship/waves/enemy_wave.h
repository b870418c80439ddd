// An enemy's bullet that we cannot see: a growing circle, and the chance of each angle on it.
// A teammate's bullet is a wave too, whose angle is known.
#ifndef OUTLAST_FLAGSHIP_WAVES_ENEMY_WAVE_H
#define OUTLAST_FLAGSHIP_WAVES_ENEMY_WAVE_H

#include "strategy/flagship/predict/forecast.h"
#include "strategy/flagship/waves/shadows.h"

enum { OL_MAX_AIMS = 4 };

typedef struct OlEnemyWave {
    bool live; // the slot is in use
    int shooter;
    OlWave circle;
    double power;
    int found_turn, over_turn; // when we learned of it; when it had run its course, or 0
    int doubt;                 // by how many turns circle.turn may be off
    bool struck;               // we know whom or what it hit
    bool refunded;             // the shooter's energy showed a hit
    bool studied;              // nothing more will be learned from it
    bool shielded; // it was fired at us behind the shield, and teaches nothing about dodging
    bool known;    // a teammate fired it, along `direction`
    OlVec direction;

    // Whom it may have been meant for, with us first. The last chance is that of a stray shot.
    int aim_count;
    OlForecast aims[OL_MAX_AIMS];
    float aim_chances[OL_MAX_AIMS + 1];

    // By sector, counter-clockwise from the angle `start`, which points away from us.
    double start;
    float mass[OL_SECTORS];      // the chance that it was fired there
    float open[OL_SECTORS];      // falls to 0 where it would have hit a bot, and did not
    float shaded[OL_SECTORS];    // the chances, added up, that a bullet of ours destroys it
    float below[OL_SECTORS + 1]; // the chance that a live bullet flies in a lower sector
    bool below_is_current;
} OlEnemyWave;

// Where each of a batch of paths meets a wave.
typedef struct OlCrossing {
    const OlEnemyWave *wave;
    float from[OL_PATHS], to[OL_PATHS]; // the sectors that our bot covers
    float cost;                         // of a sure hit
} OlCrossing;

enum { OL_MAX_CROSSINGS = 4 };

typedef struct OlCrossings {
    int count;
    OlCrossing items[OL_MAX_CROSSINGS];
    float extra_cost[OL_PATHS]; // by how much each path is dearer than the plan
} OlCrossings;

// Whether its bullet may still be flying, and we have a forecast of where.
static inline bool ol_wave_threatens(const OlEnemyWave *wave) {
    return wave->live && (wave->aim_count > 0 || wave->known) && !wave->struck && !wave->refunded &&
           !wave->over_turn;
}

// The radius of a circle that is as wide as a bot at `centre`, seen from `viewpoint`.
double ol_apparent_radius(const OlRules *rules, OlVec viewpoint, OlVec centre);

// An angle's place among the wave's sectors, from 0 to OL_SECTORS.
float ol_wave_sector(const OlEnemyWave *wave, double angle);

// Pools the aims into one density. Call it once, when they are forecast.
void ol_wave_pool_aims(OlEnemyWave *wave);

// In place of that, puts all its chance on one angle. `toward_us` is our bearing from its origin.
void ol_wave_fix_angle(OlEnemyWave *wave, double angle, double toward_us);

// Rules out, with this confidence, the angles that a bot covered unharmed on one turn.
void ol_wave_pass(OlEnemyWave *wave, const OlRules *rules, int turn, OlVec position,
                  float confidence);

// Adds the shadows of a bullet of ours.
void ol_wave_shade(OlEnemyWave *wave, const OlRules *rules, const OlOwnBullet *bullet);

// Takes back those that it would have cast from this turn on.
void ol_wave_unshade(OlEnemyWave *wave, const OlRules *rules, const OlOwnBullet *bullet, int turn);

// Brings `below` up to date.
void ol_wave_sum_danger(OlEnemyWave *wave);

#endif
