#include "arena/server/hosted.h"

#include "arena/system/memory.h"
#include "protocol/host/observer.h"
#include "protocol/host/server.h"
#include "protocol/host/team_messages.h"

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
    for (int seat = 0; seat < game->participant_count; seat++) {
        if (game->participants[seat].droid) {
            ol_engine_make_droid(engine, seat);
        }
    }
    return hosted;
}

void ol_hosted_destroy(OlHostedGame *hosted) {
    if (hosted) {
        for (int seat = 0; seat < hosted->game.participant_count; seat++) {
            ol_intents_free(&hosted->seats[seat].intents);
        }
        free(hosted->bullet_colours);
        ol_engine_destroy(hosted->engine);
        free(hosted);
    }
}

static void check_receivers(const OlHostedGame *hosted, int sender, const cJSON *message,
                            OlJsonReader *json) {
    const int receiver = ol_team_message_receiver(message);
    bool found = receiver == OL_NOBODY;
    for (int seat = 0; seat < hosted->game.participant_count; seat++) {
        const OlParticipant *bot = &hosted->participants[seat];
        if (ol_are_teammates(&hosted->participants[sender], bot) &&
            (receiver == OL_NOBODY || receiver == bot->id)) {
            found = true;
            if (hosted->seats[seat].refuses_batches && ol_is_team_message_batch(message)) {
                ol_json_fail(json, "teamMessages",
                             "has a batch for a teammate without a teamMessageBatchVersion");
            }
        }
    }
    if (!found) {
        ol_json_fail(json, "receiverId", "is not a teammate's");
    }
}

void ol_hosted_hear(OlHostedGame *hosted, int seat, const cJSON *message, OlJsonReader *json) {
    const cJSON *list = ol_json_optional_array(json, message, "teamMessages");
    ol_check_team_messages(json, list);
    for (const cJSON *item = list ? list->child : NULL; item && !json->failed; item = item->next) {
        check_receivers(hosted, seat, item, json);
    }
    OlHostedBot *place = &hosted->seats[seat];
    ol_read_intent(json, message, &place->intents, &place->dropped);
    if (!json->failed) {
        ol_engine_intend(hosted->engine, seat, &place->intents.intent);
        place->awaited = false;
    }
}

void ol_hosted_reject(OlHostedGame *hosted, int seat, const OlJsonReader *json) {
    hosted->seats[seat].rejection = *json;
}

static void tell(const OlHostedGame *hosted, int seat, cJSON *message) {
    hosted->audience.tell(hosted->audience.context, seat, message);
}

static cJSON *part_of(cJSON *message, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(message, key);
}

// Team messages arrive on the turn after they were sent, or never.
static void note_lost_messages(OlHostedBot *place, const char *why) {
    if (place->intents.team_messages) {
        ol_json_fail(&place->dropped, "teamMessages", why);
    }
}

static void start_round(OlHostedGame *hosted, int round) {
    tell(hosted, OL_OBSERVERS, ol_round_started(round));
    hosted->bullet_count = 0;
    for (int seat = 0; seat < hosted->game.participant_count; seat++) {
        note_lost_messages(&hosted->seats[seat], "came after the end of the round");
        ol_intents_start_round(&hosted->seats[seat].intents);
        tell(hosted, seat, ol_round_started(round));
    }
}

static void note_bullet_colours(OlHostedGame *hosted, const OlTurnRecord *turn) {
    for (const OlEvent *event = turn->events; event < turn->events + turn->event_count; event++) {
        for (int seat = 0;
             event->type == OL_EVENT_BULLET_FIRED && seat < hosted->game.participant_count;
             seat++) {
            if (hosted->participants[seat].id == event->bullet.owner) {
                hosted->bullet_colours =
                    ol_grow(hosted->bullet_colours, hosted->bullet_count, sizeof(OlWireColour));
                hosted->bullet_colours[hosted->bullet_count++] = hosted->seats[seat].bullet_colour;
            }
        }
    }
}

static void colour_bullet(const OlHostedGame *hosted, cJSON *bullet) {
    const cJSON *field = part_of(bullet, "bulletId"); // raw text, from ol_json_add_int
    const long id = field ? strtol(field->valuestring, NULL, 10) : 0;
    if (id >= 1 && id <= hosted->bullet_count && hosted->bullet_colours[id - 1].text[0]) {
        cJSON_AddStringToObject(bullet, "color", hosted->bullet_colours[id - 1].text);
    }
}

