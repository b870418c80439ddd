#include "tests/arena/proof/proof.h"

#include "arena/common/memory.h"

#include <ctype.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { TURN_TIMEOUT_US = 100 * 1000, READY_TIMEOUT_US = 30 * 1000 * 1000 };

static const double SKIPPING_CHANCE = 0.002; // each costs a whole timeout

typedef struct Take {
    const Plan *plan;
    OlGameRecord game;
    OlRandom random;
    gzFile file;
    Caller *controller;
    Caller *bots[MOST_PLAYERS];
    Stuntman stuntmen[MOST_PLAYERS];
    int bot_count;
    int skips_meant, skips_reported;
    bool withheld[MOST_PLAYERS]; // its answer to the last tick
} Take;

static void write_line(const Take *take, const char *way, int id, const char *text) {
    gzprintf(take->file, "{\"%s\":%d,\"message\":", way, id);
    gzputs(take->file, text);
    gzputs(take->file, "}\n");
}

static const cJSON *hear_and_keep(Take *take, Caller *caller) {
    const cJSON *message = ol_must((void *)hear(caller));
    if (!is_type(message, "BotListUpdate")) {
        write_line(take, "to", caller->id, caller->text);
    }
    take->skips_reported += is_type(message, "SkippedTurnEvent");
    return message;
}

static void hear_same_turn(Take *take, Caller *bot, const cJSON *observer_tick) {
    const cJSON *message = NULL;
    while (!is_type(message, "TickEventForBot") ||
           number_in(message, "roundNumber") != number_in(observer_tick, "roundNumber") ||
           number_in(message, "turnNumber") != number_in(observer_tick, "turnNumber")) {
        message = hear_and_keep(take, bot);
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

static void cast_stunts(Take *take) {
    const double spared = 0.5 + 0.05 * ol_random_index(&take->random, 2);
    bool one_is_assisted = false;
    for (int i = 0; i < take->bot_count; i++) {
        Stunt drawn = (Stunt)ol_random_index(&take->random, FAINTER);
        // Two assisted bots would shoot at each other along exactly one line.
        drawn = drawn == ASSISTED && one_is_assisted ? HUNTER : drawn;
        one_is_assisted |= drawn == ASSISTED;
        take->stuntmen[i] = (Stuntman){.stunt = take->plan->all_faint ? FAINTER : drawn,
                                       .thirst = take->plan->thirst,
                                       .spared = spared,
                                       .random = {ol_random_bits(&take->random)}};
        take->withheld[i] = false;
    }
}

static void answer(Take *take, int index, const cJSON *tick) {
    Caller *bot = take->bots[index];
    Stuntman *stuntman = &take->stuntmen[index];
    take->skips_meant += take->withheld[index];
    const cJSON *self = ol_json_field(bot->message, "botState");
    take->withheld[index] =
        ol_random_between(&take->random, 0, 1) < SKIPPING_CHANCE && stuntman->stunt != ASSISTED;
    // An answer to a round's last tick could come late, and steer the next round.
    if (!take->withheld[index] && number_in(self, "enemyCount") > 0) {
        cJSON *intent = stunt_intent(stuntman, &take->game.rules, bot->id, bot->message, tick);
        char *text = ol_must(ol_json_finish(intent));
        write_line(take, "from", bot->id, text);
        ol_peer_send(bot->peer, text);
        free(text);
    }
}

static void play_turn(Take *take, const cJSON *tick) {
    if (number_in(tick, "turnNumber") == 1) {
        cast_stunts(take);
    }
    for (int i = 0; i < take->bot_count; i++) {
        if (is_alive(tick, take->bots[i]->id)) {
            hear_same_turn(take, take->bots[i], tick);
        }
    }
    // The server waits out its whole timeout if every answer comes before it has set its timer.
    poll(NULL, 0, 1);
    for (int i = 0; i < take->bot_count; i++) {
        if (is_alive(tick, take->bots[i]->id)) {
            answer(take, i, tick);
        }
    }
}

static Caller *enter_bot(OlHub *hub, int port, char letter) {
    const char team[] = {(char)tolower(letter), '\0'};
    char fields[200] = "";
    if (letter != '-') {
        snprintf(fields, sizeof fields,
                 ",\"teamId\":%d,\"teamName\":\"%s\",\"teamVersion\":\"2\",\"isDroid\":%s",
                 team[0] - 'a' + 1, team, isupper(letter) ? "true" : "false");
    }
    return call_as(hub, port, "Bot", team, fields);
}

static void open_game(Take *take, OlHub *hub, int port) {
    const Plan *plan = take->plan;
    take->game = (OlGameRecord){.rules = ol_tank_royale_rules(plan->width, plan->height),
                                .game_type = "custom",
                                .rounds = plan->rounds,
                                .turn_timeout_us = TURN_TIMEOUT_US};
    take->game.rules.cooling_rate = plan->cooling_rate;
    take->game.rules.inactivity_turns = plan->inactivity_turns;
    take->controller = call_as(hub, port, "Controller", "proof", "");
    // The last game's bots must be gone.
    while (ol_json_field(hear_until(take->controller, "BotListUpdate"), "bots")->child) {
    }
    for (const char *letter = plan->bots; *letter; letter++) {
        take->bots[take->bot_count++] = enter_bot(hub, port, *letter);
    }
    start_game_with(take->controller, take->bot_count, &take->game,
                    (OlStartTerms){take->bot_count, .ready_timeout_us = READY_TIMEOUT_US});
    for (int i = 0; i < take->bot_count; i++) {
        get_ready(take->bots[i]);
    }
}

bool record_game(int port, const Plan *plan, uint64_t seed, const char *path) {
    Take take = {.plan = plan, .random = {seed}, .file = ol_must(gzopen(path, "wb6"))};
    OlHub *hub = callers_hub();
    open_game(&take, hub, port);
    while (!is_type(hear_and_keep(&take, take.controller), "GameEndedEventForObserver")) {
        if (is_type(take.controller->message, "TickEventForObserver")) {
            play_turn(&take, take.controller->message);
        }
    }
    for (int i = 0; i < take.bot_count; i++) {
        while (!is_type(hear_and_keep(&take, take.bots[i]), "GameEndedEventForBot")) {
        }
    }
    ol_hub_destroy(hub);
    for (int i = 0; i < take.bot_count; i++) {
        caller_free(take.bots[i]);
    }
    caller_free(take.controller);
    return gzclose(take.file) == Z_OK && take.skips_reported == take.skips_meant;
}
