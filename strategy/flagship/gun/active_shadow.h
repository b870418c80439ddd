// Active shadows, after Kev's BeepBoop: a shot is also worth the enemy bullets that it would shoot
// down before they reach a place where we could be.
#ifndef OUTLAST_FLAGSHIP_GUN_ACTIVE_SHADOW_H
#define OUTLAST_FLAGSHIP_GUN_ACTIVE_SHADOW_H

#include "strategy/flagship/waves/enemy_wave.h"

// The points that this bullet would spare us, if we then took the cheapest path.
double ol_points_spared(const OlRules *rules, const OlCrossings *crossings,
                        const OlOwnBullet *bullet);

#endif
