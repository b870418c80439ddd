#include "arena/engine/driving.h"

#include "arena/engine/starts.h"

static const double MAX_GUN_RATE = OL_MAX_GUN_TURN / OL_DEGREE;
static const double MAX_RADAR_RATE = OL_MAX_RADAR_TURN / OL_DEGREE;

static double at_most(double rate, double limit) { return ol_clamp(rate, -limit, limit); }

// Each sum is taken in the official server's order, so that it rounds alike.
static void turn_parts(OlWireBot *bot, const OlWireIntent *intent) {
    const double body = at_most(intent->turn_rate, ol_turn_limit_in_degrees(bot->speed));
    bot->turn_rate = body;
    bot->gun_turn_rate = at_most(intent->gun_turn_rate, MAX_GUN_RATE);
    bot->radar_turn_rate = at_most(intent->radar_turn_rate, MAX_RADAR_RATE);

    const double body_undone = intent->adjust_gun_for_body ? body : 0;
    const double gun = body + bot->gun_turn_rate - body_undone;
    double radar = gun + bot->radar_turn_rate;
    if (intent->adjust_radar_for_gun) {
        radar = radar - bot->gun_turn_rate + body_undone;
    }
    if (intent->adjust_radar_for_body) {
        radar -= body;
    }

    bot->direction = ol_wire_direction(bot->direction + body);
    bot->gun_direction = ol_wire_direction(bot->gun_direction + gun);
    bot->radar_direction = ol_wire_direction(bot->radar_direction + radar);
    bot->radar_sweep = radar;
}

static void meet_walls(OlEngine *engine, Tank *tank) {
    OlWireBot *bot = &tank->now;
    if (ol_inside(&engine->rules, bot->position, OL_BOT_RADIUS)) {
        return;
    }
    bot->position = ol_back_from_wall(&engine->rules, tank->before.position, bot->position);
    if (tank->wall_turn != engine->turn - 1) {
        tank->wall_turn = engine->turn;
        bot->energy -= ol_wall_damage(bot->speed);
        add_event(engine, OL_EVENT_BOT_HIT_WALL)->victim = bot->id;
    }
    bot->speed = 0;
}

void ol_drive_tanks(OlEngine *engine) {
    for (int i = 0; i < engine->field_count; i++) {
        Tank *tank = engine->field[i];
        OlWireBot *bot = &tank->now;
        tank->acted = tank_enabled(tank);
        if (tank->acted) {
            bot->speed = ol_next_speed(&engine->rules, bot->speed, tank->intent.target_speed);
            bot->position = ol_project(bot->position, bot->direction * OL_DEGREE, bot->speed);
            turn_parts(bot, &tank->intent);
            meet_walls(engine, tank);
        }
    }
}

// Where a bot stood and how fast it drove, before any collision of this turn was undone.
typedef struct Approach {
    OlVec position;
    double speed;
} Approach;

static bool is_ramming(const Tank *tank, Approach own, Approach other) {
    const double toward = ol_bearing(own.position, other.position) / OL_DEGREE;
    const double off_course = fabs(remainder(toward - tank->now.direction, 360));
    return own.speed > 0 ? off_course < 90 : own.speed < 0 && off_course > 90;
}

static void take_collision(OlEngine *engine, Tank *victim, Tank *other, bool rammed) {
    const bool was_alive = tank_alive(victim);
    victim->now.energy -= OL_RAM_DAMAGE;
    if (rammed) {
        other->now.speed = 0;
        ol_scoring_count_ram(&engine->board, other->seat, victim->seat,
                             was_alive && !tank_alive(victim));
    }
    OlEvent *event = add_event(engine, OL_EVENT_BOT_HIT_BOT);
    event->bot = other->now.id;
    event->victim = victim->now.id;
    event->position = victim->now.position;
    event->energy = victim->now.energy;
    event->rammed = rammed;
}

static void collide(OlEngine *engine, Tank *a, Approach of_a, Tank *b, Approach of_b) {
    // Only bots that chose their own starts can overlap on turn 1, with nowhere to go back to.
    a->now.position = a->before.position;
    b->now.position = engine->turn == 1 ? ol_random_place(engine) : b->before.position;
    take_collision(engine, b, a, is_ramming(a, of_a, of_b));
    take_collision(engine, a, b, is_ramming(b, of_b, of_a));
}

void ol_collide_tanks(OlEngine *engine) {
    const int count = engine->field_count;
    const double touching = (2 * OL_BOT_RADIUS) * (2 * OL_BOT_RADIUS);
    Approach approaches[OL_MAX_BOTS];
    for (int i = 0; i < count; i++) {
        approaches[i] = (Approach){engine->field[i]->now.position, engine->field[i]->now.speed};
    }
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count; j++) {
            if (ol_distance_squared(approaches[i].position, approaches[j].position) <= touching) {
                collide(engine, engine->field[i], approaches[i], engine->field[j], approaches[j]);
            }
        }
    }
    // A step that crossed two walls is stopped at the second only now.
    for (int i = 0; i < count; i++) {
        Tank *tank = engine->field[i];
        if (!ol_inside(&engine->rules, tank->now.position, OL_BOT_RADIUS)) {
            tank->now.position =
                ol_stop_at_walls(&engine->rules, tank->before.position, tank->now.position);
        }
    }
}
