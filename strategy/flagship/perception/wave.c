#include "strategy/flagship/perception/wave.h"

#define SECTOR (OL_TAU / OL_COMPASS)
#define SHADOW_CONFIDENCE 0.95F // when the wave's turn is certain
#define LEAST_OPEN_MASS 0.1F    // keeps a wave that all but must have hit from filling what is left

bool ol_ripple_meeting(OlRipple ripple, const OlTrail *trail, OlVec *position) {
    for (int turn = ripple.turn > trail->first ? ripple.turn : trail->first; turn <= trail->last;
         turn++) {
        *position = ol_trail_at(trail, turn)->body.position;
        const double front = ol_ripple_radius(ripple, turn + 1);
        if (front * front >= ol_distance_squared(ripple.origin, *position)) {
            return true;
        }
    }
    return false;
}

double ol_apparent_radius(const OlRules *rules, OlVec viewpoint, OlVec centre) {
    const OlVec sight = ol_sub(centre, viewpoint);
    const double across = (fabs(sight.x) + fabs(sight.y) + 1) / (ol_length(sight) + 1);
    return OL_BOT_RADIUS * (rules->square_bots ? across : 1);
}

float ol_wave_sector(const OlWave *wave, double angle) {
    return (float)((ol_wrap(angle - wave->start - OL_PI) + OL_PI) / SECTOR);
}

static void add_aim(OlWave *wave, const OlForecast *aim, float chance) {
    const float centre = ol_wave_sector(wave, aim->fan.bearing);
    const float reach = (float)(fabs(aim->fan.span) / SECTOR);
    const float bins_per_sector = (float)(0.5 * OL_BINS * SECTOR / aim->fan.span);
    const int first = (int)(centre - reach + OL_COMPASS) - OL_COMPASS;
    float before = aim->fan.span > 0 ? 0 : 1;
    for (int sector = first; (float)sector < centre + reach; sector++) {
        const float bin = 0.5F * OL_BINS + ((float)sector + 1 - centre) * bins_per_sector;
        const float after = ol_chance_below(aim, bin);
        wave->mass[(sector + OL_COMPASS) % OL_COMPASS] += chance * fabsf(after - before);
        before = after;
    }
}

void ol_wave_pool_aims(OlWave *wave) {
    for (int i = 0; i < wave->aim_count; i++) {
        wave->aim_chances[i] = wave->aims[i].appeal;
    }
    wave->aim_chances[wave->aim_count] = 0;
    ol_softmax(wave->aim_chances, wave->aim_count + 1);
    wave->start = wave->aims[0].fan.bearing - OL_PI;
    const float stray = wave->aim_chances[wave->aim_count] / OL_COMPASS;
    for (int sector = 0; sector < OL_COMPASS; sector++) {
        wave->mass[sector] = stray;
        wave->open[sector] = 1;
        wave->intact[sector] = 1;
    }
    for (int i = 0; i < wave->aim_count; i++) {
        add_aim(wave, &wave->aims[i], wave->aim_chances[i]);
    }
    wave->below_is_current = false;
}

// Lowers a table over angle +- half. A sector that is partly covered is partly lowered.
static void lower(OlWave *wave, float *table, double angle, double half, float confidence) {
    const float from = ol_wave_sector(wave, angle) - (float)(half / SECTOR);
    const float to = from + (float)(2 * half / SECTOR);
    for (int sector = (int)(from + OL_COMPASS) - OL_COMPASS; (float)sector < to; sector++) {
        const float covered = ol_minf(to, (float)sector + 1) - ol_maxf(from, (float)sector);
        float *entry = &table[(sector + OL_COMPASS) % OL_COMPASS];
        *entry = ol_minf(*entry, 1 - confidence * covered);
    }
    wave->below_is_current = false;
}

void ol_wave_pass(OlWave *wave, const OlRules *rules, int turn, OlVec position, float confidence) {
    const OlRipple ripple = wave->ripple;
    const double distance = ol_distance(ripple.origin, position);
    const double inner = ol_ripple_radius(ripple, turn);
    const double gap = ol_max(ol_max(inner - distance, distance - inner - ripple.speed), 0);
    if (gap < OL_BOT_RADIUS && distance > OL_BOT_RADIUS) {
        const double radius = ol_apparent_radius(rules, ripple.origin, position);
        lower(wave, wave->open, ol_bearing(ripple.origin, position),
              sqrt(radius * radius - gap * gap) / distance, confidence);
    }
}

void ol_wave_shade(OlWave *wave, const OlShot *shot) {
    enum { LONGEST_FLIGHT = 100 };
    const OlVec origin = wave->ripple.origin;
    const OlVec step = ol_scale(shot->direction, shot->ripple.speed);
    const int first = shot->ripple.turn > wave->ripple.turn ? shot->ripple.turn : wave->ripple.turn;
    for (int turn = first; turn < first + LONGEST_FLIGHT; turn++) {
        const OlVec tail = ol_add(shot->ripple.origin, ol_scale(step, turn - shot->ripple.turn));
        const double far = ol_distance(origin, tail);
        const double closing = far - ol_distance(origin, ol_add(tail, step));
        const double inner = ol_ripple_radius(wave->ripple, turn);
        if (closing <= 0 || far < inner) {
            return;
        }
        // The part of this turn's stretch that lies within the wave's.
        const double enters = ol_max((far - inner - wave->ripple.speed) / closing, 0);
        const double leaves = ol_min((far - inner) / closing, 1);
        if (enters < leaves) {
            const double from = ol_bearing(origin, ol_add(tail, ol_scale(step, enters)));
            const double half =
                ol_wrap(ol_bearing(origin, ol_add(tail, ol_scale(step, leaves))) - from) / 2;
            lower(wave, wave->intact, from + half, fabs(half),
                  SHADOW_CONFIDENCE / (float)(1 + wave->doubt));
        }
    }
}

const float *ol_wave_danger(OlWave *wave) {
    if (!wave->below_is_current) {
        float open_mass = 0;
        wave->below[0] = 0;
        for (int sector = 0; sector < OL_COMPASS; sector++) {
            const float mass = wave->mass[sector] * wave->open[sector];
            open_mass += mass;
            wave->below[sector + 1] = wave->below[sector] + mass * wave->intact[sector];
        }
        // What was ruled out makes the rest likelier; what we shoot down does not.
        const float scale = 1 / ol_maxf(open_mass, LEAST_OPEN_MASS);
        for (int sector = 0; sector <= OL_COMPASS; sector++) {
            wave->below[sector] *= scale;
        }
        wave->below_is_current = true;
    }
    return wave->below;
}
