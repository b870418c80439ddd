// Follows every bullet, ours and theirs, from the shot to its end.
#ifndef OUTLAST_FLAGSHIP_WATCH_H
#define OUTLAST_FLAGSHIP_WATCH_H

#include "strategy/flagship/mind.h"

// Takes in our own shots, and the bullets that we were shown.
void ol_watch_events(OlMind *mind, const OlObservation *observation);

// The ledger's findings. The shooter stood at the muzzle on `turn`, give or take `doubt`.
void ol_watch_shot(OlMind *mind, int shooter, double power, int turn, int doubt);
void ol_watch_hit_on_other(OlMind *mind, OlWave *wave, int victim);

// Lets the waves pass the new part of each trail, and retires those that have run their course.
void ol_watch_waves(OlMind *mind, const int trailed_to[OL_PLAYERS]);

#endif
