#include "strategy/flagship/perception/watch.h"

#include "strategy/flagship/learning/aims.h"
#include "strategy/flagship/learning/drills.h"

#define SAME_POWER 1e-3
#define THIRD_PARTY_CONFIDENCE 0.7F // that a wave missed where another bot's filled-in trail lay
#define FORECASTS_PER_TURN 8        // of new waves, at full effort
enum {
    WATCHED_SHOOTERS = 12, // the nearest; the others' waves serve only the ledger
    AFTERMATH_TURNS = 10,  // for which a wave stays once it is over, until the scans catch up
};

static void note_hit(OlMind *mind, int shooter, int victim) {
    mind->players[shooter].victim = victim;
    mind->players[shooter].victim_turn = mind->world.turn;
    mind->players[victim].attacker = shooter;
    mind->players[victim].attacker_turn = mind->world.turn;
}

// How far the wave is from being this bullet, seen on that turn; negative if it cannot be.
static double mismatch(const OlWave *wave, OlSeenBullet seen) {
    const double gap = fabs(ol_distance(wave->ripple.origin, seen.position) -
                            ol_ripple_radius(wave->ripple, seen.turn));
    const bool possible = !wave->struck && fabs(wave->power - seen.power) < SAME_POWER &&
                          gap < (wave->doubt + 3) * wave->ripple.speed + OL_BOT_RADIUS;
    return possible ? gap : -1;
}

static void strike(OlMind *mind, OlWave *wave, OlSeenBullet seen) {
    wave->struck = true;
    wave->refunded = true; // the ledger has that from the event
    ol_aims_learn_hit(mind, wave, ol_bearing(wave->ripple.origin, seen.position), 0);
}

static void note_enemy_bullet(OlMind *mind, int shooter, const OlBullet *bullet) {
    const OlSeenBullet seen = {ol_nearest_inside(&mind->world.rules, bullet->position, 0),
                               bullet->power, mind->world.turn};
    OlWave *best = NULL;
    double least = INFINITY;
    for (int i = 0; i < OL_MAX_WAVES; i++) {
        OlWave *wave = &mind->waves[i];
        const double gap = wave->live && wave->shooter == shooter ? mismatch(wave, seen) : -1;
        if (gap >= 0 && gap < least) {
            least = gap;
            best = wave;
        }
    }
    if (best) {
        strike(mind, best, seen);
    } else {
        mind->players[shooter].account.unmatched = seen;
    }
}

static void add_shot(OlMind *mind, const OlBullet *bullet) {
    if (mind->shot_count == OL_MAX_SHOTS) {
        memmove(mind->shots, mind->shots + 1, (size_t)--mind->shot_count * sizeof *mind->shots);
    }
    const int turn = mind->world.turn - 1;
    const double power = ol_clamp(bullet->power, OL_MIN_POWER, OL_MAX_POWER);
    OlShot *shot = &mind->shots[mind->shot_count++];
    *shot = (OlShot){bullet->id,
                     {ol_player_position(mind, OL_US, turn), ol_bullet_speed(power), turn},
                     ol_direction(bullet->heading)};
    for (int i = 0; i < OL_MAX_WAVES && mind->tuning.shadows; i++) {
        if (ol_wave_threatens(&mind->waves[i])) {
            ol_wave_shade(&mind->waves[i], shot);
        }
    }
}

// `victim` is a player, or OL_NOBODY.
static void end_shot(OlMind *mind, int id, int victim) {
    for (int i = 0; i < mind->shot_count; i++) {
        if (mind->shots[i].id == id) {
            if (victim != OL_NOBODY) {
                ol_drills_note_hit(mind, &mind->shots[i], victim);
            }
            mind->shots[i] = mind->shots[--mind->shot_count];
            return;
        }
    }
}

