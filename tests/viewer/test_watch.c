// A live battle with a tab that is slow, or says what no player would.
#include "arena/system/hub.h"
#include "arena/viewer/replay.h"
#include "arena/viewer/watch.h"
#include "requests.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BOTS = 100, CONSOLE_BYTES = 30000, TAIL_BYTES = 2000, MOST_POLLS = 60000 };

static OlWatch *watch;
static OlRecordSink sink;
static int tab;

// As one text frame, with a mask of zeros.
static void say(const char *text) {
    const unsigned char head[6] = {0x81, 0x80 | strlen(text)};
    assert_int_equal(write(tab, head, sizeof head), sizeof head);
    assert_int_equal(write(tab, text, strlen(text)), strlen(text));
}

static int start_game(void **state) {
    (void)state;
    unsetenv("BROWSER"), unsetenv("DISPLAY"), unsetenv("WAYLAND_DISPLAY");
    FILE *printed = tmpfile();
    const int errors = dup(STDERR_FILENO);
    dup2(fileno(printed), STDERR_FILENO);
    watch = ol_watch_open();
    dup2(errors, STDERR_FILENO);
    close(errors);
    char port[8], path[64];
    rewind(printed);
    assert_int_equal(fscanf(printed, "Watch at http://127.0.0.1:%7[0-9]%63s", port, path), 2);
    fclose(printed);
    tab = ask_for_websocket((int)strtol(port, NULL, 10), path, "localhost", "http://localhost");
    OlParticipant bots[BOTS];
    for (int i = 0; i < BOTS; i++) {
        bots[i] = (OlParticipant){.id = 100 + i, .team_id = OL_NO_TEAM};
    }
    ol_watch_begin_battle(watch, 1, 1);
    sink = ol_watch_sink(watch, true);
    sink.game_started(watch, &(OlGameRecord){.participants = bots, .participant_count = BOTS});
    return 0;
}

static int end_game(void **state) {
    (void)state;
    close(tab);
    ol_watch_close(watch, NULL);
    return 0;
}

static void expect_for_server(const char *expected) {
    cJSON *message;
    for (int polls = 0; !(message = ol_watch_poll(watch)); polls++) {
        assert_true(polls < MOST_POLLS);
        usleep(1000);
    }
    char *text = ol_json_finish(message);
    assert_string_equal(text, expected);
    free(text);
}

// One turn, on which every bot prints all that it may.
static void play_round(int round) {
    static char console[CONSOLE_BYTES + 1];
    memset(console, 'x', CONSOLE_BYTES);
    OlBotRecord bots[BOTS];
    OlBotDisplay displays[BOTS];
    for (int i = 0; i < BOTS; i++) {
        bots[i] = (OlBotRecord){.id = 100 + i};
        displays[i] = (OlBotDisplay){.output = console};
    }
    sink.turn_played(watch, &(OlTurnRecord){round, 1, bots, BOTS, .displays = displays});
    sink.round_ended(watch, &(OlResults){.round = round});
}

TEST(only_sound_requests_reach_the_server) {
    say("not JSON");
    say("{\"type\":\"StopGame\"}");
    say("{\"type\":\"pace\",\"tps\":0}");
    say("{\"type\":\"step\",\"turns\":1}");
    say("{\"type\":\"choose\",\"bot\":127}");
    say("{\"type\":\"choose\",\"bot\":2}");
    expect_for_server("{\"type\":\"BotPolicyUpdate\",\"botId\":102,\"debuggingEnabled\":true}");
    say("{\"type\":\"pace\",\"tps\":60,\"paused\":true}");
    expect_for_server("{\"type\":\"PauseGame\"}");
    expect_for_server("{\"type\":\"ChangeTps\",\"tps\":60}");
    assert_true(ol_watch_paused(watch));
    say("{\"type\":\"step\",\"turns\":1}");
    say("{\"type\":\"step\",\"turns\":1}");
    expect_for_server("{\"type\":\"NextTurn\"}");
    assert_null(ol_watch_poll(watch)); // until that turn has been played
    play_round(1);
    expect_for_server("{\"type\":\"NextTurn\"}");
}

TEST(a_tab_that_stalls_holds_nothing_up_and_later_gets_the_newest_rounds) {
    say("{\"type\":\"more\",\"from\":0}");
    const int rounds = OL_REPLAY_MOST_BYTES / (BOTS * CONSOLE_BYTES) + 3;
    for (int round = 1; round <= rounds; round++) {
        play_round(round);
        assert_null(ol_watch_poll(watch));
    }
    char *heard = calloc(OL_REPLAY_MOST_BYTES + 1, 1);
    size_t length = 0;
    char last[64];
    snprintf(last, sizeof last, "{\"type\":\"scores\",\"round\":%d,", rounds);
    for (int polls = 0; length < TAIL_BYTES || !strstr(heard + length - TAIL_BYTES, last);
         polls++) {
        say("{\"type\":\"more\"}");
        assert_true(polls < MOST_POLLS);
        assert_null(ol_watch_poll(watch));
        const ssize_t got = recv(tab, heard + length, OL_REPLAY_MOST_BYTES - length, MSG_DONTWAIT);
        for (ssize_t i = 0; i < got; i++, length++) {
            heard[length] = (char)(heard[length] ? heard[length] : ' '); // in the frames' heads
        }
        usleep(got > 0 ? 0 : 1000);
    }
    const char *again = strstr(strstr(heard, "{\"type\":\"forget\""), "{\"type\":\"game\"");
    assert_true(again && strstr(again, last) && !strstr(again, "\"number\":1}"));
    free(heard);
}

TEST(without_a_server_the_sink_keeps_the_pace_and_a_step_lets_one_turn_pass) {
    sink = ol_watch_sink(watch, false);
    say("{\"type\":\"pace\",\"tps\":10}");
    expect_for_server("{\"type\":\"ChangeTps\",\"tps\":10}");
    const int64_t start_us = ol_hub_now_us();
    for (int turn = 1; turn <= 4; turn++) {
        sink.turn_played(watch, &(OlTurnRecord){1, .turn = turn});
    }
    assert_true(ol_hub_now_us() - start_us >= 300000);
    say("{\"type\":\"pace\",\"tps\":10,\"paused\":true}");
    expect_for_server("{\"type\":\"PauseGame\"}");
    say("{\"type\":\"step\",\"turns\":1}");
    sink.turn_played(watch, &(OlTurnRecord){1, .turn = 5});
    assert_null(ol_watch_poll(watch)); // the step is used up
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            without_a_server_the_sink_keeps_the_pace_and_a_step_lets_one_turn_pass, start_game,
            end_game),
        cmocka_unit_test_setup_teardown(only_sound_requests_reach_the_server, start_game, end_game),
        cmocka_unit_test_setup_teardown(
            a_tab_that_stalls_holds_nothing_up_and_later_gets_the_newest_rounds, start_game,
            end_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
