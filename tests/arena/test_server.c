// The practice server with clients that behave.
#include "tests/arena/fixture.h"

#include "arena/system/processes.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>

static void assert_refused(TestClient *client) {
    assert_null(hear(client));
    assert_int_equal(client->close_code, OL_CLOSE_REFUSED);
}

TEST(listens_on_loopback_unless_told_otherwise) {
    const char *const arguments[] = {BUILD_DIR "/outlast-server", "--port", "0", NULL};
    const char *log = ol_scratch_path("announcement");
    const pid_t server = ol_spawn(&(OlSpawn){.arguments = arguments, .output = log});
    char line[64] = "";
    while (!strchr(line, '\n') && ol_is_running(server)) {
        poll(NULL, 0, 10);
        FILE *file = fopen(log, "r");
        if (file) {
            line[fread(line, 1, sizeof line - 1, file)] = '\0';
            fclose(file);
        }
    }
    ol_stop_children();
    assert_non_null(strstr(line, "Listening on ws://127.0.0.1:"));
}

TEST(admits_only_those_who_know_a_secret) {
    Fixture *fixture = start_server("--bot-secrets=first, second", "--controller-secrets=boss");
    assert_refused(join_bot(fixture, "none", ""));
    assert_refused(join_bot(fixture, "prefix", ",\"secret\":\"sec\""));
    assert_refused(join_bot(fixture, "both", ",\"secret\":\"first, second\""));
    assert_refused(join_bot(fixture, "boss", ",\"secret\":\"boss\""));
    assert_refused(keep(fixture, connect_as(fixture->hub, fixture->port, "Observer", "spy",
                                            ",\"secret\":\"first\"")));
    TestClient *bots[] = {join_bot(fixture, "a", ",\"secret\":\"first\""),
                          join_bot(fixture, "b", ",\"secret\":\"second\"")};
    start(fixture, bots, 2);
    hear_until(fixture->controller, "GameStartedEventForObserver");
    assert_null(strstr(fixture->controller->text, "secret"));
    stop_server(fixture);
}

static double starting_x(const char *flag) {
    Fixture *fixture = start_server("--seed=1", flag);
    TestClient *bots[] = {join_bot(fixture, "a", ",\"initialPosition\":{\"x\":123,\"y\":null}"),
                          join_bot(fixture, "b", "")};
    start(fixture, bots, 2);
    const double x = number_in(ol_json_field(answer(bots[0], ""), "botState"), "x");
    stop_server(fixture);
    return x;
}

TEST(a_bot_chooses_its_start_only_if_that_is_enabled) {
    assert_true(starting_x("--enable-initial-position") == 123);
    assert_true(starting_x(NULL) != 123);
}

// Both wait for the inactivity rule; the loser has spent nearly all of its energy on one shot.
static void play_round(TestClient *winner, TestClient *loser) {
    double energy = 1;
    while (energy >= 0) {
        answer(winner, "");
        const cJSON *tick = answer(loser, ",\"firepower\":99.55");
        energy = number_in(ol_json_field(tick, "botState"), "energy");
    }
    char death[64];
    snprintf(death, sizeof death, "\"victimId\":%d}", loser->id);
    assert_non_null(strstr(winner->text, "\"BotDeathEvent\""));
    assert_non_null(strstr(winner->text, death));
    assert_non_null(strstr(loser->text, "\"BotDeathEvent\""));
}

static double rank_in(TestClient *bot, const char *type) {
    return number_in(ol_json_field(hear_until(bot, type), "results"), "rank");
}

TEST(bots_hear_of_deaths_and_their_true_ranks) {
    Fixture *fixture = start_server("--enable-initial-position", NULL);
    fixture->game.rounds = 3;
    fixture->game.rules.cooling_rate = 3;
    fixture->game.rules.inactivity_turns = 3;
    TestClient *early = join_bot(fixture, "a", ",\"initialPosition\":{\"x\":99,\"direction\":180}");
    TestClient *late = join_bot(fixture, "b", ",\"initialPosition\":{\"x\":700,\"direction\":0}");
    start(fixture, (TestClient *[]){early, late}, 2);
    play_round(early, late);
    assert_int_equal(rank_in(late, "RoundEndedEventForBot"), 2);
    play_round(late, early);
    assert_int_equal(rank_in(late, "RoundEndedEventForBot"), 1);
    assert_int_equal(rank_in(early, "RoundEndedEventForBot"), 1);
    play_round(late, early);
    assert_int_equal(rank_in(late, "GameEndedEventForBot"), 1);
    assert_int_equal(rank_in(early, "GameEndedEventForBot"), 2);
    stop_server(fixture);
}