static void note_bullet_end(OlMind *mind, const OlBullet *bullet, int victim) {
    const int shooter = ol_player_of(mind, bullet->owner);
    if (shooter == OL_US) {
        end_shot(mind, bullet->id, victim);
    } else if (shooter != OL_NOBODY) {
        note_enemy_bullet(mind, shooter, bullet);
    }
    if (shooter == OL_NOBODY || victim == OL_NOBODY) {
        return;
    }
    const double damage = ol_bullet_damage(ol_clamp(bullet->power, OL_MIN_POWER, OL_MAX_POWER));
    note_hit(mind, shooter, victim);
    if (shooter == OL_US) {
        mind->players[victim].damage_from_us += damage;
        mind->players[victim].tallies[OL_HAZARD_DEALT].real += damage;
    } else {
        mind->players[shooter].tallies[OL_HAZARD_TAKEN].real += damage;
    }
}

void ol_watch_events(OlMind *mind, const OlObservation *observation) {
    // Shots first: a bullet can end on the turn of its firing.
    for (int i = 0; i < observation->event_count; i++) {
        if (observation->events[i].type == OL_EVENT_BULLET_FIRED) {
            add_shot(mind, &observation->events[i].bullet);
        }
    }
    for (int i = 0; i < observation->event_count; i++) {
        const OlEvent *event = &observation->events[i];
        if (event->type == OL_EVENT_BULLET_HIT_BOT) {
            note_bullet_end(mind, &event->bullet, ol_player_of(mind, event->victim));
        } else if (event->type == OL_EVENT_BULLET_HIT_WALL) {
            note_bullet_end(mind, &event->bullet, OL_NOBODY);
        } else if (event->type == OL_EVENT_BULLET_HIT_BULLET) {
            note_bullet_end(mind, &event->bullet, OL_NOBODY);
            note_bullet_end(mind, &event->other_bullet, OL_NOBODY);
        }
    }
}

// A free slot, or else that of the oldest wave.
static OlWave *claim_wave(OlMind *mind) {
    OlWave *oldest = &mind->waves[0];
    for (int i = 0; i < OL_MAX_WAVES && oldest->live; i++) {
        if (!mind->waves[i].live || mind->waves[i].ripple.turn < oldest->ripple.turn) {
            oldest = &mind->waves[i];
        }
    }
    return oldest;
}

static bool is_watched(const OlMind *mind, int shooter) {
    for (int i = 1; i < mind->present_count && i <= WATCHED_SHOOTERS; i++) {
        if (mind->present[i] == shooter) {
            return mind->forecast_waves < FORECASTS_PER_TURN * mind->effort;
        }
    }
    return false;
}

void ol_watch_shot(OlMind *mind, int shooter, double power, int turn, int doubt) {
    OlWave *wave = claim_wave(mind);
    wave->live = true;
    wave->shooter = shooter;
    wave->ripple =
        (OlRipple){ol_player_position(mind, shooter, turn), ol_bullet_speed(power), turn};
    wave->found_turn = mind->world.turn;
    wave->over_turn = 0;
    wave->power = power;
    wave->doubt = doubt;
    wave->struck = false;
    wave->refunded = false;
    wave->studied = !is_watched(mind, shooter);
    wave->aim_count = 0;
    if (!wave->studied) {
        mind->forecast_waves++;
        ol_aims_forecast(mind, wave);
        for (int i = 0; i < mind->shot_count && mind->tuning.shadows; i++) {
            ol_wave_shade(wave, &mind->shots[i]);
        }
    }
    OlSeenBullet *unmatched = &mind->players[shooter].account.unmatched;
    if (unmatched->turn > 0 && mismatch(wave, *unmatched) >= 0) {
        strike(mind, wave, *unmatched);
        unmatched->turn = 0;
    }
}

