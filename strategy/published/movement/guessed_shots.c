#include "strategy/published/movement/guessed_shots.h"

enum {
    MAX_SCAN_GAP = 16,       // turns; over a longer one, a loss of energy says too little
    STILL_AIMING_TURNS = 60, // for which a bot that hit us is taken to be still aiming at us
};
static const double LEAST_CHANCE = 0.02;

static OlVec unit(OlVec v) { return ol_scale(v, 1 / ol_max(ol_length(v), 1e-9)); }

// Where a gun that expects a straight course aims.
static OlVec lead(const OlRules *rules, OlVec muzzle, OlBody target, double bullet_speed) {
    const OlVec velocity = ol_velocity(target);
    OlVec point = target.position;
    for (int refinement = 0; refinement < 3; refinement++) {
        const double flight = ol_distance(muzzle, point) / bullet_speed;
        point = ol_nearest_inside(rules, ol_add(target.position, ol_scale(velocity, flight)),
                                  OL_BOT_RADIUS);
    }
    return point;
}

static void look_for_shot(OlGuessedShots *shots, const OlWorld *world, const OlContact *enemy) {
    const double rounding = 1e-3;
    const int gap = enemy->latest.turn - enemy->previous.turn;
    const double spent = enemy->previous.energy - enemy->latest.energy;
    if (!enemy->previous.turn || gap > MAX_SCAN_GAP || spent < OL_MIN_POWER - rounding ||
        spent > OL_MAX_POWER + rounding || shots->count == OL_MAX_GUESSED_SHOTS) {
        return;
    }
    // It fired at some time between the two scans, and aimed a turn before that.
    OlGuessedShot shot = {
        .wave = {.speed = ol_bullet_speed(spent), .turn = enemy->previous.turn + (gap - 1) / 2},
        .power = spent};
    const OlVec moved = ol_sub(ol_seen_at(enemy), enemy->previous.body.position);
    shot.wave.origin =
        ol_add(enemy->previous.body.position,
               ol_scale(moved, (double)(shot.wave.turn - enemy->previous.turn) / gap));
    const OlBody us = ol_trail_at(&shots->own_trail, shot.wave.turn - 1)->body;
    const bool hit_us = enemy->hit_us_turn && world->turn - enemy->hit_us_turn < STILL_AIMING_TURNS;
    shot.chance = hit_us ? 1
                         : ol_target_chance(ol_distance_squared(shot.wave.origin, us.position),
                                            ol_rival_distance_squared(world, enemy));
    if (shot.chance >= LEAST_CHANCE) {
        const OlVec ahead = lead(&world->rules, shot.wave.origin, us, ol_bullet_speed(spent));
        shot.direct = unit(ol_sub(us.position, shot.wave.origin));
        shot.leading = unit(ol_sub(ahead, shot.wave.origin));
        shots->items[shots->count++] = shot;
        shots->newest_turn = world->turn;
    }
}

void ol_guess_shots(OlGuessedShots *shots, const OlWorld *world) {
    ol_trail_add(&shots->own_trail, world->turn, world->self.body);
    for (int i = shots->count - 1; i >= 0; i--) {
        const OlGuessedShot *shot = &shots->items[i];
        const double distance = ol_distance(shot->wave.origin, world->self.body.position);
        if (ol_wave_radius(shot->wave, world->turn) > distance + OL_BOT_RADIUS) {
            shots->items[i] = shots->items[--shots->count];
        }
    }
    for (int i = 0; i < world->tracked_enemies; i++) {
        const OlContact *enemy = ol_enemy(world, i);
        if (shots->accounted[world->enemies[i]] != enemy->latest.turn) {
            shots->accounted[world->enemies[i]] = enemy->latest.turn;
            look_for_shot(shots, world, enemy);
        }
    }
}
