#include "strategy/flagship/shield/shield.h"

#include "strategy/flagship/shield/interception.h"

#include <outlast/steering.h>

#define STEP 0.1           // aside, for a parry; a gun that rounds our speed sees none
#define EXACT 1e-7         // of a place or an angle
#define GOOD_OVERLAP 6.0   // for which no more power is spent
#define LEAST_OVERLAP 0.5  // with less we wait a turn
#define POWER_STEP 0.03    // between the powers that are tried
#define MOST_POWER 0.3     // heats the gun for no longer than the least
#define BODY_REACH 28.0    // from a bot's centre to its corner, and a little for a change of course
#define MATCH_STRETCHES 2  // by which a bullet that we are shown may be off its wave
#define STOPPING_RISK 0.04 // of being hit by the bullets in the air, with which we still stop
enum {
    LAST_CHANCE_TURNS = 7, // before a bullet arrives, from which its parry waits for nothing
    ENEMY = 1,             // its index
    PARRY_TURNS = 5        // to step aside, fire, and stand at the post again
};

OlShield ol_make_shield(const OlTuning *tuning, const OlTracks *tracks, OlEnemyWaves *waves,
                        const OlEnergyTracking *energies) {
    const OlRules *rules = &tracks->world->rules;
    const bool possible = ol_next_speed(rules, STEP, 0) == 0 &&
                          ol_turns_to_cool(rules, ol_shot_heat(OL_MIN_POWER)) > PARRY_TURNS;
    const bool wanted = tuning->shield && tuning->goal == OL_FOR_SHARE && tracks->capacity == 2;
    return (OlShield){tracks, waves, energies, .trial = {.given_up = !(wanted && possible)}};
}

static void learn_from(OlShield *shield, const OlBullet *bullet) {
    const OlWorld *world = shield->tracks->world;
    const OlEnemyWave *nearest = NULL;
    double least = MATCH_STRETCHES * ol_bullet_speed(bullet->power);
    for (int i = 0; i < OL_MAX_ENEMY_WAVES && bullet->owner != world->my_id; i++) {
        const OlEnemyWave *wave = &shield->waves->items[i];
        const double flown = ol_wave_radius(wave->circle, world->turn);
        const double gap = fabs(ol_distance(wave->circle.origin, bullet->position) - flown);
        if (wave->live && gap < least) {
            least = gap;
            nearest = wave;
        }
    }
    if (nearest && nearest->shielded) {
        ol_exact_aim_learn(&shield->aim, ol_shot_terms(shield->tracks, ENEMY, nearest->circle),
                           bullet->heading);
    }
}

static bool has_had_parry(const OlShield *shield, int wave) {
    return shield->fired[wave].wave_turn == shield->waves->items[wave].circle.turn;
}

// Whether its bullet will still be short of our post after this many turns.
static bool is_coming(const OlShield *shield, const OlEnemyWave *wave, int turns) {
    const double radius = ol_wave_radius(wave->circle, shield->tracks->world->turn + turns);
    return ol_wave_threatens(wave) && wave->shielded &&
           radius + OL_BOT_RADIUS < ol_distance(wave->circle.origin, shield->post);
}

// A bullet has arrived two turns before we are sure to have heard of it.
static double slipped_damage(const OlShield *shield) {
    double damage = 0;
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        const OlEnemyWave *wave = &shield->waves->items[i];
        if (is_coming(shield, wave, -2) && has_had_parry(shield, i) &&
            shield->fired[i].meeting_turn <= shield->tracks->world->turn) {
            damage += ol_bullet_damage(wave->power);
        }
    }
    return damage;
}

static bool can_stop(const OlShield *shield) {
    const OlWorld *world = shield->tracks->world;
    OlBody body = world->self.body;
    for (int turn = 0; turn < (int)(OL_MAX_SPEED / OL_BRAKING); turn++) {
        body = ol_drive(&world->rules, body, 0, 0);
    }
    float risk = 0;
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        const OlEnemyWave *wave = &shield->waves->items[i];
        const OlVec origin = wave->circle.origin;
        if (ol_wave_threatens(wave) && ol_wave_radius(wave->circle, world->turn) <
                                           ol_distance(origin, body.position) + BODY_REACH) {
            const double bearing = ol_bearing(origin, body.position);
            const double half = ol_half_width(&world->rules, origin, body.position);
            risk += ol_sum_below(wave->below, ol_wave_sector(wave, bearing + half)) -
                    ol_sum_below(wave->below, ol_wave_sector(wave, bearing - half));
        }
    }
    return risk < STOPPING_RISK && ol_inside(&world->rules, body.position, OL_BOT_RADIUS + 1);
}

