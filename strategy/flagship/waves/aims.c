#include "strategy/flagship/waves/aims.h"

#include "strategy/world/sides.h"

#define OFF_CENTRE_PENALTY 2 // how much farther a target counts at the edge of its fan

// Us, and the shooter's nearest other rivals.
static int list_targets(const OlTracks *tracks, const OlEnemyWave *wave, int targets[OL_MAX_AIMS]) {
    double distances[OL_MAX_AIMS];
    int count = 1;
    targets[0] = OL_US;
    for (int i = 1; i < tracks->present_count; i++) {
        const int other = tracks->present[i];
        const double distance = ol_distance_squared(
            wave->circle.origin, ol_position_of(tracks, other, wave->circle.turn));
        if (!ol_are_rivals(tracks, other, wave->shooter) ||
            (count == OL_MAX_AIMS && distance >= distances[count - 1])) {
            continue;
        }
        count += count < OL_MAX_AIMS;
        int place = count - 1;
        for (; place > 1 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            targets[place] = targets[place - 1];
        }
        distances[place] = distance;
        targets[place] = other;
    }
    return count;
}

void ol_aims_forecast(OlForecaster *forecaster, const OlTracks *tracks, OlEnemyWave *wave) {
    int targets[OL_MAX_AIMS] = {0};
    wave->aim_count = list_targets(tracks, wave, targets);
    for (int i = 0; i < wave->aim_count; i++) {
        // The gun was turned on the turn before the shot.
        const int aimed = wave->circle.turn - 1;
        const int seen = tracks->trails[targets[i]].last;
        const OlQuestion question = {.shooter = wave->shooter,
                                     .target = targets[i],
                                     .origin = wave->circle.origin,
                                     .power = wave->power,
                                     .known_turn = aimed < seen ? aimed : seen,
                                     .shot_turn = wave->circle.turn,
                                     .doubt = wave->doubt};
        ol_forecast(forecaster, question, &wave->aims[i]);
    }
    ol_wave_pool_aims(wave);
    ol_log_shot(forecaster, wave->shooter, wave->power, wave->circle.turn);
}

// One step of expectation-maximisation. `truths` is where in each aim's bins the bullet can have
// flown, given that aim; `chances` is in proportion to each aim's chance, and then a stray's.
static void learn(OlForecaster *forecaster, OlEnemyWave *wave, float truths[OL_MAX_AIMS][OL_BINS],
                  float *chances) {
    float total = 1e-9F;
    for (int i = 0; i <= wave->aim_count; i++) {
        total += chances[i];
    }
    for (int i = 0; i < wave->aim_count; i++) {
        ol_learn_outcome(forecaster, &wave->aims[i], truths[i], chances[i] / total,
                         wave->aim_chances[i]);
    }
    wave->studied = true;
}

// The aim at the nearest target whose fan holds this angle, or NULL.
static const OlForecast *nearest_aim(const OlTracks *tracks, const OlEnemyWave *wave,
                                     double angle) {
    const OlForecast *nearest = NULL;
    double least = INFINITY;
    for (int i = 0; i < wave->aim_count; i++) {
        const OlForecast *aim = &wave->aims[i];
        const double off = fabs(ol_wrap(angle - aim->fan.bearing) / aim->fan.span);
        const OlVec target = ol_position_of(tracks, aim->question.target, wave->circle.turn);
        const double distance =
            (1 + OFF_CENTRE_PENALTY * off) * ol_distance(wave->circle.origin, target);
        if (off < 1 && distance < least) {
            least = distance;
            nearest = aim;
        }
    }
    return nearest;
}

void ol_aims_learn_hit(OlForecaster *forecaster, const OlTracks *tracks, OlEnemyWave *wave,
                       double angle, double error) {
    if (wave->studied) {
        return;
    }
    float truths[OL_MAX_AIMS][OL_BINS];
    float chances[OL_MAX_AIMS + 1] = {0};
    for (int i = 0; i < wave->aim_count; i++) {
        const OlForecast *aim = &wave->aims[i];
        chances[i] = wave->aim_chances[i] * ol_fit(aim->fan, aim->odds, angle, error, truths[i]);
    }
    chances[wave->aim_count] = wave->aim_chances[wave->aim_count] / (float)OL_TAU;
    learn(forecaster, wave, truths, chances);

    const OlForecast *aim = nearest_aim(tracks, wave, angle);
    if (aim) {
        ol_log_hit(forecaster, aim, angle);
    }
}

void ol_aims_learn_miss(OlForecaster *forecaster, OlEnemyWave *wave) {
    float truths[OL_MAX_AIMS][OL_BINS];
    float chances[OL_MAX_AIMS + 1] = {0};
    for (int i = 0; i < wave->aim_count; i++) {
        const OlForecast *aim = &wave->aims[i];
        for (int bin = 0; bin < OL_BINS; bin++) {
            const float sector = ol_wave_sector(wave, ol_fan_angle(aim->fan, bin + 0.5));
            truths[i][bin] = aim->odds[bin] * wave->open[(int)sector % OL_SECTORS];
        }
        chances[i] = wave->aim_chances[i] * ol_normalise(truths[i]);
    }
    chances[wave->aim_count] = wave->aim_chances[wave->aim_count];
    learn(forecaster, wave, truths, chances);
}

void ol_aims_log_visit(OlForecaster *forecaster, const OlTracks *tracks, const OlEnemyWave *wave) {
    const bool at_another = wave->aim_count > 1 && wave->aim_chances[1] > wave->aim_chances[0];
    const OlForecast *aim = &wave->aims[at_another];
    OlVec position;
    if (ol_wave_meets_trail(wave->circle, &tracks->trails[aim->question.target], &position)) {
        ol_log_visit(forecaster, aim, ol_bearing(wave->circle.origin, position));
    }
}
