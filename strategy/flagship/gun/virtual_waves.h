// Virtual waves: shots that we may or may not fire, followed to learn where each target goes.
#ifndef OUTLAST_FLAGSHIP_GUN_VIRTUAL_WAVES_H
#define OUTLAST_FLAGSHIP_GUN_VIRTUAL_WAVES_H

#include "strategy/flagship/predict/forecaster.h"
#include "strategy/flagship/waves/own_bullets.h"

enum {
    OL_GUN_TARGETS = 4, // the nearest enemies, whom the gun considers
    OL_MAX_VIRTUAL_WAVES = 48,
};

typedef struct OlVirtualWave {
    bool live; // the slot is in use
    OlForecast forecast;
} OlVirtualWave;

// All zero to begin with.
typedef struct OlVirtualWaves {
    int latest_turn; // on which some were started
    OlVirtualWave items[OL_MAX_VIRTUAL_WAVES];
} OlVirtualWaves;

// The question for a shot that leaves `muzzle` on the next turn.
OlQuestion ol_gun_question(const OlTracks *tracks, int target, OlVec muzzle, double power);

// Has the forecaster learn from our hits and from the waves that have reached their targets, and
// starts new ones of this power.
void ol_virtual_waves_update(OlVirtualWaves *waves, const OlTracks *tracks,
                             const OlOwnBullets *bullets, double power, OlForecaster *forecaster);

#endif
