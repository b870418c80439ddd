// Bullet shadows: the angles of an enemy wave at which its bullet would collide with one of ours.
#ifndef OUTLAST_FLAGSHIP_WAVES_SHADOWS_H
#define OUTLAST_FLAGSHIP_WAVES_SHADOWS_H

#include "strategy/flagship/waves/own_bullets.h"

enum { OL_MAX_SHADOWS = 48 }; // a bullet that flies along with a wave casts one on each turn

typedef struct OlShadow {
    double angle, half_width; // as seen from the wave's origin
    float chance;             // of the collision
    int turn;                 // on which our bullet covers that stretch
} OlShadow;

// The shadows that a bullet casts on a wave if it flies on. Returns how many.
int ol_find_shadows(const OlRules *rules, OlWave wave, const OlOwnBullet *bullet,
                    OlShadow shadows[OL_MAX_SHADOWS]);

#endif
