// A radar sees every bot whose circle touches the sector that it swept.
#include "arena/engine/state.h"

static bool has_moved(const Tank *tank) {
    const OlWireBot *now = &tank->now;
    const OlWireBot *before = &tank->before;
    return now->radar_direction != before->radar_direction ||
           now->gun_direction != before->gun_direction || now->direction != before->direction ||
           now->position.x != before->position.x || now->position.y != before->position.y;
}

// Whether a bot at `offset` from the radar touches one of the sector's straight edges.
static bool touches_edge(OlVec edge, OlVec offset) {
    return fabs(ol_cross(edge, offset)) <= OL_BOT_RADIUS &&
           ol_segment_meets_circle((OlVec){0, 0}, ol_scale(edge, OL_RADAR_RANGE), offset,
                                   OL_BOT_RADIUS);
}

static void sweep(OlEngine *engine, Tank *tank) {
    const double reach = (OL_RADAR_RANGE + OL_BOT_RADIUS) * (OL_RADAR_RANGE + OL_BOT_RADIUS);
    const OlWireBot *bot = &tank->now;
    const OlVec from = direction_of(ol_wire_direction(bot->radar_direction - bot->radar_sweep));
    const OlVec to = direction_of(bot->radar_direction);
    const OlVec right = bot->radar_sweep >= 0 ? from : to;
    const OlVec left = bot->radar_sweep >= 0 ? to : from;
    for (int i = 0; i < engine->field_count; i++) {
        const Tank *other = engine->field[i];
        const OlVec offset = ol_sub(other->now.position, bot->position);
        const double past_right = ol_cross(right, offset);
        const double past_left = ol_cross(left, offset);
        const bool inside = (past_right > 0) & (past_left <= 0);
        if ((inside || touches_edge(right, offset) || touches_edge(left, offset)) &&
            other != tank && ol_dot(offset, offset) <= reach) {
            tank->scanned.seats[tank->scanned.count++] = (uint8_t)other->seat;
        }
    }
}

void sweep_radars(OlEngine *engine) {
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
