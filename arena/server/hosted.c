#include "arena/server/hosted.h"

#include "arena/common/memory.h"
#include "protocol/host/observer.h"
#include "protocol/host/server.h"

#include <stdlib.h>
#include <string.h>

OlHostedGame *ol_hosted_create(const OlGameRecord *game, uint64_t seed, OlAudience audience) {
    OlEngine *engine = ol_engine_create(game, seed);
    if (!engine) {
        return NULL;
    }
    OlHostedGame *hosted = ol_array(1, sizeof *hosted);
    hosted->engine = engine;
    hosted->audience = audience;
    hosted->game = *game;
    hosted->game.participants = hosted->participants;
    memcpy(hosted->participants, game->participants,
           (size_t)game->participant_count * sizeof *game->participants);
    return hosted;
}

void ol_hosted_destroy(OlHostedGame *hosted) {
    if (hosted) {
        for (int seat = 0; seat < hosted->game.participant_count; seat++) {
            ol_orders_spent(&hosted->seats[seat].orders);
        }
        ol_engine_destroy(hosted->engine);
        free(hosted);
    }
}

void ol_hosted_hear(OlHostedGame *hosted, int seat, const cJSON *message, OlJsonReader *json) {
    OlSeat *place = &hosted->seats[seat];
    ol_read_orders(json, message, &place->orders);
    if (!json->failed) {
        ol_engine_intend(hosted->engine, seat, &place->orders.intent);
        place->awaited = false;
    }
}

static void tell(const OlHostedGame *hosted, int seat, cJSON *message) {
    hosted->audience.tell(hosted->audience.context, seat, message);
}

static cJSON *part_of(cJSON *message, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(message, key);
}

static void start_round(OlHostedGame *hosted, int round) {
    tell(hosted, OL_OBSERVERS, ol_round_started(round));
    for (int seat = 0; seat < hosted->game.participant_count; seat++) {
        OlOrders *orders = &hosted->seats[seat].orders;
        ol_orders_spent(orders);
        *orders = (OlOrders){0};
        tell(hosted, seat, ol_round_started(round));
    }
}

static void deliver_team_messages(const OlHostedGame *hosted, int seat, int turn, cJSON *events) {
    for (int sender = 0; sender < hosted->game.participant_count; sender++) {
        const cJSON *message;
        cJSON_ArrayForEach(message, hosted->seats[sender].orders.team_messages) {
            const int receiver = ol_team_message_receiver(message);
            if (ol_engine_delivers(hosted->engine, sender, receiver, seat)) {
                ol_append_team_message(events, message, hosted->participants[sender].id, turn);
            }
        }
    }
}

static void tick_bot(const OlHostedGame *hosted, int seat, const OlObservation *observation) {
    const OlSeat *place = &hosted->seats[seat];
    const OlWireBot self = ol_engine_wire_bot(hosted->engine, seat);
    cJSON *tick = ol_tick_for_bot(observation, &self);
    ol_write_looks(part_of(tick, "botState"), &place->orders, place->debugging);
    deliver_team_messages(hosted, seat, observation->turn, part_of(tick, "events"));
    tell(hosted, seat, tick);
}

static void show_bot(const OlHostedGame *hosted, int seat, const OlObservation *observation,
                     cJSON *tick) {
    const OlSeat *place = &hosted->seats[seat];
    const OlWireBot bot = ol_engine_wire_bot(hosted->engine, seat);
    cJSON *state = ol_json_append_object(part_of(tick, "botStates"));
    ol_json_add_int(state, "id", bot.id);
    cJSON_AddStringToObject(state, "sessionId", place->session);
    cJSON_AddStringToObject(state, "name", hosted->participants[seat].name);
    cJSON_AddStringToObject(state, "version", hosted->participants[seat].version);
    ol_write_bot_state(state, &bot);
    ol_write_looks(state, &place->orders, place->debugging);
    ol_write_console(state, &place->orders, place->debugging);
    for (int i = 0; i < observation->scan_count; i++) {
        ol_append_scan(part_of(tick, "events"), &observation->scans[i], bot.id, observation->turn);
    }
}

static void colour_bullets(const OlHostedGame *hosted, const OlTurnRecord *turn, cJSON *tick) {
    const OlBullet *bullet = turn->bullets;
    cJSON *states = part_of(tick, "bulletStates");
    cJSON *state;
    cJSON_ArrayForEach(state, states) {
        int seat = 0;
        while (hosted->participants[seat].id != bullet->owner) {
            seat++;
        }
        ol_write_bullet_colour(state, &hosted->seats[seat].orders);
        bullet++;
    }
}

static void tick_everyone(OlHostedGame *hosted, const OlTurnRecord *turn, OlProgress progress) {
    bool skipped[OL_MAX_BOTS] = {false};
    for (int seat = 0; seat < hosted->game.participant_count; seat++) {
        OlSeat *place = &hosted->seats[seat];
        const OlObservation *observation = ol_engine_observe(hosted->engine, seat);
        const bool alive = ol_engine_alive(hosted->engine, seat);
        // Unless it is waited for, the answer to a round's last tick could steer the next round.
        place->awaited = alive || (observation && progress == OL_ROUND_ENDED);
        skipped[seat] = alive && turn->turn > 1 && !place->orders.given;
        if (skipped[seat]) {
            tell(hosted, seat, ol_skipped_turn(turn->turn - 1));
        }
        if (observation) {
            tick_bot(hosted, seat, observation);
        }
    }
    cJSON *tick = ol_tick_for_observer(turn);
    colour_bullets(hosted, turn, tick);
    for (int seat = 0; seat < hosted->game.participant_count; seat++) {
        const OlObservation *observation = ol_engine_observe(hosted->engine, seat);
        if (observation) {
            show_bot(hosted, seat, observation, tick);
        }
        if (skipped[seat]) {
            ol_note_skipped_turn(tick, hosted->participants[seat].id);
        }
        ol_orders_spent(&hosted->seats[seat].orders);
    }
    tell(hosted, OL_OBSERVERS, tick);
}

static void announce(const OlHostedGame *hosted,
                     cJSON *(*for_bot)(const OlResults *, const OlScore *),
                     cJSON *(*for_observer)(const OlGameRecord *, const OlResults *)) {
    const OlResults *results = ol_engine_results(hosted->engine);
    for (int seat = 0; seat < hosted->game.participant_count; seat++) {
        const OlScore own = ol_engine_score(hosted->engine, seat);
        tell(hosted, seat, for_bot(results, &own));
    }
    tell(hosted, OL_OBSERVERS, for_observer(&hosted->game, results));
}

OlProgress ol_hosted_play_turn(OlHostedGame *hosted) {
    const OlProgress progress = ol_engine_play_turn(hosted->engine);
    const OlTurnRecord *turn = ol_engine_record(hosted->engine);
    if (turn->turn == 1) {
        start_round(hosted, turn->round);
    }
    tick_everyone(hosted, turn, progress);
    if (progress != OL_ROUND_GOES_ON) {
        announce(hosted, ol_round_ended_for_bot, ol_round_ended_for_observer);
    }
    if (progress == OL_GAME_ENDED) {
        announce(hosted, ol_game_ended_for_bot, ol_game_ended_for_observer);
    }
    return progress;
}
