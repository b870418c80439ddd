// A real process on a real socket: when it waits, when it comes back and when it leaves.
#include "tests/client/bot_process.h"

#include <outlast/client.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static void skip_ten_minutes(void) {
    kill(bot, SIGUSR1);
    poll(NULL, 0, 50);
}

TEST(waits_for_a_late_server_and_returns_to_a_restarted_one) {
    start("exec probe_bot");
    await_output("waiting for it");
    skip_ten_minutes();
    enter_game();
    peer_drop(&server);
    await_output("lost ws://127.0.0.1");
    enter_game();
    assert_holds(server.payload, "ticks=1");
    stop_bot();
    assert_int_equal(occurrences(output(), "Joined"), 2);
    assert_int_equal(occurrences(output(), "cannot reach"), 1);
}

TEST(backs_off_and_gives_up_when_told_to) {
    peer_listen(&server);
    start("exec probe_bot --wait 1");
    int attempts = 0;
    while (!strstr(output(), "giving up")) {
        if (poll(&(struct pollfd){server.listener, POLLIN, 0}, 1, 20) == 1) {
            attempts += peer_accept(&server);
            peer_drop(&server);
        }
    }
    await_exit(OL_EXIT_UNREACHABLE);
    assert_in_range(attempts, 1, 6); // at 0, 50, 150, 350, 750 and 1,000 ms
}

TEST(a_booted_bot_leaves_when_its_server_is_gone) {
    start("BOT_BOOTED=true exec probe_bot");
    enter_game();
    peer_close(&server);
    assert_true(peer_open(&server, "127.0.0.1")); // another port
    await_output("lost");
    skip_ten_minutes();
    await_exit(OL_EXIT_UNREACHABLE);
}

TEST(a_server_that_sends_no_handshake_is_tried_again) {
    peer_listen(&server);
    start("exec probe_bot");
    assert_true(peer_accept(&server));
    skip_ten_minutes();
    await_output("cannot reach");
    enter_game();
    stop_bot();
}

TEST(a_refusal_ends_it_with_the_servers_reason_but_not_the_secret) {
    static const char *const REFUSALS[][2] = {
        {"Invalid secret hunter2", "refused the secret (Invalid secret *******); give the right"},
        {"The contest is closed", "refused the bot (The contest is closed)\n"},
        {"a\x1b[2J \xc2\x9b \xe2\x80\xae \xc3\xa9", "refused the bot (a?[2J ? ? \xc3\xa9)"},
        {"", "refused the bot (it gave no reason)"}};
    for (size_t i = 0; i < sizeof REFUSALS / sizeof *REFUSALS; i++) {
        start("exec probe_bot --secret hunter2");
        shake_hands();
        assert_holds(server.payload, "\"secret\":\"hunter2\"");
        char frame[64];
        const int size = snprintf(frame, sizeof frame, "\x03\xf0%s", REFUSALS[i][0]); // code 1008
        peer_send_frame(&server, FINAL | CLOSE, frame, size);
        await_exit(OL_EXIT_REFUSED);
        assert_holds(output(), REFUSALS[i][1]);
        assert_int_equal(occurrences(output(), "hunter2"), 0);
    }
}

TEST(plays_on_a_server_before_1_0) {
    peer_listen(&server);
    start("exec probe_bot");
    assert_true(peer_accept(&server));
    peer_send(&server, server_handshake("0.30.0", 0));
    expect("BotHandshake");
    peer_send(&server, game_start(1, 800, 0.1));
    expect("BotReady");
    peer_send(&server, tick(1, 1));
    expect("ticks=1");
    stop_bot();
}

TEST(another_major_version_ends_it) {
    peer_listen(&server);
    start("exec probe_bot");
    assert_true(peer_accept(&server));
    peer_send(&server, server_handshake("2.0.0", 1));
    await_exit(OL_EXIT_INCOMPATIBLE);
    assert_holds(output(), "version 2.0.0");
    assert_int_not_equal(peer_receive(&server, 0), TEXT);
}

