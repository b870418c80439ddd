#include "strategy/flagship/shield/interception.h"

OlInterception ol_intercept_bullet(const OlRules *rules, OlWave theirs, double angle, OlWave ours) {
    const OlVec way = ol_direction(angle), muzzle = ol_sub(ours.origin, theirs.origin);
    const double abreast = ol_dot(way, muzzle), aside = ol_cross(way, muzzle);
    // Where hits are told at once, a bullet's first stretch is never tested.
    for (int turn = ours.turn + 1 - rules->hit_delay;; turn++) {
        // All four are distances along their bullet's line.
        const double tail = ol_wave_radius(theirs, turn), head = tail + theirs.speed;
        const double inner = ol_wave_radius(ours, turn), outer = inner + ours.speed;
        const double our_tail = abreast - sqrt(ol_max(inner * inner - aside * aside, 0));
        const double our_head = abreast - sqrt(ol_max(outer * outer - aside * aside, 0));
        if (tail > our_tail ||
            ol_bullet_meets_bot(rules, ol_scale(way, tail), ol_scale(way, head), muzzle)) {
            return (OlInterception){0};
        }
        const double from = ol_max(tail, our_head), to = ol_min(head, our_tail);
        if (from < to) {
            return (OlInterception){ol_bearing(muzzle, ol_scale(way, (from + to) / 2)), to - from,
                                    turn};
        }
    }
}
