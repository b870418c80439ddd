#include "tests/client/bot_process.h"

#include <outlast/client.h>

static void ends(const char *command, int status, const char *message) {
    start(command);
    await_exit(status);
    assert_holds(output(), message);
}

// Five intents, with junk, a repeat and a reconnection among them.
static void record(const char *command) {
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
    ends("exec \"$BUILD/outlast\" --replay game.txt", OL_EXIT_OK, "Replayed 5 intents, all as");
}

TEST(a_recording_holds_the_settings_and_the_seed_but_no_secret) {
    record("exec probe_bot --record game.txt --secret hunter2 --set probe.speed=3 "
           "--seed 18446744073709551615");
    ends("grep -c hunter2 game.txt", 1, "0");
    ends("exec probe_bot --replay game.txt", OL_EXIT_OK, "Replayed 5 intents");
    ends("exec probe_bot --replay game.txt --seed 1", OL_EXIT_FAILURE, "5 of 5 intents differ");
    ends("exec probe_bot --replay game.txt --set probe.speed=4", OL_EXIT_FAILURE, "on line 7:");

    ends("head -c -9 game.txt | sed 's/$/\\r/' >cut.txt; exec probe_bot --replay cut.txt",
         OL_EXIT_OK, "Replayed 4 intents");
    ends("sed '1s/\"version\":1/\"version\":2/' game.txt >new.txt; exec probe_bot --replay new.txt",
         OL_EXIT_USAGE, "format version 2");
    ends("sed '3s/^./?/' game.txt >bad.txt; exec probe_bot --replay bad.txt", OL_EXIT_USAGE,
         "bad.txt, line 3");
    ends("exec probe_bot --replay /dev/zero", OL_EXIT_USAGE, "not a file made by --record");
}

TEST(a_full_disk_stops_only_the_recording) {
    record("exec probe_bot --record /dev/full");
    assert_int_equal(occurrences(output(), "stopped recording"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SERVER(the_default_brain_replays),
        WITH_SERVER(a_recording_holds_the_settings_and_the_seed_but_no_secret),
        WITH_SERVER(a_full_disk_stops_only_the_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
