// What each party gets to see of a turn: a bot its own part, an observer everything.
#include "arena/engine/engine.h"
#include "arena/engine/state.h"
#include "strategy/core/senses.h"

void ol_engine_describe(const OlEngine *engine, int seat, OlGame *game) {
    const Tank *tank = &engine->tanks[seat];
    *game = (OlGame){.rules = engine->rules,
                     .my_id = tank->now.id,
                     .rounds = engine->rounds,
                     .turn_timeout_us = engine->turn_timeout_us};
    for (const Tank *other = engine->tanks; other < engine->tanks + engine->tank_count; other++) {
        if (other != tank && other->side == tank->side) {
            game->teammate_ids[game->teammate_count++] = other->now.id;
        }
    }
}

bool ol_engine_alive(const OlEngine *engine, int seat) { return tank_alive(&engine->tanks[seat]); }

bool ol_engine_acted(const OlEngine *engine, int seat) { return engine->tanks[seat].acted; }

const OlResults *ol_engine_results(const OlEngine *engine) { return &engine->results; }

OlScore ol_engine_score(const OlEngine *engine, int seat) { return engine->board.totals[seat]; }

OlWireBot ol_engine_wire_bot(const OlEngine *engine, int seat) { return engine->tanks[seat].now; }

bool ol_engine_delivers(const OlEngine *engine, int sender, int receiver, int seat) {
    const Tank *from = &engine->tanks[sender];
    const Tank *to = &engine->tanks[seat];
    return from->acted && from->side == to->side && from != to &&
           (receiver == OL_NOBODY || receiver == to->now.id);
}

static OlBotState state_of(const Tank *tank) {
    return (OlBotState){.body = tank->as_seen.body,
                        .energy = tank->now.energy,
                        .gun_heading = ol_wrap(tank->now.gun_direction * OL_DEGREE),
                        .radar_heading = ol_wrap(tank->now.radar_direction * OL_DEGREE),
                        .gun_heat = tank->now.gun_heat};
}

static int gather_events(const OlEngine *engine, const Tank *tank, OlEvent *told) {
    const int id = tank->now.id;
    int count = 0;
    for (int i = 0; i < engine->event_count; i++) {
        count += ol_tell_event(&engine->events[i], id, told + count);
    }
    if (engine->board.won_round[tank->seat]) {
        told[count] = blank_event(OL_EVENT_WON_ROUND);
        told[count++].bot = id;
    }
    return count;
}

static int gather_bullets(const OlEngine *engine, int seat, OlBullet *own) {
    int count = 0;
    for (int i = 0; i < engine->bullet_count; i++) {
        if (engine->bullets[i].shooter == seat) {
            own[count++] = engine->bullets[i].shown;
        }
    }
    return count;
}

static int gather_messages(const OlEngine *engine, int seat, OlTeamMessage *inbox) {
    int count = 0;
    for (int i = 0; i < engine->field_count; i++) {
        const Tank *sender = engine->field[i];
        for (int m = 0; m < sender->sent->count; m++) {
            const OlTeamMessage *message = &sender->sent->messages[m];
            if (ol_engine_delivers(engine, sender->seat, message->peer, seat)) {
                inbox[count] = *message;
                inbox[count++].peer = sender->now.id;
            }
        }
    }
    return count;
}

const OlObservation *ol_engine_observe(OlEngine *engine, int seat) {
    const Tank *tank = &engine->tanks[seat];
    if (!tank->on_field) {
        return NULL;
    }
    for (int i = 0; i < tank->scanned.count; i++) {
        engine->observed_scans[i] = engine->tanks[tank->scanned.seats[i]].as_seen;
    }
    engine->observation = (OlObservation){
        .round = engine->round,
        .turn = engine->turn,
        .self = state_of(tank),
        .enemy_count = tank->now.enemy_count,
        .scans = engine->observed_scans,
        .scan_count = tank->scanned.count,
        .events = engine->observed_events,
        .event_count = gather_events(engine, tank, engine->observed_events),
        .bullets = engine->observed_bullets,
        .bullet_count = gather_bullets(engine, seat, engine->observed_bullets),
        .messages = engine->observed_messages,
        .message_count = gather_messages(engine, seat, engine->observed_messages),
    };
    return &engine->observation;
}

const OlTurnRecord *ol_engine_record(OlEngine *engine) {
    for (int i = 0; i < engine->field_count; i++) {
        const Tank *tank = engine->field[i];
        engine->recorded_bots[i] = (OlBotRecord){tank->now.id, state_of(tank)};
    }
    for (int i = 0; i < engine->bullet_count; i++) {
        engine->recorded_bullets[i] = engine->bullets[i].shown;
    }
    engine->record = (OlTurnRecord){.round = engine->round,
                                    .turn = engine->turn,
                                    .bots = engine->recorded_bots,
                                    .bot_count = engine->field_count,
                                    .bullets = engine->recorded_bullets,
                                    .bullet_count = engine->bullet_count,
                                    .events = engine->events,
                                    .event_count = engine->event_count};
    return &engine->record;
}
