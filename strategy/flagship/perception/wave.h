// An enemy's bullet that we cannot see: a growing circle, and the chance of each angle on it.
#ifndef OUTLAST_FLAGSHIP_WAVE_H
#define OUTLAST_FLAGSHIP_WAVE_H

#include "strategy/flagship/learning/forecast.h"
#include "strategy/flagship/perception/trail.h"

enum { OL_MAX_WAVES = 64, OL_MAX_AIMS = 4 };

// From `turn` + k to the next turn, the bullet covers the distances k x speed to (k + 1) x speed.
typedef struct OlRipple {
    OlVec origin;
    double speed;
    int turn;
} OlRipple;

typedef struct OlWave {
    bool live; // the slot is in use
    int shooter;
    OlRipple ripple;
    double power;
    int found_turn, over_turn; // when we learned of it; when it had run its course, or 0
    int doubt;                 // by how many turns ripple.turn may be off
    bool struck;               // we know whom or what it hit
    bool refunded;             // the shooter's energy showed a hit
    bool studied;              // nothing more will be learned from it

    // Whom it may have been meant for, with us first. The last chance is that of a stray shot.
    int aim_count;
    OlForecast aims[OL_MAX_AIMS];
    float aim_chances[OL_MAX_AIMS + 1];

    // By sector, counter-clockwise from the angle `start`, which points away from us.
    double start;
    float mass[OL_COMPASS];   // the chance that it was fired there
    float open[OL_COMPASS];   // falls to 0 where it would have hit a bot, and did not
    float intact[OL_COMPASS]; // falls to 0 where a bullet of ours crosses it
    float below[OL_COMPASS + 1];
    bool below_is_current;
} OlWave;

// A bullet of our own.
typedef struct OlShot {
    int id;
    OlRipple ripple;
    OlVec direction;
} OlShot;

static inline double ol_ripple_radius(OlRipple ripple, int turn) {
    return (turn - ripple.turn) * ripple.speed;
}

// Whether its bullet may still be flying, and we have a forecast of where.
static inline bool ol_wave_threatens(const OlWave *wave) {
    return wave->live && wave->aim_count > 0 && !wave->struck && !wave->refunded &&
           !wave->over_turn;
}

// Where a bot was when the ripple reached its centre. False if its trail does not go that far yet.
bool ol_ripple_meeting(OlRipple ripple, const OlTrail *trail, OlVec *position);

// The radius of a circle that is as wide as a bot at `centre`, seen from `viewpoint`.
double ol_apparent_radius(const OlRules *rules, OlVec viewpoint, OlVec centre);

// An angle's place among the wave's sectors, from 0 to OL_COMPASS.
float ol_wave_sector(const OlWave *wave, double angle);

// Pools the aims into one density. Call it once, when they are forecast.
void ol_wave_pool_aims(OlWave *wave);

// Rules out, with this confidence, the angles that a bot covered unharmed on one turn.
void ol_wave_pass(OlWave *wave, const OlRules *rules, int turn, OlVec position, float confidence);

// Marks the angles at which our bullet would destroy the wave's.
void ol_wave_shade(OlWave *wave, const OlShot *shot);

// The running sum over sectors of the chance that a live bullet flies there.
const float *ol_wave_danger(OlWave *wave);

#endif
