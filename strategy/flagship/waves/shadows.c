#include "strategy/flagship/waves/shadows.h"

int ol_find_shadows(const OlRules *rules, OlWave wave, const OlOwnBullet *bullet,
                    OlShadow shadows[OL_MAX_SHADOWS]) {
    const OlWave own = bullet->circle;
    const OlVec start = ol_sub(own.origin, wave.origin);
    const OlVec step = ol_scale(bullet->direction, own.speed);
    const int most_lag = rules->bullets_take_turns;
    // They cannot meet sooner than head-on.
    const double gap = ol_length(start) - ol_wave_radius(wave, own.turn);
    const int soonest = (int)ol_max(gap / (own.speed + wave.speed) - 2, 0);
    int count = 0;
    for (int turn = own.turn + soonest;; turn++) {
        const OlVec tail = ol_add(start, ol_scale(step, turn - own.turn));
        const double far = ol_length(tail);
        const double closing = far - ol_length(ol_add(tail, step));
        // A bullet that flies away from the wave's origin shades only what lies beyond it.
        const bool outward = !(closing > 0);
        if (outward ? !bullet->in_team || !ol_inside(rules, ol_add(wave.origin, tail), 0)
                    : far < ol_wave_radius(wave, turn - most_lag) && !bullet->in_team) {
            return count;
        }
        for (int lag = -most_lag; lag <= most_lag; lag++) {
            // The part of our bullet's stretch that lies within the wave's.
            const double inner = ol_wave_radius(wave, turn + lag);
            const double at_outer = (far - inner - wave.speed) / closing;
            const double at_inner = (far - inner) / closing;
            const double enters = ol_max(outward ? at_inner : at_outer, 0);
            const double leaves = ol_min(outward ? at_outer : at_inner, 1);
            if (inner >= 0 && enters < leaves && count < OL_MAX_SHADOWS) {
                const double from = ol_angle(ol_add(tail, ol_scale(step, enters)));
                const double half =
                    ol_wrap(ol_angle(ol_add(tail, ol_scale(step, leaves))) - from) / 2;
                shadows[count++] = (OlShadow){from + half, fabs(half), lag ? 0.5F : 1, turn};
            }
        }
    }
}
