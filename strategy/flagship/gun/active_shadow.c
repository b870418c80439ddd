#include "strategy/flagship/gun/active_shadow.h"

static void add_shadow(const OlCrossing *crossing, const OlShadow *shadow, float spared[OL_PATHS]) {
    const OlEnemyWave *wave = crossing->wave;
    const float centre = ol_wave_sector(wave, shadow->angle);
    const float half = (float)(shadow->half_width * OL_SECTORS / OL_TAU);
    for (int path = 0; path < OL_PATHS; path++) {
        const float from = ol_maxf(centre - half, crossing->from[path]);
        const float to = ol_minf(centre + half, crossing->to[path]);
        if (from < to) {
            spared[path] += crossing->cost * shadow->chance *
                            (ol_sum_below(wave->below, to) - ol_sum_below(wave->below, from));
        }
    }
}

double ol_points_spared(const OlRules *rules, const OlCrossings *crossings,
                        const OlOwnBullet *bullet) {
    float spared[OL_PATHS] = {0};
    for (int i = 0; i < crossings->count; i++) {
        OlShadow shadows[OL_MAX_SHADOWS];
        const int count = ol_find_shadows(rules, crossings->items[i].wave->circle, bullet, shadows);
        for (const OlShadow *shadow = shadows; shadow < shadows + count; shadow++) {
            add_shadow(&crossings->items[i], shadow, spared);
        }
    }
    float most = 0;
    for (int path = 0; path < OL_PATHS; path++) {
        most = ol_maxf(most, spared[path] - crossings->extra_cost[path]);
    }
    return most;
}
