#include "strategy/flagship/gun/active_shadow.h"

double ol_damage_spared(const OlRules *rules, const OlCrossings *crossings,
                        const OlOwnBullet *bullet) {
    double spared = 0;
    for (int i = 0; i < crossings->count; i++) {
        const OlCrossing *crossing = &crossings->items[i];
        const OlEnemyWave *wave = crossing->wave;
        OlShadow shadows[OL_MAX_SHADOWS];
        const int count = ol_find_shadows(rules, wave->circle, bullet, shadows);
        for (const OlShadow *shadow = shadows; shadow < shadows + count; shadow++) {
            const float centre = ol_wave_sector(wave, shadow->angle);
            const float half = (float)(shadow->half_width * OL_SECTORS / OL_TAU);
            const float from = ol_maxf(centre - half, crossing->from);
            const float to = ol_minf(centre + half, crossing->to);
            if (from < to) {
                spared += crossing->cost * shadow->chance *
                          (ol_sum_below(wave->below, to) - ol_sum_below(wave->below, from));
            }
        }
    }
    return spared;
}
