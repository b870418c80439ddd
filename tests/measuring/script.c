#include "script.h"

#include "arena/results/figures.h"
#include "arena/results/saved.h"
#include "tests/testing.h"

#include <string.h>

Script script_default(void) {
    return (Script){
        .bots = {{.id = 7, .team_id = OL_NO_TEAM, .name = "ann", .skips_visible = true},
                 {.id = 0, .team_id = OL_NO_TEAM, .name = "bob", .ours = true},
                 {.id = 135, .team_id = OL_NO_TEAM, .name = "cy", .skips_visible = true}},
        .rules = ol_tank_royale_rules(800, 600),
        .rounds = 2,
        .points = {30, 60, 10},
    };
}

static OlEvent event_of(int turn, int runner, int shooter, int wreck) {
    const OlBullet bullet = {turn == 3 ? 2 : 1, shooter, {400, 300}, 1, 2};
    switch (turn) {
    case 2:
    case 3:
        return (OlEvent){OL_EVENT_BULLET_FIRED, .bullet = bullet};
    case 4:
        return (OlEvent){OL_EVENT_BULLET_HIT_BOT, .victim = runner, .bullet = bullet, .damage = 10};
    case 5:
        return (OlEvent){OL_EVENT_BOT_HIT_WALL, .victim = runner};
    case 6:
        return (OlEvent){OL_EVENT_SKIPPED_TURN, .bot = runner};
    default:
        return (OlEvent){OL_EVENT_BOT_DEATH, .victim = turn == 7 ? wreck : runner};
    }
}

static void play_turn(const Script *script, OlRecordSink sink, int round, int turn) {
    const int runner = script->bots[0].id, shooter = script->bots[1].id, wreck = script->bots[2].id;
    const OlBotRecord bots[SCRIPT_BOTS] = {
        {runner, {.body.position = {100 + 8 * turn, 100}, .energy = turn < 4 ? 100 : 90}},
        {shooter, {.body.position = {400, 300}, .energy = 96}},
        {wreck, {.body.position = {700, 500}}},
    };
    const OlEvent event = event_of(turn, runner, shooter, wreck);
    const OlTurnRecord record = {.round = round,
                                 .turn = turn,
                                 .bots = bots,
                                 .bot_count = turn <= 7 ? 3 : 2,
                                 .events = &event,
                                 .event_count = turn != 1 && turn != 8 && turn != 9};
    sink.turn_played(sink.context, &record);
}

// Teammates must be neighbours in the list.
static int total_up(const Script *script, int rounds, OlScore scores[SCRIPT_BOTS]) {
    int count = 0;
    for (int i = 0; i < SCRIPT_BOTS; i++) {
        const OlParticipant *bot = &script->bots[i];
        const bool team = bot->team_id != OL_NO_TEAM;
        if (!team || i == 0 || script->bots[i - 1].team_id != bot->team_id) {
            scores[count++] = (OlScore){.id = team ? bot->team_id : bot->id, .is_team = team};
        }
        scores[count - 1].total += rounds * script->points[i];
        scores[count - 1].survival = scores[count - 1].total - 5 * rounds;
        scores[count - 1].bullet_damage = 5 * rounds;
    }
    return count;
}

void script_play(const Script *script, OlRecordSink sink) {
    const OlGameRecord game = {.rules = script->rules,
                               .game_type = "melee",
                               .rounds = script->rounds,
                               .turn_timeout_us = 30000,
                               .participants = script->bots,
                               .participant_count = SCRIPT_BOTS};
    sink.game_started(sink.context, &game);
    OlScore scores[SCRIPT_BOTS];
    OlResults results = {.turn = SCRIPT_TURNS, .scores = scores};
    for (int round = 1; round <= script->rounds; round++) {
        for (int turn = 1; turn <= SCRIPT_TURNS; turn++) {
            play_turn(script, sink, round, turn);
        }
        results.round = round;
        results.score_count = total_up(script, round, scores);
        sink.round_ended(sink.context, &results);
    }
    results.faults = script->fault;
    results.fault_count = script->fault != NULL;
    if (!script->aborted) {
        sink.game_ended(sink.context, &results);
    }
}

const cJSON *bot_named(const cJSON *stats, const char *name) {
    const cJSON *bots = ol_json_field(stats, "bots");
    const cJSON *bot;
    cJSON_ArrayForEach(bot, bots) {
        if (strcmp(cJSON_GetStringValue(ol_json_field(bot, "name")), name) == 0) {
            return bot;
        }
    }
    fail_msg("no bot is named %s", name);
    return NULL;
}

double figure(const cJSON *object, const char *key) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    assert_non_null(value);
    return cJSON_GetNumberValue(value);
}

double interval_end(const cJSON *object, const char *key, int end) {
    const cJSON *interval = cJSON_GetObjectItemCaseSensitive(object, key);
    assert_non_null(interval);
    return cJSON_GetNumberValue(cJSON_GetArrayItem(interval, end));
}

cJSON *load(const char *path) {
    OlError error;
    cJSON *json = ol_load_json(path, &error);
    if (!json) {
        fail_msg("%s: %s", path, error.text);
    }
    return json;
}

OlRumble *load_rumble(const char *path, OlError *error) {
    cJSON *json = load(path);
    OlRumble *rumble = ol_rumble_from_json(json, error);
    cJSON_Delete(json);
    return rumble;
}
