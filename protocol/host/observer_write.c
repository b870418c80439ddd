#include "protocol/angles.h"
#include "protocol/host/observer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cJSON *ol_game_started_for_observer(const OlGameRecord *game, OlStartTerms terms) {
    cJSON *message = ol_json_message("GameStartedEventForObserver");
    ol_write_setup(cJSON_AddObjectToObject(message, "gameSetup"), game, terms);
    if (game->rules.square_bots) {
        cJSON_AddStringToObject(message, "ruleBook", "classic");
    }
    cJSON_AddArrayToObject(message, "participants");
    return message;
}

cJSON *ol_round_started(int round) {
    cJSON *message = ol_json_message("RoundStartedEvent");
    ol_json_add_int(message, "roundNumber", round);
    return message;
}

// A list that is there only when it has items.
static cJSON *list_in(cJSON *message, const char *key) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(message, key);
    return list ? list : cJSON_AddArrayToObject(message, key);
}

void ol_note_skipped_turn(cJSON *tick, int bot_id) {
    cJSON *ids = list_in(tick, "skippedBotIds");
    if (ids) {
        cJSON_AddItemToArray(ids, cJSON_CreateNumber(bot_id));
    }
}

void ol_note_rejected_intent(cJSON *tick, int bot_id, const char *reason) {
    cJSON *item = ol_json_append_object(list_in(tick, "rejectedIntents"));
    ol_json_add_int(item, "botId", bot_id);
    cJSON_AddStringToObject(item, "reason", reason);
}

cJSON *ol_tick_for_observer(const OlTurnRecord *turn) {
    cJSON *tick = ol_json_message("TickEventForObserver");
    ol_json_add_int(tick, "roundNumber", turn->round);
    ol_json_add_int(tick, "turnNumber", turn->turn);
    cJSON_AddArrayToObject(tick, "botStates");
    cJSON *bullets = cJSON_AddArrayToObject(tick, "bulletStates");
    for (int i = 0; i < turn->bullet_count; i++) {
        ol_write_bullet(ol_json_append_object(bullets), &turn->bullets[i]);
    }
    // Official observers refuse the two kinds of event that only bots are sent.
    cJSON *events = cJSON_AddArrayToObject(tick, "events");
    for (int i = 0; i < turn->event_count; i++) {
        const OlEvent *event = &turn->events[i];
        if (event->type == OL_EVENT_SKIPPED_TURN) {
            ol_note_skipped_turn(tick, event->bot);
        } else if (event->type != OL_EVENT_WON_ROUND) {
            ol_append_event(events, event, turn->turn);
        }
    }
    return tick;
}

static void write_row_name(cJSON *row, const OlGameRecord *game, const OlScore *score) {
    const char *name = "";
    const char *version = "";
    for (int i = 0; i < game->participant_count; i++) {
        const OlParticipant *bot = &game->participants[i];
        if ((score->is_team ? bot->team_id : bot->id) == score->id) {
            name = score->is_team ? bot->team_name : bot->name;
            version = score->is_team ? bot->team_version : bot->version;
        }
    }
    cJSON_AddStringToObject(row, "name", name);
    cJSON_AddStringToObject(row, "version", version);
}

static void write_results(cJSON *message, const OlGameRecord *game, const OlResults *results) {
    cJSON *rows = cJSON_AddArrayToObject(message, "results");
    for (int i = 0; i < results->score_count; i++) {
        const OlScore *score = &results->scores[i];
        cJSON *row = ol_json_append_object(rows);
        ol_json_add_int(row, "id", score->id);
        write_row_name(row, game, score);
        cJSON_AddBoolToObject(row, "isTeam", score->is_team);
        ol_write_score(row, score);
    }
}

cJSON *ol_round_ended_for_observer(const OlGameRecord *game, const OlResults *results) {
    cJSON *message = ol_json_message("RoundEndedEventForObserver");
    ol_json_add_int(message, "roundNumber", results->round);
    ol_json_add_int(message, "turnNumber", results->turn);
    write_results(message, game, results);
    return message;
}

cJSON *ol_game_ended_for_observer(const OlGameRecord *game, const OlResults *results) {
    cJSON *message = ol_json_message("GameEndedEventForObserver");
    ol_json_add_int(message, "numberOfRounds", results->round);
    write_results(message, game, results);
    for (int i = 0; i < results->fault_count; i++) {
        cJSON *fault = ol_json_append_object(list_in(message, "faults"));
        ol_json_add_int(fault, "botId", results->faults[i].bot_id);
        cJSON_AddStringToObject(fault, "kind", ol_fault_name(results->faults[i].kind));
        cJSON_AddStringToObject(fault, "cause", results->faults[i].cause);
    }
    return message;
}

static void emit(const OlObserverWriter *writer, cJSON *message) {
    char *text = ol_json_finish(message);
    writer->emit(writer->context, text);
    free(text);
}

// A record has no sessions, but official readers tell bots apart by them.
static void write_identity(cJSON *object, const OlParticipant *bot) {
    char session[32];
    snprintf(session, sizeof session, "bot-%d", bot->id);
    ol_json_add_int(object, "id", bot->id);
    cJSON_AddStringToObject(object, "sessionId", session);
}

static void write_participant(cJSON *json, const OlParticipant *bot) {
    write_identity(json, bot);
    cJSON_AddStringToObject(json, "name", bot->name);
    cJSON_AddStringToObject(json, "version", bot->version);
    cJSON_AddArrayToObject(json, "authors");
    cJSON_AddArrayToObject(json, "countryCodes");
    if (bot->team_id != OL_NO_TEAM) {
        ol_json_add_int(json, "teamId", bot->team_id);
        cJSON_AddStringToObject(json, "teamName", bot->team_name);
        cJSON_AddStringToObject(json, "teamVersion", bot->team_version);
    }
    cJSON_AddBoolToObject(json, "isDroid", bot->droid);
    cJSON_AddBoolToObject(json, "ours", bot->ours);
    cJSON_AddBoolToObject(json, "skipsVisible", bot->skips_visible);
}