// How a gun aims at a bot that stands would mislead our dodging, so the shield takes these over.
static void claim_new_waves(const OlShield *shield) {
    for (int i = 0; i < OL_MAX_ENEMY_WAVES && shield->post_turn; i++) {
        OlEnemyWave *wave = &shield->waves->items[i];
        if (wave->live && wave->circle.turn > shield->post_turn) {
            wave->shielded = wave->studied = true;
        }
    }
}

void ol_shield_observe(OlShield *shield, const OlObservation *observation) {
    const OlWorld *world = shield->tracks->world;
    if (shield->trial.given_up) {
        return;
    }
    if (world->new_round) {
        shield->post_turn = shield->prepared.turn = 0;
        memset(shield->fired, 0, sizeof shield->fired);
    }
    claim_new_waves(shield);
    for (int i = 0; i < observation->event_count && shield->raised; i++) {
        const OlEvent *event = &observation->events[i];
        if (event->type == OL_EVENT_BULLET_HIT_BOT || event->type == OL_EVENT_BULLET_HIT_BULLET) {
            learn_from(shield, &event->bullet);
        }
        if (event->type == OL_EVENT_BULLET_HIT_BULLET) {
            learn_from(shield, &event->other_bullet);
        }
    }
    const OlEvidence evidence = {observation, &shield->energies->bots[ENEMY],
                                 slipped_damage(shield), !shield->raised && can_stop(shield)};
    shield->raised = ol_trial_update(&shield->trial, world, evidence);
    if (!shield->raised) {
        shield->post_turn = 0;
    } else if (!shield->post_turn && world->self.body.speed == 0) {
        shield->post = world->self.body.position;
        shield->post_turn = world->turn;
    }
}

// The index of the oldest wave that needs a parry and leaves time for one, or OL_NOBODY.
static int next_wave(const OlShield *shield) {
    const OlEnemyWave *waves = shield->waves->items;
    int next = OL_NOBODY;
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        if (is_coming(shield, &waves[i], 2) && !has_had_parry(shield, i) &&
            (next == OL_NOBODY || waves[i].circle.turn < waves[next].circle.turn)) {
            next = i;
        }
    }
    return next;
}

// An enemy that drives after its slow bullet covers it for a while.
static bool is_covered(const OlShield *shield, OlWave ours, OlInterception shot) {
    const OlVec end = ol_project(ours.origin, shot.angle, ol_wave_radius(ours, shot.turn + 1));
    const OlVec enemy = ol_position_of(shield->tracks, ENEMY, shot.turn);
    return ol_segment_meets_circle(ours.origin, end, enemy, BODY_REACH);
}

// Finds the least power with which our bullet crosses the enemy's well. False if none does.
static bool choose_shot(const OlShield *shield, double angle, OlParry *parry) {
    const OlRules *rules = &shield->tracks->world->rules;
    const OlEnemyWave *wave = &shield->waves->items[parry->wave];
    const int steps = (int)((ol_min(wave->power, MOST_POWER) - OL_MIN_POWER) / POWER_STEP);
    double best = LEAST_OVERLAP;
    for (int i = 0; i <= steps && best < GOOD_OVERLAP; i++) {
        const double power = OL_MIN_POWER + i * POWER_STEP;
        const OlWave ours = {parry->muzzle, ol_bullet_speed(power), parry->turn};
        const OlInterception shot = ol_intercept_bullet(rules, wave->circle, angle, ours);
        if (shot.overlap > best && !is_covered(shield, ours, shot)) {
            best = shot.overlap;
            parry->angle = shot.angle;
            parry->power = power;
            parry->meeting_turn = shot.turn + rules->hit_delay;
        }
    }
    return best > LEAST_OVERLAP;
}

