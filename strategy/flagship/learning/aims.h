// Learning a shooter's aim from what became of its waves. We see a bullet only when it hits, so
// misses must count too: they rule out the angles at which bots stood.
#ifndef OUTLAST_FLAGSHIP_AIMS_H
#define OUTLAST_FLAGSHIP_AIMS_H

#include "strategy/flagship/mind.h"

// Forecasts whom a new wave was meant for, and where.
void ol_aims_forecast(OlMind *mind, OlWave *wave);

// The wave's bullet flew at `angle`, give or take `error`.
void ol_aims_learn_hit(OlMind *mind, OlWave *wave, double angle, double error);

// The wave has passed everyone whom it may have been meant for.
void ol_aims_learn_miss(OlMind *mind, OlWave *wave);

#endif