static void colour_bullets(const OlHostedGame *hosted, cJSON *tick) {
    cJSON *bullets = part_of(tick, "bulletStates"), *events = part_of(tick, "events"), *item;
    cJSON_ArrayForEach(item, bullets) { colour_bullet(hosted, item); }
    cJSON_ArrayForEach(item, events) {
        colour_bullet(hosted, part_of(item, "bullet"));
        colour_bullet(hosted, part_of(item, "hitBullet"));
    }
}

static void deliver_team_messages(const OlHostedGame *hosted, int seat, int turn, cJSON *events) {
    for (int sender = 0; sender < hosted->game.participant_count; sender++) {
        const cJSON *message;
        cJSON_ArrayForEach(message, hosted->seats[sender].intents.team_messages) {
            const int receiver = ol_team_message_receiver(message);
            if (ol_engine_delivers(hosted->engine, sender, receiver, seat)) {
                ol_append_team_message(events, message, hosted->participants[sender].id, turn);
            }
        }
    }
}

static void tick_bot(const OlHostedGame *hosted, int seat, const OlObservation *observation) {
    const OlHostedBot *place = &hosted->seats[seat];
    const OlWireBot self = ol_engine_wire_bot(hosted->engine, seat);
    cJSON *tick = ol_tick_for_bot(observation, &self);
    ol_write_colours(part_of(tick, "botState"), &place->intents, place->debugging);
    colour_bullets(hosted, tick);
    deliver_team_messages(hosted, seat, observation->turn, part_of(tick, "events"));
    tell(hosted, seat, tick);
}

static void show_bot(OlHostedGame *hosted, int seat, const OlObservation *observation,
                     cJSON *tick) {
    OlHostedBot *place = &hosted->seats[seat];
    const OlWireBot bot = ol_engine_wire_bot(hosted->engine, seat);
    cJSON *state = ol_json_append_object(part_of(tick, "botStates"));
    ol_json_add_int(state, "id", bot.id);
    cJSON_AddStringToObject(state, "sessionId", place->session);
    cJSON_AddStringToObject(state, "name", hosted->participants[seat].name);
    cJSON_AddStringToObject(state, "version", hosted->participants[seat].version);
    ol_write_bot_state(state, &bot);
    ol_write_colours(state, &place->intents, place->debugging);
    ol_write_console(state, &place->intents, place->debugging);
    for (int i = 0; i < observation->scan_count; i++) {
        ol_append_scan(part_of(tick, "events"), &observation->scans[i], bot.id, observation->turn);
    }
}

static void end_turn(OlHostedGame *hosted, int seat, cJSON *tick) {
    OlHostedBot *place = &hosted->seats[seat];
    if (place->rejection.failed) {
        ol_note_rejected_intent(tick, hosted->participants[seat].id, place->rejection.problem);
        place->rejection = (OlJsonReader){0};
    }
    if (!ol_engine_acted(hosted->engine, seat)) {
        note_lost_messages(place, "came from a bot that is dead or disabled");
    }
    place->bullet_colour = place->intents.colours[OL_BULLET_COLOUR];
    ol_intents_end_turn(&place->intents);
}

static void tick_everyone(OlHostedGame *hosted, const OlTurnRecord *turn, OlProgress progress) {
    bool skipped[OL_MAX_BOTS] = {false};
    for (int seat = 0; seat < hosted->game.participant_count; seat++) {
        OlHostedBot *place = &hosted->seats[seat];
        const OlObservation *observation = ol_engine_observe(hosted->engine, seat);
        const bool alive = ol_engine_alive(hosted->engine, seat);
        // Unless it is waited for, the answer to a round's last tick could steer the next round.
        place->awaited = alive || (observation && progress == OL_ROUND_ENDED);
        skipped[seat] = alive && turn->turn > 1 && !place->intents.given;
        if (skipped[seat]) {
            tell(hosted, seat, ol_skipped_turn(turn->turn - 1));
        }
        if (observation) {
            tick_bot(hosted, seat, observation);
        }
    }
    cJSON *tick = ol_tick_for_observer(turn);
    colour_bullets(hosted, tick);
    for (int seat = 0; seat < hosted->game.participant_count; seat++) {
        const OlObservation *observation = ol_engine_observe(hosted->engine, seat);
        if (observation) {
            show_bot(hosted, seat, observation, tick);
        }
        if (skipped[seat]) {
            ol_note_skipped_turn(tick, hosted->participants[seat].id);
        }
        end_turn(hosted, seat, tick);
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
    note_bullet_colours(hosted, turn);
    tick_everyone(hosted, turn, progress);
    if (progress != OL_ROUND_GOES_ON) {
        announce(hosted, ol_round_ended_for_bot, ol_round_ended_for_observer);
    }
    if (progress == OL_GAME_ENDED) {
        announce(hosted, ol_game_ended_for_bot, ol_game_ended_for_observer);
    }
    return progress;
}
