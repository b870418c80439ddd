// A live battle with a tab that is slow, or says what no player would.
#include "arena/system/listen.h"
#include "arena/viewer/replay.h"
#include "arena/viewer/watch.h"
#include "requests.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BOTS = 100, CONSOLE_BYTES = 30000, TAIL_BYTES = 2000, MOST_POLLS = 60000 };

static OlWatch *watch;
static int tab;

static bool never(void) { return false; }

static int start_game(void **state) {
    (void)state;
    const int listener = ol_listen(OL_LOOPBACK, 0);
    watch = ol_watch_create(listener);
    tab = ask_for_websocket(ol_own_address(listener).port, "localhost", "http://localhost");
    close(listener);
    OlParticipant bots[BOTS];
    for (int i = 0; i < BOTS; i++) {
        bots[i] = (OlParticipant){.id = 100 + i, .team_id = OL_NO_TEAM};
    }
    const bool connected = ol_watch_wait_for_tab(watch, never);
    ol_watch_sink(watch).game_started(
        watch, &(OlGameRecord){.participants = bots, .participant_count = BOTS});
    return !connected;
}

static int end_game(void **state) {
    (void)state;
    close(tab);
    ol_watch_destroy(watch);
    return 0;
}

// As one text frame, with a mask of zeros.
static void say(const char *text) {
    const unsigned char head[6] = {0x81, 0x80 | strlen(text)};
    assert_int_equal(write(tab, head, sizeof head), sizeof head);
    assert_int_equal(write(tab, text, strlen(text)), strlen(text));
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
    const OlRecordSink sink = ol_watch_sink(watch);
    sink.turn_played(watch, &(OlTurnRecord){round, 1, bots, BOTS, .displays = displays});
    sink.round_ended(watch, &(OlResults){.round = round});
}

TEST(only_sound_requests_reach_the_server) {
    say("not JSON");
    say("{\"type\":\"StopGame\"}");
    say("{\"type\":\"pace\",\"tps\":0}");
    say("{\"type\":\"step\"}");
    say("{\"type\":\"choose\",\"bot\":127}");
    say("{\"type\":\"choose\",\"bot\":2}");
    expect_for_server("{\"type\":\"BotPolicyUpdate\",\"botId\":102,\"debuggingEnabled\":true}");
    say("{\"type\":\"pace\",\"tps\":60,\"paused\":true}");
    expect_for_server("{\"type\":\"PauseGame\"}");
    expect_for_server("{\"type\":\"ChangeTps\",\"tps\":60}");
    assert_true(ol_watch_paused(watch));
    say("{\"type\":\"step\"}");
    say("{\"type\":\"step\"}");
    expect_for_server("{\"type\":\"NextTurn\"}");
    assert_null(ol_watch_poll(watch)); // until that turn has been played
    play_round(1);
    expect_for_server("{\"type\":\"NextTurn\"}");
}

TEST(a_tab_that_stalls_holds_nothing_up_and_later_gets_the_newest_rounds) {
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
    const char *again = strstr(strstr(heard, "{\"type\":\"game\"") + 1, "{\"type\":\"game\"");
    assert_true(again && strstr(again, last) && !strstr(again, "\"number\":1}"));
    free(heard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(only_sound_requests_reach_the_server, start_game, end_game),
        cmocka_unit_test_setup_teardown(
            a_tab_that_stalls_holds_nothing_up_and_later_gets_the_newest_rounds, start_game,
            end_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
