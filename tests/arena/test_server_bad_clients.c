// A client of the practice server that sends junk, stalls or leaves harms only itself.
#include "tests/arena/fixture.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const char *const JUNK[] = {
    "",
    "not JSON",
    "[]",
    "{\"type\":7}",
    "{\"type\":\"BotIntent\",\"targetSpeed\":\"fast\"}",
    "{\"type\":\"BotIntent\",\"targetSpeed\":8,\"turnRate\":1e999}",
    "{\"type\":\"BotIntent\",\"targetSpeed\":8,\"teamMessages\":5}",
    "{\"type\":\"BotIntent\",\"targetSpeed\":8,\"teamMessages\":[3,{\"message\":null}]}",
    "{\"type\":\"BotHandshake\"}",
    "{\"type\":\"StopGame\"}",
    "{\"type\":\"PauseGame\"}",
};

static void assert_plays_on(TestClient *const *bots, int count, int first_turn, int turns) {
    for (int turn = first_turn; turn < first_turn + turns; turn++) {
        for (int i = 0; i < count; i++) {
            assert_int_equal(number_in(answer(bots[i], ""), "turnNumber"), turn);
        }
    }
}

static void say_junk(TestClient *client) {
    char nest[5000] = "";
    say(client, "%s", (char *)memset(nest, '[', sizeof nest - 1));
    for (size_t i = 0; i < sizeof JUNK / sizeof *JUNK; i++) {
        say(client, "%s", JUNK[i]);
    }
}

TEST(junk_is_ignored) {
    Fixture *fixture = start_server(NULL, NULL);
    TestClient *bots[] = {join_bot(fixture, "a", ""), join_bot(fixture, "b", "")};
    start(fixture, bots, 2);
    say_junk(keep(fixture, connect_client(fixture->hub, fixture->port)));
    say_junk(keep(fixture, connect_as(fixture->hub, fixture->port, "Observer", "watcher", "")));
    answer(bots[0], "");
    hear_until(bots[1], "TickEventForBot");
    say_junk(bots[1]);
    say(bots[1], "{\"type\":\"BotIntent\",\"turnRate\":1e300,\"firepower\":1e300,"
                 "\"bodyColor\":\"#12\",\"new\":1}");
    const cJSON *self = ol_json_field(answer(bots[1], ""), "botState");
    assert_true(number_in(self, "turnRate") == 10 && number_in(self, "speed") == 0);
    assert_null(ol_json_field(self, "bodyColor"));
    answer(bots[0], "");
    assert_plays_on(bots, 2, 3, 5);
    stop_server(fixture);
}

TEST(nothing_is_dropped_in_silence) {
    Fixture *fixture = start_server(NULL, NULL);
    TestClient *bots[] = {join_bot(fixture, "a\xC2\x9B", ""), join_bot(fixture, "b", "")};
    start(fixture, bots, 2);
    hear_until(fixture->controller, "TickEventForObserver");
    for (int i = 0; i < 100; i++) {
        say(bots[0], "{\"type\":\"BotIntent\",\"turnRate\":NaN}");
    }
    say(bots[0], "{\"type\":\"BotIntent\",\"stdOut\":\"%0*d\"}", 70000, 0);
    say(bots[1], "{\"type\":\"BotIntent\",\"debugGraphics\":\"%0*d\"}", 300000, 0);
    const cJSON *tick = hear_until(fixture->controller, "TickEventForObserver");
    assert_int_equal(strlen(text_in(state_of(tick, bots[0]), "stdOut")), 64 << 10);
    assert_non_null(strstr(text_in(ol_json_field(tick, "rejectedIntents")->child, "reason"),
                           "\"turnRate\":NaN"));
    assert_logged("Ignored a message from a? at 127.0.0.1");
    assert_logged("NaN} (100 so far)");
    assert_logged("\"stdOut\" is cut off");
    assert_logged("\"debugGraphics\" has more than");
    stop_server(fixture);
}

