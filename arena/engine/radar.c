#include "arena/engine/radar.h"

#include "strategy/core/senses.h"

static bool has_moved(const Tank *tank) {
    const OlWireBot *now = &tank->now;
    const OlWireBot *before = &tank->before;
    return now->radar_direction != before->radar_direction ||
           now->gun_direction != before->gun_direction || now->direction != before->direction ||
           now->position.x != before->position.x || now->position.y != before->position.y;
}

static void sweep(OlEngine *engine, Tank *tank) {
    const OlWireBot *bot = &tank->now;
    const OlVec from = direction_of(ol_wire_direction(bot->radar_direction - bot->radar_sweep));
    const OlVec to = direction_of(bot->radar_direction);
    const OlVec right = bot->radar_sweep >= 0 ? from : to;
    const OlVec left = bot->radar_sweep >= 0 ? to : from;
    for (int i = 0; i < engine->field_count; i++) {
        const Tank *other = engine->field[i];
        if (other != tank &&
            ol_sweep_sees(right, left, ol_sub(other->now.position, bot->position))) {
            tank->scanned.seats[tank->scanned.count++] = (uint8_t)other->seat;
        }
    }
}

void ol_sweep_radars(OlEngine *engine) {
    for (int i = 0; i < engine->field_count; i++) {
        Tank *tank = engine->field[i];
        const OlWireBot *bot = &tank->now;
        const OlBody body = {bot->position, ol_wrap(bot->direction * OL_DEGREE), bot->speed};
        tank->as_seen = (OlScan){.id = bot->id, .body = body, .energy = bot->energy};
        tank->scanned.count = 0;
        if (!bot->droid && (tank->intent.rescan || has_moved(tank))) {
            sweep(engine, tank);
        }
    }
}
