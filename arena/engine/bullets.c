#include "arena/engine/bullets.h"

// No bullet covers this much in one turn, so farther things need no exact test.
static const double LONGEST_STEP = 20;

static double aim_of(const OlEngine *engine, const Tank *tank) {
    const OlWireBot *bot = &tank->now;
    if (tank->intent.fire_assist && bot->gun_direction == bot->radar_direction &&
        tank->scanned.count > 0) {
        const OlVec target = engine->tanks[tank->scanned.seats[0]].as_seen.body.position;
        return ol_wire_direction(ol_bearing(bot->position, target) / OL_DEGREE);
    }
    return bot->gun_direction;
}

static void fire(OlEngine *engine, Tank *tank) {
    OlWireBot *bot = &tank->now;
    const double aim = aim_of(engine, tank);
    const OlBullet shown = {.id = ++engine->bullets_fired,
                            .owner = bot->id,
                            .position = bot->position,
                            .heading = ol_wrap(aim * OL_DEGREE),
                            .power = ol_min(tank->intent.firepower, OL_MAX_POWER)};
    engine->bullets[engine->bullet_count++] = (Bullet){.shown = shown,
                                                       .shooter = tank->seat,
                                                       .muzzle = bot->position,
                                                       .direction = direction_of(aim)};
    bot->gun_heat = ol_shot_heat(shown.power);
    bot->energy -= tank->intent.firepower; // all that was asked, even beyond the greatest power
    add_event(engine, OL_EVENT_BULLET_FIRED)->bullet = shown;
}

void ol_fire_guns(OlEngine *engine) {
    for (int i = 0; i < engine->field_count; i++) {
        Tank *tank = engine->field[i];
        const double asked = tank->intent.firepower;
        if (tank->now.gun_heat > 0) {
            tank->now.gun_heat = ol_max(tank->now.gun_heat - engine->rules.cooling_rate, 0);
        } else if (asked >= OL_MIN_POWER && tank->now.energy > asked) {
            fire(engine, tank);
        }
    }
}

static OlVec position_at(const Bullet *bullet, int age) {
    const double flown = ol_bullet_speed(bullet->shown.power) * age;
    return ol_add(bullet->muzzle, ol_scale(bullet->direction, flown));
}

static void advance(OlEngine *engine, Bullet *bullet) {
    const OlVec at = position_at(bullet, ++bullet->age);
    bullet->shown.position = at;
    bullet->next = position_at(bullet, bullet->age + 1);
    if (at.x <= 0 || at.y <= 0 || at.x >= engine->rules.width || at.y >= engine->rules.height) {
        bullet->spent = true;
        add_event(engine, OL_EVENT_BULLET_HIT_WALL)->bullet = bullet->shown;
    }
}

static void remove_spent(OlEngine *engine) {
    int kept = 0;
    for (int i = 0; i < engine->bullet_count; i++) {
        if (!engine->bullets[i].spent) {
            if (kept != i) {
                engine->bullets[kept] = engine->bullets[i];
            }
            kept++;
        }
    }
    engine->bullet_count = kept;
}

static bool is_between(double value, double a, double b) {
    return ol_min(a, b) <= value && value <= ol_max(a, b);
}

static bool spans_overlap(double a1, double a2, double b1, double b2) {
    return is_between(a1, b1, b2) || is_between(a2, b1, b2) || is_between(b1, a1, a2);
}

static bool paths_cross(const Bullet *a, const Bullet *b) {
    const OlVec from_a = a->shown.position;
    const OlVec from_b = b->shown.position;
    const OlVec step_a = ol_sub(a->next, from_a);
    const OlVec step_b = ol_sub(b->next, from_b);
    const OlVec gap = ol_sub(from_b, from_a);
    const double skew = ol_cross(step_a, step_b);
    if (skew != 0) {
        return is_between(ol_cross(gap, step_b), 0, skew) &&
               is_between(ol_cross(gap, step_a), 0, skew);
    }
    return ol_cross(gap, step_a) == 0 && spans_overlap(from_a.x, a->next.x, from_b.x, b->next.x) &&
           spans_overlap(from_a.y, a->next.y, from_b.y, b->next.y);
}

static void collide_bullets(OlEngine *engine) {
    const double reach = (2 * LONGEST_STEP) * (2 * LONGEST_STEP);
    Bullet *const end = engine->bullets + engine->bullet_count;
    for (Bullet *a = engine->bullets; a < end; a++) {
        for (Bullet *b = a + 1; b < end; b++) {
            if (ol_distance_squared(a->next, b->next) <= reach && paths_cross(a, b)) {
                a->spent = b->spent = true;
                OlEvent *event = add_event(engine, OL_EVENT_BULLET_HIT_BULLET);
                event->bullet = a->shown;
                event->other_bullet = b->shown;
            }
        }
    }
}

static void hit(OlEngine *engine, Bullet *bullet, Tank *victim) {
    const double damage = ol_bullet_damage(bullet->shown.power);
    const double energy_before = victim->now.energy;
    victim->now.energy -= damage;
    ol_scoring_count_shot(&engine->board, bullet->shooter, victim->seat,
                          ol_clamp(energy_before, 0, damage),
                          energy_before >= 0 && !tank_alive(victim));
    Tank *shooter = &engine->tanks[bullet->shooter];
    if (shooter->on_field) {
        shooter->now.energy += ol_bullet_refund(bullet->shown.power);
    }
    bullet->spent = true;
    engine->quiet_turns = 0;
    OlEvent *event = add_event(engine, OL_EVENT_BULLET_HIT_BOT);
    event->bullet = bullet->shown;
    event->victim = victim->now.id;
    event->damage = damage;
    event->energy = victim->now.energy;
}

static void hit_bots(OlEngine *engine, Bullet *bullet) {
    const double reach = (LONGEST_STEP + OL_BOT_RADIUS) * (LONGEST_STEP + OL_BOT_RADIUS);
    for (int i = 0; i < engine->field_count; i++) {
        Tank *tank = engine->field[i];
        const OlVec centre = tank->now.position;
        if (ol_distance_squared(bullet->next, centre) <= reach && tank->seat != bullet->shooter &&
            ol_bullet_meets_bot(&engine->rules, bullet->shown.position, bullet->next, centre)) {
            hit(engine, bullet, tank);
        }
    }
}

void ol_fly_bullets(OlEngine *engine) {
    for (int i = 0; i < engine->bullet_count; i++) {
        advance(engine, &engine->bullets[i]);
    }
    remove_spent(engine);
    // A bullet stays until all hits are found, so it can hit several things at once.
    collide_bullets(engine);
    for (int i = 0; i < engine->bullet_count; i++) {
        hit_bots(engine, &engine->bullets[i]);
    }
    remove_spent(engine);
}