void ol_watch_hit_on_other(OlMind *mind, OlWave *wave, int victim) {
    const OlVec origin = wave->ripple.origin;
    const OlTrail *trail = &mind->players[victim].trail;
    OlVec position = ol_trail_at(trail, trail->last)->body.position;
    ol_ripple_meeting(wave->ripple, trail, &position);
    wave->struck = true;
    note_hit(mind, wave->shooter, victim);
    if (mind->tuning.third_party) {
        ol_aims_learn_hit(mind, wave, ol_bearing(origin, position),
                          ol_half_width(&mind->world.rules, origin, position));
    }
}

static void pass_bots(OlMind *mind, OlWave *wave, const int trailed_to[OL_PLAYERS]) {
    const int bots = mind->tuning.shadows ? mind->present_count : 1;
    for (int i = 0; i < bots; i++) {
        const int player = mind->present[i];
        const OlTrail *trail = &mind->players[player].trail;
        const int first = trailed_to[player] < trail->first ? trail->first : trailed_to[player] + 1;
        const float confidence = player == OL_US ? 1 : THIRD_PARTY_CONFIDENCE;
        for (int turn = first; turn <= trail->last && player != wave->shooter; turn++) {
            ol_wave_pass(wave, &mind->world.rules, turn, ol_trail_at(trail, turn)->body.position,
                         confidence);
        }
    }
}

// Whether the wave is beyond this player's latest known place, with time for a hit to be told.
static bool is_beyond(const OlMind *mind, const OlWave *wave, int player) {
    const OlTrail *trail = &mind->players[player].trail;
    const OlVec position = ol_trail_at(trail, trail->last)->body.position;
    const double radius = ol_ripple_radius(wave->ripple, trail->last - 1 - wave->doubt);
    return radius > ol_distance(wave->ripple.origin, position) + OL_BOT_RADIUS;
}

static bool has_passed_targets(const OlMind *mind, const OlWave *wave) {
    for (int i = 0; i < wave->aim_count; i++) {
        const int target = wave->aims[i].question.target;
        if ((target == OL_US || mind->world.contacts[target].tracked) &&
            !is_beyond(mind, wave, target)) {
            return false;
        }
    }
    return true;
}

static bool has_passed_everyone(const OlMind *mind, const OlWave *wave) {
    for (int i = 0; i < mind->present_count; i++) {
        if (mind->present[i] != wave->shooter && !is_beyond(mind, wave, mind->present[i])) {
            return false;
        }
    }
    return true;
}

// A gun that learns sees where its target went, hit or miss. So do we, for its likelier target.
static void note_visit(OlMind *mind, const OlWave *wave) {
    const OlForecast *aim = &wave->aims[0];
    if (wave->aim_count > 1 && wave->aim_chances[1] > wave->aim_chances[0]) {
        aim = &wave->aims[1];
    }
    OlVec position;
    if (ol_ripple_meeting(wave->ripple, &mind->players[aim->question.target].trail, &position)) {
        ol_marks_add(&mind->players[wave->shooter].as_shooter.visits, aim,
                     ol_bearing(wave->ripple.origin, position));
    }
}

void ol_watch_waves(OlMind *mind, const int trailed_to[OL_PLAYERS]) {
    for (int i = 0; i < OL_MAX_WAVES; i++) {
        OlWave *wave = &mind->waves[i];
        if (!wave->live) {
            continue;
        }
        if (wave->over_turn > 0) {
            wave->live = mind->world.turn - wave->over_turn < AFTERMATH_TURNS;
            continue;
        }
        if (!wave->studied) {
            pass_bots(mind, wave, trailed_to);
        }
        if (!has_passed_targets(mind, wave)) {
            continue;
        }
        // A refund means a hit that we could not place, which teaches nothing.
        if (!wave->studied && !wave->refunded && !wave->struck) {
            ol_aims_learn_miss(mind, wave);
        }
        if (wave->struck || has_passed_everyone(mind, wave)) {
            wave->over_turn = mind->world.turn;
            if (wave->aim_count > 0) {
                note_visit(mind, wave);
            }
        }
    }
}
