#include "tests/arena/stage.h"

#include "arena/common/memory.h"
#include "arena/controller/processes.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

Caller *keep(Stage *stage, Caller *caller) {
    return stage->callers[stage->caller_count++] = caller;
}

Stage *open_stage(const char *flag, const char *other_flag) {
    const char *const program = BUILD_DIR "/outlast-server";
    const char *const arguments[] = {program, "--port=inherit", "--tps=-1", flag, other_flag, NULL};
    const int listener = ol_listen(OL_LOOPBACK, 0);
    Stage *stage = ol_array(1, sizeof *stage);
    stage->port = ol_own_address(listener).port;
    stage->server = ol_spawn(
        &(OlSpawn){.arguments = arguments, .input = listener, .errors = ol_scratch_path("log")});
    close(listener);
    stage->hub = callers_hub();
    stage->stalled_hub = callers_hub();
    stage->controller =
        keep(stage, call_as(stage->hub, stage->port, "Controller", "test", ",\"secret\":\"boss\""));
    stage->game = (OlGameRecord){.rules = ol_tank_royale_rules(800, 600),
                                 .game_type = "custom",
                                 .rounds = 1,
                                 .turn_timeout_us = NEVER_US};
    stage->terms = (OlStartTerms){.least_participants = 2, .ready_timeout_us = NEVER_US};
    return stage;
}

void close_stage(Stage *stage) {
    int status = -1;
    kill(stage->server, SIGTERM);
    waitpid(stage->server, &status, 0);
    ol_hub_destroy(stage->hub);
    ol_hub_destroy(stage->stalled_hub);
    for (int i = 0; i < stage->caller_count; i++) {
        caller_free(stage->callers[i]);
    }
    free(stage);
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

Caller *join_bot(Stage *stage, const char *name, const char *fields) {
    return keep(stage, call_as(stage->hub, stage->port, "Bot", name, fields));
}

void start(Stage *stage, Caller *const *bots, int count) {
    start_game_with(stage->controller, count, &stage->game, stage->terms);
    for (int i = 0; i < count; i++) {
        get_ready(bots[i]);
    }
}

const cJSON *answer(Caller *bot, const char *fields) {
    const cJSON *tick = hear_until(bot, "TickEventForBot");
    say(bot, "{\"type\":\"BotIntent\"%s}", fields);
    return tick;
}

const cJSON *state_of(const cJSON *tick, const Caller *bot) {
    const cJSON *state = ol_json_field(tick, "botStates")->child;
    while (state && number_in(state, "id") != bot->id) {
        state = state->next;
    }
    return state;
}
