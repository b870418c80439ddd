#include "strategy/flagship/waves/enemy_waves.h"

#define SAME_POWER 1e-3
#define THIRD_PARTY_CONFIDENCE 0.7F // that a wave missed where another bot's filled-in trail lay
#define FORECASTS_PER_TURN 8        // of new waves, at full effort
enum {
    FORECAST_SHOOTERS = 12, // the nearest; the others' waves serve only the energy tracking
    AFTERMATH_TURNS = 10,   // for which a wave stays once it is over, until the scans catch up
    MATCH_TURNS = 3,        // by which a bullet that we meet may be off its wave
};

// How far the wave is from being this bullet, seen on that turn; negative if it cannot be.
static double mismatch(const OlEnemyWave *wave, OlSeenBullet seen) {
    const double gap = fabs(ol_distance(wave->circle.origin, seen.position) -
                            ol_wave_radius(wave->circle, seen.turn));
    const bool possible = !wave->struck && fabs(wave->power - seen.power) < SAME_POWER &&
                          gap < (wave->doubt + MATCH_TURNS) * wave->circle.speed + OL_BOT_RADIUS;
    return possible ? gap : -1;
}

static OlOwnBullet bullet_of(const OlEnemyWave *known) {
    return (OlOwnBullet){.circle = known->circle, .direction = known->direction, .in_team = true};
}

static bool takes_shadows(const OlEnemyWaves *waves, const OlEnemyWave *wave) {
    return waves->tuning->shadows && ol_wave_threatens(wave) && !wave->known;
}

// Call before a wave is marked as having hit something: a teammate's casts no more shadows.
static void stop(OlEnemyWaves *waves, const OlEnemyWave *stopped, int turn) {
    const OlRules *rules = &waves->tracks->world->rules;
    if (!stopped->known || !ol_wave_threatens(stopped)) {
        return;
    }
    const OlOwnBullet bullet = bullet_of(stopped);
    for (OlEnemyWave *wave = waves->items; wave < waves->items + OL_MAX_ENEMY_WAVES; wave++) {
        if (takes_shadows(waves, wave)) {
            ol_wave_unshade(wave, rules, &bullet, turn + 1 - rules->hit_delay);
        }
    }
}

static void strike(OlEnemyWaves *waves, OlEnemyWave *wave, OlSeenBullet seen) {
    stop(waves, wave, seen.turn);
    wave->struck = true;
    wave->refunded = true; // the energy tracking has that from the event
    ol_aims_learn_hit(waves->forecaster, waves->tracks, wave,
                      ol_bearing(wave->circle.origin, seen.position), 0);
}

// The shooter's wave that fits the bullet best, or NULL.
static OlEnemyWave *find_wave(OlEnemyWaves *waves, int shooter, OlSeenBullet seen) {
    OlEnemyWave *best = NULL;
    double least = INFINITY;
    for (OlEnemyWave *wave = waves->items; wave < waves->items + OL_MAX_ENEMY_WAVES; wave++) {
        const double gap = wave->live && wave->shooter == shooter ? mismatch(wave, seen) : -1;
        if (gap >= 0 && gap < least) {
            least = gap;
            best = wave;
        }
    }
    return best;
}

static void match_bullet(OlEnemyWaves *waves, const OlBullet *bullet) {
    const OlWorld *world = waves->tracks->world;
    const int shooter = ol_index_of(waves->tracks, bullet->owner);
    if (shooter == OL_US || shooter == OL_NOBODY) {
        return;
    }
    const OlSeenBullet seen = {ol_nearest_inside(&world->rules, bullet->position, 0), bullet->power,
                               world->turn};
    OlEnemyWave *wave = find_wave(waves, shooter, seen);
    if (wave) {
        strike(waves, wave, seen);
    } else {
        waves->unmatched[shooter] = seen;
    }
}

// A scan may have shown the hit's change of energy already, or may yet. So that change is left for
// the energy tracking to find, which is sure of a wave that is either struck or refunded.
void ol_enemy_waves_hear_of(OlEnemyWaves *waves, int shooter, OlSeenBullet seen, int victim) {
    OlEnemyWave *wave = find_wave(waves, shooter, seen);
    if (!wave) {
        waves->unmatched[shooter] = seen;
    } else if (victim == OL_NOBODY) {
        strike(waves, wave, seen);
    } else if (ol_is_enemy(waves->tracks, victim)) {
        stop(waves, wave, seen.turn);
        wave->refunded = true;
    } else {
        const bool refunded = wave->refunded;
        strike(waves, wave, seen);
        wave->refunded = refunded;
    }
}

