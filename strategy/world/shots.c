#include "strategy/world/shots.h"

enum {
    MAX_SCAN_GAP = 16, // turns; over a longer one, a loss of energy says too little
    GRUDGE_TURNS = 60, // for which a bot that hit us is taken to be still aiming at us
};
static const double LEAST_CHANCE = 0.02;

OlBody ol_shots_trail(const OlShots *shots, const OlWorld *world, int turns_ago) {
    const int turn = world->turn - (turns_ago < OL_TRAIL_TURNS ? turns_ago : OL_TRAIL_TURNS - 1);
    return shots->trail[(turn > 1 ? turn : 1) % OL_TRAIL_TURNS];
}

static OlVec unit(OlVec v) { return ol_scale(v, 1 / ol_max(ol_length(v), 1e-9)); }

// Where a gun that expects a straight course aims.
static OlVec lead(const OlRules *rules, OlVec muzzle, OlBody target, double bullet_speed) {
    const OlVec velocity = ol_scale(ol_direction(target.heading), target.speed);
    OlVec point = target.position;
    for (int refinement = 0; refinement < 3; refinement++) {
        const double flight = ol_distance(muzzle, point) / bullet_speed;
        point = ol_nearest_inside(rules, ol_add(target.position, ol_scale(velocity, flight)),
                                  OL_BOT_RADIUS);
    }
    return point;
}

static void look_for_shot(OlShots *shots, const OlWorld *world, const OlContact *enemy) {
    const double rounding = 1e-3;
    const int gap = enemy->latest.turn - enemy->previous.turn;
    const double spent = enemy->previous.energy - enemy->latest.energy;
    if (!enemy->previous.turn || gap > MAX_SCAN_GAP || spent < OL_MIN_POWER - rounding ||
        spent > OL_MAX_POWER + rounding || shots->count == OL_MAX_SHOTS) {
        return;
    }
    // It fired at some time between the two scans, and aimed a turn before that.
    OlShot shot = {.turn = enemy->previous.turn + (gap - 1) / 2, .power = spent};
    const OlVec moved = ol_sub(ol_seen_at(enemy), enemy->previous.body.position);
    shot.muzzle = ol_add(enemy->previous.body.position,
                         ol_scale(moved, (double)(shot.turn - enemy->previous.turn) / gap));
    const OlBody us = ol_shots_trail(shots, world, world->turn - shot.turn + 1);
    const bool grudge = enemy->hit_us_turn && world->turn - enemy->hit_us_turn < GRUDGE_TURNS;
    shot.chance = grudge ? 1
                         : ol_target_chance(ol_distance_squared(shot.muzzle, us.position),
                                            ol_rival_distance_squared(world, enemy));
    if (shot.chance >= LEAST_CHANCE) {
        const OlVec ahead = lead(&world->rules, shot.muzzle, us, ol_bullet_speed(spent));
        shot.direct = unit(ol_sub(us.position, shot.muzzle));
        shot.leading = unit(ol_sub(ahead, shot.muzzle));
        shots->items[shots->count++] = shot;
        shots->newest_turn = world->turn;
    }
}

void ol_shots_observe(OlShots *shots, const OlWorld *world) {
    for (int ago = 0; ago < world->elapsed && ago < OL_TRAIL_TURNS; ago++) {
        shots->trail[(world->turn - ago) % OL_TRAIL_TURNS] = world->self.body;
    }
    for (int i = shots->count - 1; i >= 0; i--) {
        const OlShot *shot = &shots->items[i];
        const double distance = ol_distance(shot->muzzle, world->self.body.position);
        if (ol_shot_range(shot, world->turn) > distance + OL_BOT_RADIUS) {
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