TEST(signals_close_the_socket_even_if_the_server_does_not_answer) {
    const int signals[] = {SIGTERM, SIGINT};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        start("exec probe_bot");
        enter_game();
        kill(bot, signals[i]);
        await_exit(OL_EXIT_OK);
        assert_int_equal(peer_receive(&server, 0), CLOSE);
        assert_string_equal(server.payload, "\x03\xe8");
    }
}

TEST(a_signal_ends_the_waiting) {
    start("exec probe_bot");
    await_output("waiting for it");
    stop_bot();
}

TEST(sits_through_a_pause_of_half_an_hour) {
    start("exec probe_bot");
    enter_game();
    for (int i = 0; i < 3; i++) {
        skip_ten_minutes();
    }
    peer_send_frame(&server, FINAL | PING, "there?", 6);
    assert_int_equal(peer_receive(&server, 30000), PONG);
    peer_send(&server, tick(1, 2));
    expect("ticks=2");
    stop_bot();
}

TEST(learns_from_a_backlog_and_answers_only_the_newest) {
    start("exec probe_bot");
    enter_game();
    kill(bot, SIGSTOP);
    waitpid(bot, NULL, WUNTRACED);
    for (int turn = 2; turn <= 120; turn++) { // more than one read, less than the socket holds
        peer_send(&server, tick(1, turn));
    }
    poll(NULL, 0, 100); // for the kernel to deliver them
    kill(bot, SIGCONT);
    expect("ticks=120 at=1:120");
    peer_send(&server, tick(1, 121));
    expect("ticks=121");
    stop_bot();
}

TEST(joins_fragments) {
    start("exec probe_bot");
    enter_game();
    const char *text = crowded_tick(2, 100, 99);
    const size_t length = strlen(text);
    peer_send_frame(&server, TEXT, text, 1);
    peer_send_frame(&server, FINAL | PING, "", 0);
    peer_send_frame(&server, CONTINUATION, "", 0);
    peer_send_frame(&server, CONTINUATION, text + 1, length - 1);
    peer_send_frame(&server, FINAL | CONTINUATION, "", 0);
    assert_int_equal(peer_receive(&server, 30000), PONG);
    expect("scans=99");
    stop_bot();
}

TEST(refuses_messages_over_the_limit_and_plays_on) {
    enum { LIMIT = 1 << 20 };
    static char padded[LIMIT + 1];
    start("exec probe_bot");
    enter_game();
    const char *text = tick(1, 2);
    memset(padded, ' ', sizeof padded);
    memcpy(padded, text, strlen(text)); // NOLINT(bugprone-not-null-terminated-result)
    peer_send_frame(&server, FINAL | TEXT, padded, LIMIT + 1);
    peer_send_frame(&server, TEXT, padded, LIMIT);
    peer_send_frame(&server, FINAL | CONTINUATION, " ", 1);
    peer_send_frame(&server, FINAL | TEXT, padded, LIMIT);
    expect("ticks=2");
    stop_bot();
    assert_int_equal(occurrences(output(), "over the size limit"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SERVER(waits_for_a_late_server_and_returns_to_a_restarted_one),
        WITH_SERVER(backs_off_and_gives_up_when_told_to),
        WITH_SERVER(a_booted_bot_leaves_when_its_server_is_gone),
        WITH_SERVER(a_server_that_sends_no_handshake_is_tried_again),
        WITH_SERVER(a_refusal_ends_it_with_the_servers_reason_but_not_the_secret),
        WITH_SERVER(plays_on_a_server_before_1_0),
        WITH_SERVER(another_major_version_ends_it),
        WITH_SERVER(signals_close_the_socket_even_if_the_server_does_not_answer),
        WITH_SERVER(a_signal_ends_the_waiting),
        WITH_SERVER(sits_through_a_pause_of_half_an_hour),
        WITH_SERVER(learns_from_a_backlog_and_answers_only_the_newest),
        WITH_SERVER(joins_fragments),
        WITH_SERVER(refuses_messages_over_the_limit_and_plays_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