// Steps aside and turns the gun, to fire on the next turn. False if that cannot be done yet.
static bool prepare(OlShield *shield, int wave, OlCommand *command) {
    const OlWorld *world = shield->tracks->world;
    const OlBody body = world->self.body;
    const OlWave circle = shield->waves->items[wave].circle;
    const double angle =
        ol_exact_aim_angle(&shield->aim, ol_shot_terms(shield->tracks, ENEMY, circle));
    // Forward whenever that will do, as many guns go by the way that we last went.
    const OlVec ahead = ol_project(body.position, body.heading, STEP);
    const double aside = ol_cross(ol_direction(angle), ol_sub(ahead, circle.origin));
    const bool forward = ol_inside(&world->rules, ahead, OL_BOT_RADIUS) && fabs(aside) > STEP / 4;
    const double speed = forward ? STEP : -STEP;
    OlParry parry = {.wave = wave,
                     .wave_turn = circle.turn,
                     .turn = world->turn + 1,
                     .muzzle = ol_drive(&world->rules, body, speed, 0).position};
    if (!choose_shot(shield, angle, &parry) ||
        !ol_point_gun(&world->rules, &world->self, parry.angle, command)) {
        return false;
    }
    command->target_speed = speed;
    shield->prepared = parry;
    return true;
}

// A bullet that has slipped through will show how the enemy aims, and a step that the enemy sees
// while it aims would change that.
static bool is_time_for(const OlShield *shield, const OlEnemyWave *wave) {
    const OlWorld *world = shield->tracks->world;
    const int until_aim = shield->energies->bots[ENEMY].ready_turn - 1 - world->turn;
    const bool seen = until_aim > 0 && until_aim <= (world->rules.halving_reverse ? 3 : 2);
    return ol_turns_to_cool(&world->rules, world->self.gun_heat) <= 1 &&
           (!is_coming(shield, wave, LAST_CHANCE_TURNS) || (!seen && slipped_damage(shield) == 0));
}

static void fire_if_prepared(OlShield *shield, OlCommand *command) {
    const OlWorld *world = shield->tracks->world;
    const OlParry *parry = &shield->prepared;
    if (parry->turn == world->turn && world->self.gun_heat <= 0 &&
        ol_distance(world->self.body.position, parry->muzzle) < EXACT &&
        fabs(ol_wrap(world->self.gun_heading - parry->angle)) < EXACT) {
        command->fire_power = parry->power;
        shield->fired[parry->wave] = (struct OlFiredParry){parry->wave_turn, parry->meeting_turn};
    }
}

bool ol_shield_decide(OlShield *shield, OlCommand *command) {
    const OlWorld *world = shield->tracks->world;
    const OlRules *rules = &world->rules;
    const OlBody body = world->self.body;
    if (world->tracked_enemies == 0) {
        return false;
    }
    fire_if_prepared(shield, command);
    const int wave = next_wave(shield);
    const OlVec threat = wave == OL_NOBODY ? ol_seen_at(ol_enemy(world, 0))
                                           : shield->waves->items[wave].circle.origin;
    const double bearing = ol_bearing(body.position, threat);
    const double way_back = ol_dot(ol_sub(shield->post, body.position), ol_direction(body.heading));
    if (!shield->post_turn) {
        command->target_speed = 0;
    } else if (fabs(way_back) > EXACT) {
        // Where reversing starts with a jump, we stop first.
        const bool exact = fabs(ol_next_speed(rules, body.speed, way_back) - way_back) < EXACT;
        command->target_speed = exact || body.speed == 0 ? way_back : 0;
    } else if (wave != OL_NOBODY && body.speed == 0 &&
               is_time_for(shield, &shield->waves->items[wave]) && prepare(shield, wave, command)) {
        return true;
    } else {
        command->body_turn = ol_wrap(bearing + OL_PI / 2 - body.heading);
    }
    ol_point_gun(rules, &world->self, bearing, command);
    command->gun_turn = ol_clamp(command->gun_turn, -OL_MAX_GUN_TURN, OL_MAX_GUN_TURN);
    return wave != OL_NOBODY || command->fire_power > 0 ||
           !ol_has_ceased_fire(world, &shield->energies->bots[ENEMY]);
}
