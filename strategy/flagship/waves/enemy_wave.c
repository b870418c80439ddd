#include "strategy/flagship/waves/enemy_wave.h"

#define SECTOR (OL_TAU / OL_SECTORS)
#define SHADOW_CONFIDENCE 0.98F // when the wave's turn is certain
#define LEAST_OPEN_MASS 0.1F    // limits how far what is left open is scaled up

double ol_apparent_radius(const OlRules *rules, OlVec viewpoint, OlVec centre) {
    const OlVec sight = ol_sub(centre, viewpoint);
    const double across = (fabs(sight.x) + fabs(sight.y) + 1) / (ol_length(sight) + 1);
    return OL_BOT_RADIUS * (rules->square_bots ? across : 1);
}

float ol_wave_sector(const OlEnemyWave *wave, double angle) {
    return (float)((ol_wrap(angle - wave->start - OL_PI) + OL_PI) / SECTOR);
}

static void add_aim(OlEnemyWave *wave, const OlForecast *aim, float chance) {
    const float centre = ol_wave_sector(wave, aim->fan.bearing);
    const float reach = (float)(fabs(aim->fan.span) / SECTOR);
    const float bins_per_sector = (float)(0.5 * OL_BINS * SECTOR / aim->fan.span);
    const int first = (int)(centre - reach + OL_SECTORS) - OL_SECTORS;
    float before = aim->fan.span > 0 ? 0 : 1;
    for (int sector = first; (float)sector < centre + reach; sector++) {
        const float bin = 0.5F * OL_BINS + ((float)sector + 1 - centre) * bins_per_sector;
        const float after = ol_chance_below(aim, bin);
        wave->mass[(sector + OL_SECTORS) % OL_SECTORS] += chance * fabsf(after - before);
        before = after;
    }
}

static void spread_evenly(OlEnemyWave *wave, double toward_us, float chance) {
    wave->start = toward_us - OL_PI;
    for (int sector = 0; sector < OL_SECTORS; sector++) {
        wave->mass[sector] = chance / OL_SECTORS;
        wave->open[sector] = 1;
        wave->shaded[sector] = 0;
    }
    wave->below_is_current = false;
}

void ol_wave_fix_angle(OlEnemyWave *wave, double angle, double toward_us) {
    wave->known = true;
    wave->direction = ol_direction(angle);
    spread_evenly(wave, toward_us, 0);
    wave->mass[(int)ol_wave_sector(wave, angle) % OL_SECTORS] = 1;
}

void ol_wave_pool_aims(OlEnemyWave *wave) {
    for (int i = 0; i < wave->aim_count; i++) {
        wave->aim_chances[i] = wave->aims[i].target_score;
    }
    wave->aim_chances[wave->aim_count] = 0;
    ol_softmax(wave->aim_chances, wave->aim_count + 1);
    spread_evenly(wave, wave->aims[0].fan.bearing, wave->aim_chances[wave->aim_count]);
    for (int i = 0; i < wave->aim_count; i++) {
        add_aim(wave, &wave->aims[i], wave->aim_chances[i]);
    }
}

// How much of a sector lies between two places among the sectors.
static float covered(int sector, float from, float to) {
    return ol_minf(to, (float)sector + 1) - ol_maxf(from, (float)sector);
}

static void rule_out(OlEnemyWave *wave, double angle, double half, float confidence) {
    const float from = ol_wave_sector(wave, angle) - (float)(half / SECTOR);
    const float to = from + (float)(2 * half / SECTOR);
    for (int sector = (int)(from + OL_SECTORS) - OL_SECTORS; (float)sector < to; sector++) {
        float *open = &wave->open[(sector + OL_SECTORS) % OL_SECTORS];
        *open = ol_minf(*open, 1 - confidence * covered(sector, from, to));
    }
    wave->below_is_current = false;
}

void ol_wave_pass(OlEnemyWave *wave, const OlRules *rules, int turn, OlVec position,
                  float confidence) {
    const OlWave circle = wave->circle;
    const double distance = ol_distance(circle.origin, position);
    const double inner = ol_wave_radius(circle, turn);
    const double gap = ol_max(ol_max(inner - distance, distance - inner - circle.speed), 0);
    if (gap < OL_BOT_RADIUS && distance > OL_BOT_RADIUS) {
        const double radius = ol_apparent_radius(rules, circle.origin, position);
        rule_out(wave, ol_bearing(circle.origin, position),
                 sqrt(radius * radius - gap * gap) / distance, confidence);
    }
}

static void add_shadows(OlEnemyWave *wave, const OlRules *rules, const OlOwnBullet *bullet,
                        int first_turn, float sign) {
    OlShadow shadows[OL_MAX_SHADOWS];
    const int count = ol_find_shadows(rules, wave->circle, bullet, shadows);
    for (const OlShadow *shadow = shadows; shadow < shadows + count; shadow++) {
        if (shadow->turn < first_turn) {
            continue;
        }
        const float half = (float)(shadow->half_width / SECTOR);
        const float from = ol_wave_sector(wave, shadow->angle) - half, to = from + 2 * half;
        for (int sector = (int)(from + OL_SECTORS) - OL_SECTORS; (float)sector < to; sector++) {
            wave->shaded[(sector + OL_SECTORS) % OL_SECTORS] +=
                sign * shadow->chance * covered(sector, from, to);
        }
        wave->below_is_current = false;
    }
}

void ol_wave_shade(OlEnemyWave *wave, const OlRules *rules, const OlOwnBullet *bullet) {
    add_shadows(wave, rules, bullet, 0, 1);
}

void ol_wave_unshade(OlEnemyWave *wave, const OlRules *rules, const OlOwnBullet *bullet, int turn) {
    add_shadows(wave, rules, bullet, turn, -1);
}

void ol_wave_sum_danger(OlEnemyWave *wave) {
    if (wave->below_is_current) {
        return;
    }
    const float confidence = SHADOW_CONFIDENCE / (float)(1 + wave->doubt);
    float open_mass = 0;
    wave->below[0] = 0;
    for (int sector = 0; sector < OL_SECTORS; sector++) {
        const float mass = wave->mass[sector] * wave->open[sector];
        open_mass += mass;
        const float intact = 1 - confidence * ol_minf(wave->shaded[sector], 1);
        wave->below[sector + 1] = wave->below[sector] + mass * intact;
    }
    // What was ruled out makes the rest likelier; what we shoot down does not.
    const float scale = 1 / ol_maxf(open_mass, LEAST_OPEN_MASS);
    for (int sector = 0; sector <= OL_SECTORS; sector++) {
        wave->below[sector] *= scale;
    }
    wave->below_is_current = true;
}
