#include "missed_start.h"

#include "protocol/host/parts.h"
#include "protocol/state.h"

#include <stdio.h>
#include <string.h>

static const double LEAST_SIDE = 400, USUAL_SIDE_STEP = 100, TOUCHING = 1e-6;

// Of a bot's state or its row in the results. -1 if it is damaged, or one bot too many.
static int learn_bot(OlMissedStart *start, const cJSON *item) {
    OlJsonReader json = {0};
    const int id = ol_read_id(&json, item, "id");
    int index = 0;
    while (index < start->participant_count && start->participants[index].id != id) {
        index++;
    }
    if (json.failed || index == OL_MAX_BOTS) {
        return -1;
    }
    OlParticipant *bot = &start->participants[index];
    if (index == start->participant_count) {
        start->participant_count++;
        *bot = (OlParticipant){
            .id = id, .team_id = OL_NO_TEAM, .droid = ol_json_flag(&json, item, "isDroid")};
    }
    if (!bot->name[0]) {
        ol_copy_name(bot->name, ol_json_optional_string(&json, item, "name"));
        ol_copy_name(bot->version, ol_json_optional_string(&json, item, "version"));
    }
    return index;
}

static bool learn_tick(OlMissedStart *start, const cJSON *tick) {
    OlJsonReader json = {0};
    const int round = ol_json_int(&json, tick, "roundNumber", 1, OL_MAX_COUNT);
    const int turn = ol_json_int(&json, tick, "turnNumber", 0, OL_MAX_COUNT);
    if (round < start->last_round || (round == start->last_round && turn < start->last_turn)) {
        return false;
    }
    if (!start->first_round) {
        start->first_round = round;
        start->first_turn = turn;
    }
    start->last_round = round;
    start->last_turn = turn;
    const cJSON *states = ol_json_array(&json, tick, "botStates");
    const cJSON *state;
    cJSON_ArrayForEach(state, states) {
        learn_bot(start, state);
        const OlVec position = ol_read_bot_state(&json, state).body.position;
        start->reach.x = ol_max(start->reach.x, position.x + OL_BOT_RADIUS);
        start->reach.y = ol_max(start->reach.y, position.y + OL_BOT_RADIUS);
    }
    return true;
}

static void learn_results(OlMissedStart *start, const cJSON *message) {
    OlJsonReader json = {0};
    const cJSON *rows = ol_json_array(&json, message, "results");
    const cJSON *row;
    start->team_count = 0;
    cJSON_ArrayForEach(row, rows) {
        if (ol_json_flag(&json, row, "isTeam")) {
            start->team_count++;
            start->team.team_id = ol_read_id(&json, row, "id");
            ol_copy_name(start->team.team_name, ol_json_optional_string(&json, row, "name"));
            ol_copy_name(start->team.team_version, ol_json_optional_string(&json, row, "version"));
        } else {
            const int index = learn_bot(start, row);
            if (index >= 0) {
                start->scores_alone[index] = true;
            }
        }
    }
}

bool ol_missed_start_learn(OlMissedStart *start, const cJSON *message) {
    const char *type = ol_json_type(message);
    if (strcmp(type, "TickEventForObserver") == 0) {
        return learn_tick(start, message);
    }
    const bool ended = strcmp(type, "GameEndedEventForObserver") == 0;
    if (ended || strcmp(type, "RoundEndedEventForObserver") == 0) {
        learn_results(start, message);
    }
    return !ended && strcmp(type, "GameAbortedEvent") != 0 &&
           strcmp(type, "GameStartedEventForObserver") != 0;
}

// A reach that is a whole number is a bot against the wall.
static double side_for(double reach) {
    const bool at_wall = fabs(reach - round(reach)) < TOUCHING;
    return ol_max(at_wall ? round(reach) : ceil(reach / USUAL_SIDE_STEP) * USUAL_SIDE_STEP,
                  LEAST_SIDE);
}

OlGameRecord ol_missed_start_game(OlMissedStart *start) {
    for (int i = 0; i < start->participant_count; i++) {
        OlParticipant *bot = &start->participants[i];
        if (!bot->name[0]) {
            snprintf(bot->name, sizeof bot->name, "Bot %d", bot->id);
        }
        if (start->team_count == 1 && !start->scores_alone[i]) {
            bot->team_id = start->team.team_id;
            ol_copy_name(bot->team_name, start->team.team_name);
            ol_copy_name(bot->team_version, start->team.team_version);
        }
    }
    return (OlGameRecord){
        .rules = ol_tank_royale_rules(side_for(start->reach.x), side_for(start->reach.y)),
        .game_type = "unknown",
        .rounds = start->last_round,
        .participants = start->participants,
        .participant_count = start->participant_count,
        .joined_round = start->first_round,
        .joined_turn = start->first_turn};
}
