// Bullet shielding: stand still, so that the enemy's aim can be foreseen exactly, and shoot each of
// its bullets down with a weaker one. It runs out of energy without scoring.
#ifndef OUTLAST_FLAGSHIP_SHIELD_SHIELD_H
#define OUTLAST_FLAGSHIP_SHIELD_SHIELD_H

#include "strategy/flagship/shield/exact_aim.h"
#include "strategy/flagship/shield/trial.h"
#include "strategy/flagship/waves/energy_tracking.h"

#include <outlast/command.h>

// A shot at an enemy's bullet.
typedef struct OlParry {
    int wave, wave_turn; // the index and the turn of the wave that it is for
    int turn;            // on which it leaves
    int meeting_turn;    // on which we should hear that it has struck
    OlVec muzzle;
    double angle, power;
} OlParry;

typedef struct OlShield {
    const OlTracks *tracks;
    OlEnemyWaves *waves;
    const OlEnergyTracking *energies;

    bool raised;
    OlTrial trial;
    OlExactAim aim;
    OlVec post;       // where we stand
    int post_turn;    // since when; 0 until we have stopped
    OlParry prepared; // the latest
    // By the wave's index, of the latest parry that was fired.
    struct OlFiredParry {
        int wave_turn, meeting_turn;
    } fired[OL_MAX_ENEMY_WAVES];
} OlShield;

// It uses its arguments for as long as it lives. It is never raised unless the game has two bots
// and the tuning plays for the share.
OlShield ol_make_shield(const OlTuning *tuning, const OlTracks *tracks, OlEnemyWaves *waves,
                        const OlEnergyTracking *energies);

// Call for every tick, once the waves are up to date.
void ol_shield_observe(OlShield *shield, const OlObservation *observation);

// While it is raised: sets the command's speed, body turn, gun turn and fire power. False if it has
// no use for the gun.
bool ol_shield_decide(OlShield *shield, OlCommand *command);

#endif
