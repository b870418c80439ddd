// Whom an enemy's wave was aimed at, and learning its aim from what became of it. We see a bullet
// only when it hits, so misses count too: they rule out the angles at which bots stood.
#ifndef OUTLAST_FLAGSHIP_WAVES_AIMS_H
#define OUTLAST_FLAGSHIP_WAVES_AIMS_H

#include "strategy/flagship/predict/forecaster.h"
#include "strategy/flagship/waves/enemy_wave.h"

// Forecasts a new wave's angle toward each of its likeliest targets.
void ol_aims_forecast(OlForecaster *forecaster, const OlTracks *tracks, OlEnemyWave *wave);

// The wave's bullet flew at `angle`, give or take `error`.
void ol_aims_learn_hit(OlForecaster *forecaster, const OlTracks *tracks, OlEnemyWave *wave,
                       double angle, double error);

// The wave has passed everyone whom it may have been meant for.
void ol_aims_learn_miss(OlForecaster *forecaster, OlEnemyWave *wave);

// The wave is over. A gun that learns has seen where its target went, so we log the same.
void ol_aims_log_visit(OlForecaster *forecaster, const OlTracks *tracks, const OlEnemyWave *wave);

#endif