static void game_started(void *context, const OlGameRecord *game) {
    const OlStartTerms terms = {game->participant_count, .ready_timeout_us = 1000000};
    OlObserverWriter *writer = context;
    writer->game = *game;
    writer->game.participants = writer->participants;
    writer->round = 0;
    cJSON *message = ol_game_started_for_observer(game, terms);
    cJSON *participants = cJSON_GetObjectItemCaseSensitive(message, "participants");
    for (int i = 0; i < game->participant_count; i++) {
        writer->participants[i] = game->participants[i];
        write_participant(ol_json_append_object(participants), &game->participants[i]);
    }
    emit(writer, message);
}

static OlWireBot to_wire(const OlBotState *state) {
    return (OlWireBot){.energy = state->energy,
                       .position = state->body.position,
                       .speed = state->body.speed,
                       .direction = ol_heading_to_wire(state->body.heading),
                       .gun_direction = ol_heading_to_wire(state->gun_heading),
                       .radar_direction = ol_heading_to_wire(state->radar_heading),
                       .gun_heat = state->gun_heat};
}

static void infer_rates(OlWireBot *bot, const OlWireBot *last) {
    const double gun_sweep = remainder(bot->gun_direction - last->gun_direction, 360);
    bot->turn_rate = remainder(bot->direction - last->direction, 360);
    bot->radar_sweep = remainder(bot->radar_direction - last->radar_direction, 360);
    bot->gun_turn_rate = gun_sweep - bot->turn_rate;
    bot->radar_turn_rate = bot->radar_sweep - gun_sweep;
}

static int count_enemies(const OlGameRecord *game, const bool *alive, int index) {
    int count = 0;
    for (int i = 0; i < game->participant_count; i++) {
        count += alive[i] && i != index &&
                 !ol_are_teammates(&game->participants[index], &game->participants[i]);
    }
    return count;
}

static int index_of(const OlGameRecord *game, int id) {
    int index = game->participant_count - 1;
    while (index >= 0 && game->participants[index].id != id) {
        index--;
    }
    return index;
}

static void write_colour(cJSON *object, const char *key, uint32_t colour) {
    if (colour) {
        const bool opaque = (colour & 0xFF) == 0xFF;
        char text[sizeof "#RRGGBBAA"];
        snprintf(text, sizeof text, "#%08lX", (unsigned long)colour);
        text[opaque ? strlen("#RRGGBB") : strlen("#RRGGBBAA")] = '\0';
        cJSON_AddStringToObject(object, key, text);
    }
}

static void write_bullet_colours(cJSON *states, const OlTurnRecord *turn) {
    const OlBullet *bullet = turn->bullets;
    cJSON *state;
    cJSON_ArrayForEach(state, states) {
        for (int i = 0; turn->displays && i < turn->bot_count; i++) {
            if (turn->bots[i].id == bullet->owner) {
                write_colour(state, "color", turn->displays[i].colours[OL_BULLET_COLOUR]);
            }
        }
        bullet++;
    }
}

static void write_states(OlObserverWriter *writer, cJSON *states, const OlTurnRecord *turn) {
    bool alive[OL_MAX_BOTS] = {false};
    for (int i = 0; i < turn->bot_count; i++) {
        const int index = index_of(&writer->game, turn->bots[i].id);
        if (index >= 0) {
            alive[index] = turn->bots[i].state.energy >= 0;
        }
    }
    for (int i = 0; i < turn->bot_count; i++) {
        const int index = index_of(&writer->game, turn->bots[i].id);
        if (index >= 0) {
            OlWireBot bot = to_wire(&turn->bots[i].state);
            bot.enemy_count = count_enemies(&writer->game, alive, index);
            if (turn->round == writer->round) {
                infer_rates(&bot, &writer->last_states[index]);
            }
            writer->last_states[index] = bot;
            const OlParticipant *participant = &writer->participants[index];
            cJSON *state = ol_json_append_object(states);
            write_identity(state, participant);
            cJSON_AddStringToObject(state, "name", participant->name);
            cJSON_AddStringToObject(state, "version", participant->version);
            bot.droid = participant->droid;
            ol_write_bot_state(state, &bot);
            for (int part = 0; turn->displays && part < OL_COLOUR_COUNT; part++) {
                write_colour(state, OL_COLOUR_FIELDS[part], turn->displays[i].colours[part]);
            }
        }
    }
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    OlObserverWriter *writer = context;
    if (turn->round != writer->round) {
        emit(writer, ol_round_started(turn->round));
    }
    cJSON *tick = ol_tick_for_observer(turn);
    write_states(writer, cJSON_GetObjectItemCaseSensitive(tick, "botStates"), turn);
    write_bullet_colours(cJSON_GetObjectItemCaseSensitive(tick, "bulletStates"), turn);
    writer->round = turn->round;
    emit(writer, tick);
}

static void round_ended(void *context, const OlResults *results) {
    const OlObserverWriter *writer = context;
    emit(writer, ol_round_ended_for_observer(&writer->game, results));
}

static void game_ended(void *context, const OlResults *results) {
    const OlObserverWriter *writer = context;
    emit(writer, ol_game_ended_for_observer(&writer->game, results));
}

OlRecordSink ol_observer_writer_sink(OlObserverWriter *writer) {
    return (OlRecordSink){writer, game_started, turn_played, round_ended, game_ended};
}
