#include "tests/arena/fixture.h"

#include "arena/system/memory.h"
#include "arena/system/processes.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

TestClient *keep(Fixture *fixture, TestClient *client) {
    return fixture->clients[fixture->client_count++] = client;
}

Fixture *start_server(const char *flag, const char *other_flag) {
    const char *const program = BUILD_DIR "/outlast-server";
    const char *const arguments[] = {program, "--port=inherit", "--tps=-1", flag, other_flag, NULL};
    const int listener = ol_listen(OL_LOOPBACK, 0);
    Fixture *fixture = ol_array(1, sizeof *fixture);
    fixture->port = ol_own_address(listener).port;
    fixture->server = ol_spawn(
        &(OlSpawn){.arguments = arguments, .input = listener, .errors = ol_scratch_path("log")});
    close(listener);
    fixture->hub = clients_hub();
    fixture->stalled_hub = clients_hub();
    fixture->controller = keep(fixture, connect_as(fixture->hub, fixture->port, "Controller",
                                                   "test", ",\"secret\":\"boss\""));
    fixture->game = (OlGameRecord){.rules = ol_tank_royale_rules(800, 600),
                                   .game_type = "custom",
                                   .rounds = 1,
                                   .turn_timeout_us = NEVER_US};
    fixture->terms = (OlStartTerms){.least_participants = 2, .ready_timeout_us = NEVER_US};
    return fixture;
}

void stop_server(Fixture *fixture) {
    int status = -1;
    kill(fixture->server, SIGTERM);
    waitpid(fixture->server, &status, 0);
    ol_hub_destroy(fixture->hub);
    ol_hub_destroy(fixture->stalled_hub);
    for (int i = 0; i < fixture->client_count; i++) {
        client_free(fixture->clients[i]);
    }
    free(fixture);
    if (status != 0) {
        ol_show_log(ol_scratch_path("log"));
    }
    assert_int_equal(status, 0);
}

void assert_logged(const char *text) {
    static char log[1 << 16];
    FILE *file = ol_must(fopen(ol_scratch_path("log"), "r"));
    log[fread(log, 1, sizeof log - 1, file)] = '\0';
    fclose(file);
    if (!strstr(log, text)) {
        fail_msg("the log lacks \"%s\":\n%s", text, log);
    }
}

TestClient *join_bot(Fixture *fixture, const char *name, const char *fields) {
    return keep(fixture, connect_as(fixture->hub, fixture->port, "Bot", name, fields));
}

void start(Fixture *fixture, TestClient *const *bots, int count) {
    start_game_with(fixture->controller, count, &fixture->game, fixture->terms);
    for (int i = 0; i < count; i++) {
        get_ready(bots[i]);
    }
}

const cJSON *answer(TestClient *bot, const char *fields) {
    const cJSON *tick = hear_until(bot, "TickEventForBot");
    say(bot, "{\"type\":\"BotIntent\"%s}", fields);
    return tick;
}

const cJSON *state_of(const cJSON *tick, const TestClient *bot) {
    const cJSON *state = ol_json_field(tick, "botStates")->child;
    while (state && number_in(state, "id") != bot->id) {
        state = state->next;
    }
    return state;
}