static void assert_next_turn(TestClient *observer, int turn) {
    assert_true(is_type(hear(observer), "TickEventForObserver"));
    assert_int_equal(number_in(observer->message, "turnNumber"), turn);
}

TEST(a_controller_pauses_steps_stops_and_starts_again) {
    Fixture *fixture = start_server("--tps=0", NULL);
    TestClient *controller = fixture->controller;
    TestClient *bots[] = {join_bot(fixture, "a", ""), join_bot(fixture, "b", "")};
    start(fixture, bots, 2);
    assert_string_equal(text_in(hear_until(controller, "GamePausedEventForObserver"), "pauseCause"),
                        "pause");
    say(controller, "{\"type\":\"NextTurn\"}");
    assert_true(is_type(hear(controller), "RoundStartedEvent"));
    assert_next_turn(controller, 1);
    answer(bots[0], "");
    answer(bots[1], "");
    say(controller, "{\"type\":\"ChangeTps\",\"tps\":-1}");
    assert_true(is_type(hear(controller), "TpsChangedEvent"));
    assert_true(is_type(hear(controller), "GameResumedEventForObserver"));
    assert_next_turn(controller, 2);
    say(controller, "{\"type\":\"PauseGame\"}");
    assert_true(is_type(hear(controller), "GamePausedEventForObserver"));
    say(controller, "{\"type\":\"StopGame\"}");
    assert_true(is_type(hear(controller), "GameAbortedEvent"));

    TestClient *third = join_bot(fixture, "c", "");
    start(fixture, (TestClient *[]){bots[0], bots[1], third}, 3);
    const cJSON *tick = hear_until(controller, "TickEventForObserver");
    assert_int_equal(number_in(tick, "turnNumber"), 1);
    assert_int_equal(cJSON_GetArraySize(ol_json_field(tick, "botStates")), 3);
    stop_server(fixture);
}

TEST(turns_come_no_faster_than_tps) {
    Fixture *fixture = start_server("--tps=50", NULL);
    TestClient *bots[] = {join_bot(fixture, "a", ""), join_bot(fixture, "b", "")};
    const int64_t start_us = ol_hub_now_us();
    start(fixture, bots, 2);
    for (int turn = 1; turn <= 11; turn++) {
        answer(bots[0], "");
        answer(bots[1], "");
    }
    assert_true(ol_hub_now_us() - start_us >= 200000);
    stop_server(fixture);
}

TEST(observers_get_a_bots_console_and_on_request_its_drawing) {
    const char *const output = ",\"stdOut\":\"a \\\"line\\\"\",\"debugGraphics\":\"<svg/>\"";
    Fixture *fixture = start_server(NULL, NULL);
    TestClient *observer =
        keep(fixture, connect_as(fixture->hub, fixture->port, "Observer", "watcher", ""));
    hear_until(observer, "BotListUpdate");
    TestClient *bots[] = {join_bot(fixture, "a", ""), join_bot(fixture, "b", "")};
    start(fixture, bots, 2);
    hear_until(observer, "TickEventForObserver");
    answer(bots[0], output);
    answer(bots[1], "");
    const cJSON *shown = state_of(hear(observer), bots[0]);
    assert_string_equal(text_in(shown, "stdOut"), "a \"line\"");
    assert_string_equal(text_in(shown, "debugGraphics"), "");

    say(fixture->controller,
        "{\"type\":\"BotPolicyUpdate\",\"botId\":%d,\"debuggingEnabled\":true}", bots[0]->id);
    say(fixture->controller, "{\"type\":\"ChangeTps\",\"tps\":999}");
    hear_until(observer, "TpsChangedEvent");
    answer(bots[0], output);
    answer(bots[1], "");
    assert_string_equal(text_in(state_of(hear(observer), bots[0]), "debugGraphics"), "<svg/>");
    assert_true(cJSON_IsTrue(
        ol_json_field(ol_json_field(answer(bots[0], ""), "botState"), "isDebuggingEnabled")));

    TestClient *late = join_bot(fixture, "c", "");
    start(fixture, (TestClient *[]){bots[0], bots[1], late}, 3);
    assert_true(cJSON_IsTrue(
        ol_json_field(ol_json_field(answer(bots[0], ""), "botState"), "isDebuggingEnabled")));
    stop_server(fixture);
}

