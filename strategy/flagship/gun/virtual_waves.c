#include "strategy/flagship/gun/virtual_waves.h"

// In turns.
enum {
    SPACING = 8, // when no real shot comes sooner
    MARGIN = 3,  // no other wave this close before a real shot's
    LIFETIME = 120
};

OlQuestion ol_gun_question(const OlTracks *tracks, int target, OlVec muzzle, double power) {
    return (OlQuestion){.shooter = OL_US,
                        .target = target,
                        .origin = muzzle,
                        .power = power,
                        .known_turn = tracks->trails[target].last,
                        .shot_turn = tracks->world->turn + 1};
}

// Returns whether the wave goes on.
static bool follow(const OlForecast *forecast, const OlTracks *tracks, OlForecaster *forecaster) {
    const OlQuestion *question = &forecast->question;
    const OlWave wave = {question->origin, ol_bullet_speed(question->power), question->shot_turn};
    const OlTrail *trail = &tracks->trails[question->target];
    if (!ol_contact_of(tracks, question->target)->alive ||
        tracks->world->turn - wave.turn > LIFETIME) {
        return false;
    }
    // A bot's radius more, so that a real bullet's hit is reported while its wave still lives.
    OlVec position = ol_trail_end(trail).position;
    const double passed = ol_distance(wave.origin, position) + OL_BOT_RADIUS;
    if (ol_wave_radius(wave, trail->last) < passed ||
        !ol_wave_meets_trail(wave, trail, &position)) {
        return true;
    }
    const double angle = ol_bearing(wave.origin, position);
    float truth[OL_BINS];
    if (ol_fit(forecast->fan, forecast->odds, angle, 0, truth) > 0) {
        ol_learn_outcome(forecaster, forecast, truth, 1, 1);
    }
    ol_log_visit(forecaster, forecast, angle);
    return false;
}

static void start_waves(OlVirtualWaves *waves, const OlTracks *tracks, double power,
                        bool gun_is_hot, OlForecaster *forecaster) {
    const OlBody body = tracks->world->self.body;
    const OlVec muzzle = ol_project(body.position, body.heading, body.speed);
    int targets[OL_GUN_TARGETS];
    int count = ol_nearest_enemies(tracks, targets, OL_GUN_TARGETS);
    for (int i = 0; i < OL_MAX_VIRTUAL_WAVES && count > 0; i++) {
        if (!waves->items[i].live) {
            OlQuestion question = ol_gun_question(tracks, targets[--count], muzzle, power);
            question.is_virtual = gun_is_hot;
            ol_forecast(forecaster, question, &waves->items[i].forecast);
            waves->items[i].live = true;
        }
    }
    waves->latest_turn = tracks->world->turn;
}

static void log_hit(const OlVirtualWaves *waves, const OlOwnBullet *bullet,
                    OlForecaster *forecaster) {
    for (int i = 0; i < OL_MAX_VIRTUAL_WAVES; i++) {
        const OlForecast *forecast = &waves->items[i].forecast;
        const int late = bullet->circle.turn - forecast->question.shot_turn;
        if (waves->items[i].live && forecast->question.target == bullet->victim && late >= 0 &&
            late <= MARGIN) {
            ol_log_hit(forecaster, forecast, ol_angle(bullet->direction));
            return;
        }
    }
}

static double power_of(OlWave wave) {
    return (ol_bullet_speed(0) - wave.speed) / (ol_bullet_speed(0) - ol_bullet_speed(1));
}

void ol_virtual_waves_update(OlVirtualWaves *waves, const OlTracks *tracks,
                             const OlOwnBullets *bullets, double power, OlForecaster *forecaster) {
    const OlWorld *world = tracks->world;
    for (int i = 0; i < bullets->fired.count; i++) {
        const OlWave circle = bullets->fired.items[i].circle;
        ol_log_shot(forecaster, OL_US, power_of(circle), circle.turn);
    }
    for (int i = 0; i < bullets->ended.count; i++) {
        log_hit(waves, &bullets->ended.items[i], forecaster);
    }
    for (OlVirtualWave *wave = waves->items; wave < waves->items + OL_MAX_VIRTUAL_WAVES; wave++) {
        wave->live = wave->live && !world->new_round && follow(&wave->forecast, tracks, forecaster);
    }
    waves->latest_turn = world->new_round ? 0 : waves->latest_turn;
    const int wait = ol_turns_to_cool(&world->rules, world->self.gun_heat);
    const bool due = world->turn - waves->latest_turn >= SPACING;
    if (wait == 1 || (due && (wait == 0 || wait > MARGIN))) {
        start_waves(waves, tracks, power, wait > 1, forecaster);
    }
}
