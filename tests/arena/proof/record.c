#include "tests/arena/proof/proof.h"

#include "arena/system/memory.h"

#include <ctype.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { TURN_TIMEOUT_US = 100 * 1000, READY_TIMEOUT_US = 30 * 1000 * 1000 };

static const double SKIPPING_CHANCE = 0.002; // each costs a whole timeout

typedef struct Recorder {
    const Plan *plan;
    OlGameRecord game;
    OlRandom random;
    gzFile file;
    TestClient *controller;
    TestClient *bots[MOST_PLAYERS];
    TestBot test_bots[MOST_PLAYERS];
    int bot_count;
    int skips_meant, skips_reported;
    bool withheld[MOST_PLAYERS]; // its answer to the last tick
} Recorder;

static void write_line(const Recorder *recorder, const char *way, int id, const char *text) {
    gzprintf(recorder->file, "{\"%s\":%d,\"message\":", way, id);
    gzputs(recorder->file, text);
    gzputs(recorder->file, "}\n");
}

static const cJSON *hear_and_keep(Recorder *recorder, TestClient *client) {
    const cJSON *message = ol_must((void *)hear(client));
    if (!is_type(message, "BotListUpdate")) {
        write_line(recorder, "to", client->id, client->text);
    }
    recorder->skips_reported += is_type(message, "SkippedTurnEvent");
    return message;
}

static void hear_same_turn(Recorder *recorder, TestClient *bot, const cJSON *observer_tick) {
    const cJSON *message = NULL;
    while (!is_type(message, "TickEventForBot") ||
           number_in(message, "roundNumber") != number_in(observer_tick, "roundNumber") ||
           number_in(message, "turnNumber") != number_in(observer_tick, "turnNumber")) {
        message = hear_and_keep(recorder, bot);
    }
}

static bool is_alive(const cJSON *observer_tick, int id) {
    const cJSON *states = ol_json_field(observer_tick, "botStates");
    const cJSON *state;
    cJSON_ArrayForEach(state, states) {
        if (number_in(state, "id") == id) {
            return number_in(state, "energy") >= 0;
        }
    }
    return false;
}

static void choose_behaviours(Recorder *recorder) {
    const double kept_energy = 0.5 + 0.05 * ol_random_index(&recorder->random, 2);
    bool one_is_assisted = false;
    for (int i = 0; i < recorder->bot_count; i++) {
        Behaviour drawn = (Behaviour)ol_random_index(&recorder->random, SELF_DISABLER);
        // Two assisted bots would shoot at each other along exactly one line.
        drawn = drawn == ASSISTED && one_is_assisted ? HUNTER : drawn;
        one_is_assisted |= drawn == ASSISTED;
        recorder->test_bots[i] =
            (TestBot){.behaviour = recorder->plan->all_disabled ? SELF_DISABLER : drawn,
                      .waste_chance = recorder->plan->waste_chance,
                      .kept_energy = kept_energy,
                      .random = {ol_random_bits(&recorder->random)}};
        recorder->withheld[i] = false;
    }
}

static void answer(Recorder *recorder, int index, const cJSON *tick) {
    TestClient *bot = recorder->bots[index];
    TestBot *test_bot = &recorder->test_bots[index];
    recorder->skips_meant += recorder->withheld[index];
    const cJSON *self = ol_json_field(bot->message, "botState");
    recorder->withheld[index] = ol_random_between(&recorder->random, 0, 1) < SKIPPING_CHANCE &&
                                test_bot->behaviour != ASSISTED;
    // An answer to a round's last tick could come late, and steer the next round.
    if (!recorder->withheld[index] && number_in(self, "enemyCount") > 0) {
        cJSON *intent =
            test_bot_intent(test_bot, &recorder->game.rules, bot->id, bot->message, tick);
        char *text = ol_must(ol_json_finish(intent));
        write_line(recorder, "from", bot->id, text);
        ol_peer_send(bot->peer, text);
        free(text);
    }
}

static void play_turn(Recorder *recorder, const cJSON *tick) {
    if (number_in(tick, "turnNumber") == 1) {
        choose_behaviours(recorder);
    }
    for (int i = 0; i < recorder->bot_count; i++) {
        if (is_alive(tick, recorder->bots[i]->id)) {
            hear_same_turn(recorder, recorder->bots[i], tick);
        }
    }
    // The server waits out its whole timeout if every answer comes before it has set its timer.
    poll(NULL, 0, 1);
    for (int i = 0; i < recorder->bot_count; i++) {
        if (is_alive(tick, recorder->bots[i]->id)) {
            answer(recorder, i, tick);
        }
    }
}

static TestClient *enter_bot(OlHub *hub, int port, char letter) {
    const char team[] = {(char)tolower(letter), '\0'};
    char fields[200] = "";
    if (letter != '-') {
        snprintf(fields, sizeof fields,
                 ",\"teamId\":%d,\"teamName\":\"%s\",\"teamVersion\":\"2\",\"isDroid\":%s",
                 team[0] - 'a' + 1, team, isupper(letter) ? "true" : "false");
    }
    return connect_as(hub, port, "Bot", team, fields);
}

static void open_game(Recorder *recorder, OlHub *hub, int port) {
    const Plan *plan = recorder->plan;
    recorder->game = (OlGameRecord){.rules = ol_tank_royale_rules(plan->width, plan->height),
                                    .game_type = "custom",
                                    .rounds = plan->rounds,
                                    .turn_timeout_us = TURN_TIMEOUT_US};
    recorder->game.rules.cooling_rate = plan->cooling_rate;
    recorder->game.rules.inactivity_turns = plan->inactivity_turns;
    recorder->controller = connect_as(hub, port, "Controller", "proof", "");
    // The last game's bots must be gone.
    while (ol_json_field(hear_until(recorder->controller, "BotListUpdate"), "bots")->child) {
    }
    for (const char *letter = plan->bots; *letter; letter++) {
        recorder->bots[recorder->bot_count++] = enter_bot(hub, port, *letter);
    }
    start_game_with(recorder->controller, recorder->bot_count, &recorder->game,
                    (OlStartTerms){recorder->bot_count, .ready_timeout_us = READY_TIMEOUT_US});
    for (int i = 0; i < recorder->bot_count; i++) {
        get_ready(recorder->bots[i]);
    }
}

bool record_game(int port, const Plan *plan, uint64_t seed, const char *path) {
    Recorder recorder = {.plan = plan, .random = {seed}, .file = ol_must(gzopen(path, "wb6"))};
    OlHub *hub = clients_hub();
    open_game(&recorder, hub, port);
    while (!is_type(hear_and_keep(&recorder, recorder.controller), "GameEndedEventForObserver")) {
        if (is_type(recorder.controller->message, "TickEventForObserver")) {
            play_turn(&recorder, recorder.controller->message);
        }
    }
    for (int i = 0; i < recorder.bot_count; i++) {
        while (!is_type(hear_and_keep(&recorder, recorder.bots[i]), "GameEndedEventForBot")) {
        }
    }
    ol_hub_destroy(hub);
    for (int i = 0; i < recorder.bot_count; i++) {
        client_free(recorder.bots[i]);
    }
    client_free(recorder.controller);
    return gzclose(recorder.file) == Z_OK && recorder.skips_reported == recorder.skips_meant;
}
