#include "strategy/flagship/learning/aims.h"

#include "strategy/flagship/learning/evidence.h"

// Us, and the others nearest to the shooter.
static int list_targets(const OlMind *mind, const OlWave *wave, int targets[OL_MAX_AIMS]) {
    double distances[OL_MAX_AIMS];
    int count = 1;
    targets[0] = OL_US;
    for (int i = 1; i < mind->present_count; i++) {
        const int other = mind->present[i];
        const double distance = ol_distance_squared(
            wave->ripple.origin, ol_player_position(mind, other, wave->ripple.turn));
        if (other == wave->shooter || (count == OL_MAX_AIMS && distance >= distances[count - 1])) {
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

void ol_aims_forecast(OlMind *mind, OlWave *wave) {
    int targets[OL_MAX_AIMS] = {0};
    wave->aim_count = list_targets(mind, wave, targets);
    for (int i = 0; i < wave->aim_count; i++) {
        // The gun was turned on the turn before the shot.
        const int aimed = wave->ripple.turn - 1;
        const int seen = mind->players[targets[i]].trail.last;
        const OlQuestion question = {.shooter = wave->shooter,
                                     .target = targets[i],
                                     .origin = wave->ripple.origin,
                                     .power = wave->power,
                                     .known_turn = aimed < seen ? aimed : seen,
                                     .shot_turn = wave->ripple.turn,
                                     .doubt = wave->doubt};
        ol_forecast(mind, question, &wave->aims[i]);
    }
    ol_wave_pool_aims(wave);
}

// One step of expectation-maximisation. `truths` is where in each aim's bins the bullet can have
// flown, given that aim; `chances` is in proportion to each aim's chance, and then a stray's.
static void learn(OlMind *mind, OlWave *wave, float truths[OL_MAX_AIMS][OL_BINS], float *chances) {
    OlExperience *experience = &mind->players[wave->shooter].as_shooter;
    float total = 1e-9F;
    for (int i = 0; i <= wave->aim_count; i++) {
        total += chances[i];
    }
    for (int i = 0; i < wave->aim_count; i++) {
        const OlForecast *aim = &wave->aims[i];
        float gradient[OL_OUTPUTS];
        chances[i] /= total;
        ol_output_gradient(&aim->evidence, aim->odds, truths[i], chances[i], wave->aim_chances[i],
                           gradient);
        ol_forecast_learn(aim, mind->kernels, gradient, mind->tuning.aim_rate, experience);
    }
    wave->studied = true;
}

// The aim whose target lies nearest to this angle, for its fan and its distance.
static const OlForecast *plainest_aim(const OlMind *mind, const OlWave *wave, double angle) {
    const OlForecast *plainest = NULL;
    double least = INFINITY;
    for (int i = 0; i < wave->aim_count; i++) {
        const OlForecast *aim = &wave->aims[i];
        const double off = fabs(ol_wrap(angle - aim->fan.bearing) / aim->fan.span);
        const OlVec target = ol_player_position(mind, aim->question.target, wave->ripple.turn);
        const double strain = (1 + 2 * off) * ol_distance(wave->ripple.origin, target);
        if (off < 1 && strain < least) {
            least = strain;
            plainest = aim;
        }
    }
    return plainest;
}

void ol_aims_learn_hit(OlMind *mind, OlWave *wave, double angle, double error) {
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
    learn(mind, wave, truths, chances);

    const OlForecast *aim = plainest_aim(mind, wave, angle);
    if (aim) {
        ol_marks_add(&mind->players[wave->shooter].as_shooter.hits, aim, angle);
    }
}

void ol_aims_learn_miss(OlMind *mind, OlWave *wave) {
    float truths[OL_MAX_AIMS][OL_BINS];
    float chances[OL_MAX_AIMS + 1] = {0};
    for (int i = 0; i < wave->aim_count; i++) {
        const OlForecast *aim = &wave->aims[i];
        for (int bin = 0; bin < OL_BINS; bin++) {
            const float sector = ol_wave_sector(wave, ol_fan_angle(aim->fan, bin + 0.5));
            truths[i][bin] = aim->odds[bin] * wave->open[(int)sector % OL_COMPASS];
        }
        chances[i] = wave->aim_chances[i] * ol_normalise(truths[i]);
    }
    chances[wave->aim_count] = wave->aim_chances[wave->aim_count];
    learn(mind, wave, truths, chances);
}