static void cast_shadows(const OlEnemyWaves *waves, OlEnemyWave *wave,
                         const OlBulletList *bullets) {
    for (int i = 0; i < bullets->count && waves->tuning->shadows; i++) {
        ol_wave_shade(wave, &waves->tracks->world->rules, &bullets->items[i]);
    }
}

static void cast_teammates_shadows(const OlEnemyWaves *waves, OlEnemyWave *wave) {
    for (int i = 0; i < OL_MAX_ENEMY_WAVES && waves->tuning->shadows; i++) {
        if (waves->items[i].known && ol_wave_threatens(&waves->items[i])) {
            const OlOwnBullet bullet = bullet_of(&waves->items[i]);
            ol_wave_shade(wave, &waves->tracks->world->rules, &bullet);
        }
    }
}

// A bullet that has ended casts no more shadows.
static void lift_shadows(const OlEnemyWaves *waves, OlEnemyWave *wave) {
    const OlWorld *world = waves->tracks->world;
    const OlBulletList *ended = &waves->own_bullets->ended;
    for (int i = 0; i < ended->count; i++) {
        ol_wave_unshade(wave, &world->rules, &ended->items[i],
                        world->turn + 1 - world->rules.hit_delay);
    }
}

void ol_enemy_waves_observe(OlEnemyWaves *waves, const OlObservation *observation, double effort) {
    const bool new_round = waves->tracks->world->new_round;
    if (new_round) {
        memset(waves->unmatched, 0, sizeof waves->unmatched);
    }
    waves->forecasts_left = (int)ceil(FORECASTS_PER_TURN * effort);
    for (OlEnemyWave *wave = waves->items; wave < waves->items + OL_MAX_ENEMY_WAVES; wave++) {
        wave->live = wave->live && !new_round;
        if (takes_shadows(waves, wave)) {
            cast_shadows(waves, wave, &waves->own_bullets->fired);
            lift_shadows(waves, wave);
        }
    }
    for (int i = 0; i < observation->event_count; i++) {
        const OlEvent *event = &observation->events[i];
        if (event->type == OL_EVENT_BULLET_HIT_BOT || event->type == OL_EVENT_BULLET_HIT_BULLET) {
            match_bullet(waves, &event->bullet);
        }
        if (event->type == OL_EVENT_BULLET_HIT_BULLET) {
            match_bullet(waves, &event->other_bullet);
        }
    }
}

// In a free slot, or else in that of the oldest wave.
static OlEnemyWave *start_wave(OlEnemyWaves *waves, int shooter, OlSeenBullet shot, int doubt) {
    OlEnemyWave *wave = &waves->items[0];
    for (int i = 0; i < OL_MAX_ENEMY_WAVES && wave->live; i++) {
        if (!waves->items[i].live || waves->items[i].circle.turn < wave->circle.turn) {
            wave = &waves->items[i];
        }
    }
    wave->live = true;
    wave->shooter = shooter;
    wave->circle = (OlWave){shot.position, ol_bullet_speed(shot.power), shot.turn};
    wave->found_turn = waves->tracks->world->turn;
    wave->over_turn = 0;
    wave->power = shot.power;
    wave->doubt = doubt;
    wave->struck = wave->refunded = wave->known = wave->shielded = false;
    wave->studied = true;
    wave->aim_count = 0;
    return wave;
}

void ol_enemy_waves_add_known(OlEnemyWaves *waves, int shooter, OlSeenBullet shot, double heading) {
    const OlWorld *world = waves->tracks->world;
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        const OlEnemyWave *old = &waves->items[i];
        if (old->live && old->shooter == shooter && old->circle.turn == shot.turn) {
            return; // a server repeats the messages of a bot that skips a turn
        }
    }
    OlEnemyWave *known = start_wave(waves, shooter, shot, 0);
    ol_wave_fix_angle(known, heading, ol_bearing(shot.position, world->self.body.position));
    const OlOwnBullet bullet = bullet_of(known);
    for (OlEnemyWave *wave = waves->items; wave < waves->items + OL_MAX_ENEMY_WAVES; wave++) {
        if (takes_shadows(waves, wave)) {
            ol_wave_shade(wave, &world->rules, &bullet);
        }
    }
}

static bool is_worth_a_forecast(const OlEnemyWaves *waves, int shooter) {
    for (int i = 1; i < waves->tracks->present_count && i <= FORECAST_SHOOTERS; i++) {
        if (waves->tracks->present[i] == shooter) {
            return waves->forecasts_left > 0;
        }
    }
    return false;
}