static int connect_plainly(int port, const char *greeting) {
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int plain = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(plain, (const struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(write(plain, greeting, strlen(greeting)), strlen(greeting));
    return plain;
}

TEST(clients_that_speak_no_websocket_disturb_nobody) {
    Fixture *fixture = start_server(NULL, NULL);
    const int sockets[] = {connect_plainly(fixture->port, "\x01\xff binary\r\n\r\n"),
                           connect_plainly(fixture->port, "GET / HTTP/1.1\r\nHost: a\r\n\r\n"),
                           connect_plainly(fixture->port, "GET / HT")};
    TestClient *bots[] = {join_bot(fixture, "a", ""), join_bot(fixture, "b", "")};
    start(fixture, bots, 2);
    assert_plays_on(bots, 2, 1, 5);
    for (size_t i = 0; i < sizeof sockets / sizeof *sockets; i++) {
        close(sockets[i]);
    }
    stop_server(fixture);
}

static int hear_to_the_end(TestClient *client) {
    while (hear(client)) {
    }
    return client->close_code;
}

TEST(a_bad_handshake_is_refused) {
    Fixture *fixture = start_server(NULL, NULL);
    assert_int_equal(hear_to_the_end(join_bot(fixture, "a", ",\"teamId\":\"x\"")),
                     OL_CLOSE_REFUSED);
    assert_int_equal(hear_to_the_end(join_bot(fixture, "a", ",\"gameTypes\":[1]")),
                     OL_CLOSE_REFUSED);
    TestClient *mistaken = keep(fixture, connect_client(fixture->hub, fixture->port));
    say(mistaken,
        "{\"type\":\"BotHandshake\",\"sessionId\":\"?\",\"name\":\"a\",\"version\":\"1\"}");
    assert_int_equal(hear_to_the_end(mistaken), OL_CLOSE_REFUSED);
    stop_server(fixture);
}

TEST(those_who_leave_or_are_cut_off_are_not_waited_for) {
    Fixture *fixture = start_server(NULL, NULL);
    TestClient *bots[] = {join_bot(fixture, "stays", ""), join_bot(fixture, "leaves", ""),
                          join_bot(fixture, "too long", ""), join_bot(fixture, "not UTF-8", "")};
    start(fixture, bots, 4);
    assert_plays_on(bots, 4, 1, 2);
    ol_peer_close(bots[1]->peer, OL_CLOSE_NORMAL, "");
    say(bots[2], "%*s", 2 << 20, "");
    assert_int_equal(hear_to_the_end(bots[2]), OL_CLOSE_TOO_LONG);
    say(bots[3], "\xff is not UTF-8");
    hear_to_the_end(bots[3]);
    assert_plays_on(bots, 1, 3, 5);
    ol_peer_close(bots[0]->peer, OL_CLOSE_NORMAL, "");
    hear_until(fixture->controller, "GameAbortedEvent");
    stop_server(fixture);
}

TEST(a_silent_bot_skips_turns_and_repeats_its_intent) {
    Fixture *fixture = start_server("--tps=0", "--enable-initial-position");
    fixture->game.turn_timeout_us = 2000;
    TestClient *bots[] = {join_bot(fixture, "a", ",\"initialPosition\":{\"x\":400,\"y\":300}"),
                          join_bot(fixture, "b", ",\"initialPosition\":{\"x\":50,\"y\":50}")};
    start(fixture, bots, 2);
    hear_until(fixture->controller, "GamePausedEventForObserver");
    say(fixture->controller, "{\"type\":\"NextTurn\"}");
    answer(bots[0], ",\"targetSpeed\":3");
    say(fixture->controller, "{\"type\":\"ResumeGame\"}");
    const cJSON *tick = NULL;
    do {
        tick = hear_until(fixture->controller, "TickEventForObserver");
    } while (number_in(state_of(tick, bots[0]), "speed") < 3);
    assert_int_equal(cJSON_GetArraySize(ol_json_field(tick, "skippedBotIds")), 2);
    assert_int_equal(number_in(hear_until(bots[1], "SkippedTurnEvent"), "turnNumber"), 1);
    stop_server(fixture);
}

TEST(an_observer_that_stops_reading_is_dropped) {
    enum { TEXT_BYTES = 16000, TURNS = 800 }; // more in all than the backlog and the sockets hold
    static char chatter[2 * TEXT_BYTES + 64];
    snprintf(chatter, sizeof chatter, ",\"stdOut\":\"%0*d\",\"stdErr\":\"%0*d\"", TEXT_BYTES, 0,
             TEXT_BYTES, 0);
    Fixture *fixture = start_server(NULL, NULL);
    TestClient *stalled =
        keep(fixture, connect_as(fixture->stalled_hub, fixture->port, "Observer", "o", ""));
    hear_until(stalled, "BotListUpdate");
    TestClient *bots[] = {join_bot(fixture, "a", ""), join_bot(fixture, "b", "")};
    start(fixture, bots, 2);
    ol_peer_close(fixture->controller->peer, OL_CLOSE_NORMAL, "");
    for (int turn = 1; turn <= TURNS; turn++) {
        answer(bots[0], chatter);
        answer(bots[1], chatter);
    }
    hear_to_the_end(stalled);
    assert_plays_on(bots, 2, TURNS + 1, 2);
    stop_server(fixture);
}

TEST(a_game_starts_without_the_unready_if_enough_remain) {
    Fixture *fixture = start_server(NULL, NULL);
    fixture->terms.ready_timeout_us = 1500000;
    TestClient *bots[] = {join_bot(fixture, "a", ""), join_bot(fixture, "b", ""),
                          join_bot(fixture, "c", "")};
    start_game_with(fixture->controller, 3, &fixture->game, fixture->terms);
    get_ready(bots[0]);
    get_ready(bots[2]);
    const cJSON *tick = hear_until(fixture->controller, "TickEventForObserver");
    assert_int_equal(cJSON_GetArraySize(ol_json_field(tick, "botStates")), 2);
    assert_true(state_of(tick, bots[0]) && state_of(tick, bots[2]));
    assert_logged("No BotReady in time from b ");
    stop_server(fixture);
}

TEST(an_impossible_game_is_not_started) {
    Fixture *fixture = start_server(NULL, NULL);
    fixture->terms.ready_timeout_us = 1;
    join_bot(fixture, "a", "");
    OlGameRecord vast = fixture->game;
    vast.rules.width = 50000;
    start_game_with(fixture->controller, 1, &vast, fixture->terms);
    say(fixture->controller, "{\"type\":\"StartGame\",\"botAddresses\":[{}]}");
    say(fixture->controller, "{\"type\":\"ChangeTps\",\"tps\":5}");
    assert_true(is_type(hear(fixture->controller), "TpsChangedEvent"));

    join_bot(fixture, "never ready", "");
    start_game_with(fixture->controller, 2, &fixture->game, fixture->terms);
    assert_true(is_type(hear(fixture->controller), "GameAbortedEvent"));
    stop_server(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(junk_is_ignored),
        cmocka_unit_test(nothing_is_dropped_in_silence),
        cmocka_unit_test(clients_that_speak_no_websocket_disturb_nobody),
        cmocka_unit_test(a_bad_handshake_is_refused),
        cmocka_unit_test(those_who_leave_or_are_cut_off_are_not_waited_for),
        cmocka_unit_test(a_silent_bot_skips_turns_and_repeats_its_intent),
        cmocka_unit_test(an_observer_that_stops_reading_is_dropped),
        cmocka_unit_test(a_game_starts_without_the_unready_if_enough_remain),
        cmocka_unit_test(an_impossible_game_is_not_started),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
