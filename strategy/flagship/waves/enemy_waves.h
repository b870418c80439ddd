// Follows every enemy wave from its shot to its end, and has the forecaster learn from it.
#ifndef OUTLAST_FLAGSHIP_WAVES_ENEMY_WAVES_H
#define OUTLAST_FLAGSHIP_WAVES_ENEMY_WAVES_H

#include "strategy/flagship/waves/aims.h"

enum { OL_MAX_ENEMY_WAVES = 64 };

typedef struct OlSeenBullet {
    OlVec position;
    double power;
    int turn; // 0 for none
} OlSeenBullet;

// Set the first four, and zero the rest.
typedef struct OlEnemyWaves {
    const OlTuning *tuning;
    const OlTracks *tracks;
    const OlOwnBullets *own_bullets;
    OlForecaster *forecaster;

    int forecasts_left;                 // for new waves, this turn
    OlSeenBullet unmatched[OL_INDEXES]; // by shooter: one that we met before we knew of the shot
    OlEnemyWave items[OL_MAX_ENEMY_WAVES];
} OlEnemyWaves;

// Starts a turn: takes in our new bullets' shadows, and the enemy bullets that we were shown.
void ol_enemy_waves_observe(OlEnemyWaves *waves, const OlObservation *observation, double effort);

// A shot was detected. The shooter stood at the muzzle on `turn`, give or take `doubt`.
void ol_enemy_waves_add(OlEnemyWaves *waves, int shooter, double power, int turn, int doubt);

// A teammate says that it fired this bullet, which is at the muzzle.
void ol_enemy_waves_add_known(OlEnemyWaves *waves, int shooter, OlSeenBullet shot, double heading);

// A teammate says that a bullet ended there, on `victim` or else (OL_NOBODY) on another bullet.
void ol_enemy_waves_hear_of(OlEnemyWaves *waves, int shooter, OlSeenBullet seen, int victim);

// A wave's bullet was found to have hit another bot than us.
void ol_enemy_wave_hit_other(OlEnemyWaves *waves, OlEnemyWave *wave, int victim);

// Ends a turn: lets the waves pass the new part of each trail, and retires those that are over.
void ol_enemy_waves_advance(OlEnemyWaves *waves);

#endif