TEST(debug_mode_pauses_after_every_turn_until_the_game_is_resumed) {
    Fixture *fixture = start_server(NULL, NULL);
    TestClient *controller = fixture->controller;
    TestClient *bots[] = {join_bot(fixture, "a", ""), join_bot(fixture, "b", "")};
    start(fixture, bots, 2);
    hear_until(controller, "TickEventForObserver");
    say(controller, "{\"type\":\"EnableDebugMode\"}");
    for (int turn = 2; turn <= 3; turn++) {
        say(controller, "{\"type\":\"ChangeTps\",\"tps\":%d}", 900 + turn);
        hear_until(controller, "TpsChangedEvent");
        answer(bots[0], "");
        answer(bots[1], "");
        if (turn == 3) {
            say(controller, "{\"type\":\"NextTurn\"}");
        }
        assert_next_turn(controller, turn);
        assert_string_equal(text_in(hear(controller), "pauseCause"), "debug_step");
    }
    say(controller, "{\"type\":\"ResumeGame\"}");
    assert_true(is_type(hear(controller), "GameResumedEventForObserver"));
    for (int turn = 4; turn <= 5; turn++) {
        answer(bots[0], "");
        answer(bots[1], "");
        assert_next_turn(controller, turn);
    }
    stop_server(fixture);
}

static void assert_setup_is_passed_on(const cJSON *message) {
    const cJSON *setup = ol_json_field(message, "gameSetup");
    assert_int_equal(number_in(setup, "maxNumberOfParticipants"), 7);
    assert_int_equal(number_in(setup, "defaultTurnsPerSecond"), 45);
    assert_true(cJSON_IsTrue(ol_json_field(setup, "isArenaHeightLocked")));
    assert_true(cJSON_IsFalse(ol_json_field(setup, "isArenaWidthLocked")));
}

TEST(clients_hear_all_of_the_setup_and_of_a_bots_handshake) {
    Fixture *fixture = start_server(NULL, NULL);
    fixture->terms.most_participants = 7;
    fixture->terms.default_tps = 45;
    fixture->terms.locks = 2;
    TestClient *early = keep(fixture, connect_client(fixture->hub, fixture->port));
    assert_null(ol_json_field(early->message, "gameSetup"));
    TestClient *bots[] = {
        join_bot(fixture, "a", ",\"debuggerAttached\":true,\"initialPosition\":{\"y\":9}"),
        join_bot(fixture, "b", "")};
    start(fixture, bots, 2);
    assert_non_null(strstr(fixture->controller->text,
                           "\"debuggerAttached\":true,\"initialPosition\":{\"y\":9}"));
    assert_setup_is_passed_on(bots[0]->message);
    assert_setup_is_passed_on(hear_until(fixture->controller, "GameStartedEventForObserver"));
    assert_setup_is_passed_on(keep(fixture, connect_client(fixture->hub, fixture->port))->message);
    stop_server(fixture);
}

TEST(a_bullet_keeps_the_colour_that_it_was_fired_with) {
    Fixture *fixture = start_server("--enable-initial-position", NULL);
    fixture->game.rules.cooling_rate = 3;
    TestClient *bots[] = {
        join_bot(fixture, "a", ",\"initialPosition\":{\"x\":99,\"y\":99,\"direction\":0}"),
        join_bot(fixture, "b", ",\"initialPosition\":{\"y\":500}")};
    start(fixture, bots, 2);
    const cJSON *tick = NULL;
    do {
        tick = answer(bots[0], tick ? ",\"firepower\":1,\"bulletColor\":\"#00f\""
                                    : ",\"bulletColor\":\"#f00\"");
        answer(bots[1], "");
    } while (!strstr(bots[0]->text, "BulletFiredEvent"));
    assert_string_equal(text_in(ol_json_field(tick, "botState"), "bulletColor"), "#0000FF");
    assert_string_equal(text_in(ol_json_field(tick, "bulletStates")->child, "color"), "#FF0000");
    assert_string_equal(
        text_in(ol_json_field(ol_json_field(tick, "events")->child, "bullet"), "color"), "#FF0000");
    stop_server(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(listens_on_loopback_unless_told_otherwise),
        cmocka_unit_test(admits_only_those_who_know_a_secret),
        cmocka_unit_test(a_bot_chooses_its_start_only_if_that_is_enabled),
        cmocka_unit_test(bots_hear_of_deaths_and_their_true_ranks),
        cmocka_unit_test(a_controller_pauses_steps_stops_and_starts_again),
        cmocka_unit_test(turns_come_no_faster_than_tps),
        cmocka_unit_test(observers_get_a_bots_console_and_on_request_its_drawing),
        cmocka_unit_test(debug_mode_pauses_after_every_turn_until_the_game_is_resumed),
        cmocka_unit_test(clients_hear_all_of_the_setup_and_of_a_bots_handshake),
        cmocka_unit_test(a_bullet_keeps_the_colour_that_it_was_fired_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
