#include "tests/client/bot_process.h"

#include <outlast/client.h>
#include <signal.h>

// Five intents, with junk, a repeat and a reconnection among them.
static void record(const char *command) {
    assert_ends("rm -f game.txt", 0, "");
    start(command);
    enter_game();
    peer_send(&server, "{\n\"type\":\n7}");
    peer_send(&server, crowded_tick(2, 90, 3));
    expect("BotIntent");
    peer_send(&server, tick(1, 2));
    peer_send(&server, crowded_tick(3, 90, 3));
    expect("BotIntent");
    enter_game();
    peer_send(&server, crowded_tick(2, 90, 3));
    expect("BotIntent");
    stop_bot();
}

TEST(the_default_brain_replays) {
    record("exec \"$BUILD/outlast\" --record game.txt");
    assert_ends("exec \"$BUILD/outlast\" --replay game.txt", OL_EXIT_OK,
                "Replayed 5 intents, all as");
}

TEST(a_recording_holds_the_settings_and_the_seed_but_no_secret) {
    record("exec probe_bot --record game.txt --secret hunter2 --set probe.speed=3 "
           "--seed 18446744073709551615");
    assert_ends("grep -c hunter2 game.txt", 1, "0");
    assert_ends("exec probe_bot --replay game.txt", OL_EXIT_OK, "Replayed 5 intents");
    assert_ends("exec probe_bot --replay game.txt --seed 1", OL_EXIT_FAILURE,
                "5 of 5 intents differ");
    assert_ends("exec probe_bot --replay game.txt --set probe.speed=4", OL_EXIT_FAILURE,
                "on line 7:");

    assert_ends("head -c -9 game.txt | sed 's/$/\\r/' >cut.txt; exec probe_bot --replay cut.txt",
                OL_EXIT_OK, "Replayed 4 intents");
    assert_ends(
        "sed '1s/\"version\":1/\"version\":2/' game.txt >new.txt; exec probe_bot --replay new.txt",
        OL_EXIT_USAGE, "format version 2");
    assert_ends("sed '3s/^./?/' game.txt >bad.txt; exec probe_bot --replay bad.txt", OL_EXIT_USAGE,
                "bad.txt, line 3");
    assert_ends("exec probe_bot --replay /dev/zero", OL_EXIT_USAGE, "not a file made by --record");
}

TEST(a_full_disk_stops_only_the_recording) {
    record("exec probe_bot --record /dev/full");
    assert_int_equal(occurrences(output(), "stopped recording"), 1);
}

TEST(a_limit_on_file_size_stops_only_the_recording) {
    record("ulimit -f 2; exec probe_bot --record game.txt");
    assert_int_equal(occurrences(output(), "stopped recording"), 1);
}

TEST(a_recording_replaces_no_file) {
    record("echo mine >kept.txt; echo too >kept-2.txt; exec probe_bot --record kept.txt");
    assert_holds(output(), "recording to kept-3.txt");
    assert_ends("cat kept.txt kept-2.txt", 0, "mine\ntoo\n");
    assert_ends("exec probe_bot --replay kept-3.txt", OL_EXIT_OK, "Replayed 5 intents");
}

static void crash_and_replay(const char *command) {
    assert_ends("rm -f game.txt", 0, "");
    start(command);
    enter_game();
    peer_send(&server, tick(1, 2));
    await_exit(128 + SIGABRT);
    assert_ends("ulimit -c 0; probe_bot --replay game.txt || exit", 128 + SIGABRT, "");
}

TEST(a_replay_reproduces_a_crash) {
    crash_and_replay(
        "ulimit -c 0; probe_bot --record game.txt --set probe.observe_crash=2 || exit");
    crash_and_replay("ulimit -c 0; probe_bot --record game.txt --set probe.decide_crash=2 || exit");
    assert_ends("exec probe_bot --replay game.txt --set probe.decide_crash=0", OL_EXIT_OK,
                "ends before an answer");
}

TEST(a_team_known_as_ours_gets_reports_at_once_and_replays) {
    static const struct {
        const char *command;
        int reports;
    } CASES[] = {
        {"TEAM_NAME=Pair exec probe_bot --config my.json --record game.txt", 1},
        {"TEAM_NAME=Pairs exec probe_bot --config my.json --record game.txt", 0},
        {"exec probe_bot --team Owls --record game.txt", 1},
        {"exec probe_bot --team-id 5000 --own-team --record game.txt", 1},
        {"exec probe_bot --team-id 5000 --record game.txt", 0},
    };
    save_config(
        "{\"name\":\"A\",\"version\":\"1\",\"authors\":\"B\",\"ownTeams\":[\"X\",\"Pair\"]}");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_ends("rm -f game.txt", 0, "");
        start(CASES[i].command);
        shake_hands();
        peer_send(&server, team_game_start());
        expect("BotReady");
        peer_send(&server, tick(1, 1));
        expect("hello");
        assert_int_equal(occurrences(server.payload, "outlast1"), CASES[i].reports);
        stop_bot();
        assert_ends("exec probe_bot --replay game.txt", OL_EXIT_OK, "Replayed 1 intents");
    }
}

// The file was written by release 1.0.0.
TEST(a_conversation_of_version_1_replays) {
    assert_ends("exec \"$BUILD/outlast\" --replay \"$SOURCE/tests/client/data/conversation-1.txt\"",
                OL_EXIT_OK, "Replayed 20 intents, all as recorded");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SERVER(the_default_brain_replays),
        WITH_SERVER(a_recording_holds_the_settings_and_the_seed_but_no_secret),
        WITH_SERVER(a_full_disk_stops_only_the_recording),
        WITH_SERVER(a_limit_on_file_size_stops_only_the_recording),
        WITH_SERVER(a_recording_replaces_no_file),
        WITH_SERVER(a_replay_reproduces_a_crash),
        WITH_SERVER(a_team_known_as_ours_gets_reports_at_once_and_replays),
        WITH_SERVER(a_conversation_of_version_1_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