void ol_enemy_waves_add(OlEnemyWaves *waves, int shooter, double power, int turn, int doubt) {
    const OlTracks *tracks = waves->tracks;
    const OlSeenBullet shot = {ol_position_of(tracks, shooter, turn), power, turn};
    OlEnemyWave *wave = start_wave(waves, shooter, shot, doubt);
    wave->studied = !is_worth_a_forecast(waves, shooter);
    if (!wave->studied) {
        waves->forecasts_left--;
        ol_aims_forecast(waves->forecaster, tracks, wave);
        cast_shadows(waves, wave, &waves->own_bullets->flying);
        cast_teammates_shadows(waves, wave);
    }
    OlSeenBullet *unmatched = &waves->unmatched[shooter];
    if (unmatched->turn > 0 && mismatch(wave, *unmatched) >= 0) {
        strike(waves, wave, *unmatched);
        unmatched->turn = 0;
    }
}

void ol_enemy_wave_hit_other(OlEnemyWaves *waves, OlEnemyWave *wave, int victim) {
    const OlTracks *tracks = waves->tracks;
    const OlVec origin = wave->circle.origin;
    OlVec position = ol_trail_end(&tracks->trails[victim]).position;
    ol_wave_meets_trail(wave->circle, &tracks->trails[victim], &position);
    stop(waves, wave, tracks->world->turn);
    wave->struck = true;
    if (waves->tuning->third_party) {
        ol_aims_learn_hit(waves->forecaster, tracks, wave, ol_bearing(origin, position),
                          ol_half_width(&tracks->world->rules, origin, position));
    }
}

static void pass_bots(const OlEnemyWaves *waves, OlEnemyWave *wave) {
    const OlTracks *tracks = waves->tracks;
    const int bots = waves->tuning->shadows ? tracks->present_count : 1;
    for (int i = 0; i < bots; i++) {
        const int bot = tracks->present[i];
        const OlTrail *trail = &tracks->trails[bot];
        const float confidence = bot == OL_US ? 1 : THIRD_PARTY_CONFIDENCE;
        for (int turn = tracks->first_new_turn[bot]; turn <= trail->last && bot != wave->shooter;
             turn++) {
            ol_wave_pass(wave, &tracks->world->rules, turn, ol_trail_at(trail, turn)->body.position,
                         confidence);
        }
    }
}

// Whether the wave is beyond this bot's latest known place, with time for a hit to be told.
static bool is_beyond(const OlTracks *tracks, const OlEnemyWave *wave, int bot) {
    const OlTrail *trail = &tracks->trails[bot];
    const OlVec position = ol_trail_end(trail).position;
    const double radius = ol_wave_radius(wave->circle, trail->last - 1 - wave->doubt);
    return radius > ol_distance(wave->circle.origin, position) + OL_BOT_RADIUS;
}

static bool has_passed_targets(const OlTracks *tracks, const OlEnemyWave *wave) {
    for (int i = 0; i < wave->aim_count; i++) {
        const int target = wave->aims[i].question.target;
        if ((target == OL_US || ol_contact_of(tracks, target)->tracked) &&
            !is_beyond(tracks, wave, target)) {
            return false;
        }
    }
    return true;
}

static bool has_passed_everyone(const OlTracks *tracks, const OlEnemyWave *wave) {
    for (int i = 0; i < tracks->present_count; i++) {
        if (tracks->present[i] != wave->shooter && !is_beyond(tracks, wave, tracks->present[i])) {
            return false;
        }
    }
    return true;
}

static bool can_reach_us(const OlWorld *world, const OlEnemyWave *wave) {
    const double distance = ol_distance(wave->circle.origin, world->self.body.position);
    return ol_wave_radius(wave->circle, world->turn) < distance + 2 * OL_BOT_RADIUS + wave->doubt;
}

void ol_enemy_waves_advance(OlEnemyWaves *waves) {
    const OlTracks *tracks = waves->tracks;
    for (OlEnemyWave *wave = waves->items; wave < waves->items + OL_MAX_ENEMY_WAVES; wave++) {
        if (!wave->live) {
            continue;
        }
        if (wave->over_turn > 0) {
            wave->live = tracks->world->turn - wave->over_turn < AFTERMATH_TURNS;
            continue;
        }
        if (!wave->studied) {
            pass_bots(waves, wave);
        }
        if (ol_wave_threatens(wave) &&
            (can_reach_us(tracks->world, wave) || tracks->world->tracked_teammates > 0)) {
            ol_wave_sum_danger(wave);
        }
        if (!has_passed_targets(tracks, wave)) {
            continue;
        }
        // A refund means a hit that we could not place, which teaches nothing.
        if (!wave->studied && !wave->refunded && !wave->struck) {
            ol_aims_learn_miss(waves->forecaster, wave);
        }
        if (wave->struck || has_passed_everyone(tracks, wave)) {
            wave->over_turn = tracks->world->turn;
            if (wave->aim_count > 0 && !wave->shielded) {
                ol_aims_log_visit(waves->forecaster, tracks, wave);
            }
        }
    }
}
