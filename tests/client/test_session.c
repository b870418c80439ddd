// The conversation, without sockets: whatever the order of the messages, the bot plays on.
#include "bot/session.h"
#include "strategy/brains/catalogue.h"
#include "tests/client/probe.h"
#include "tests/client/server_messages.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>

static OlBrainConfig brain;
static OlSession *session;
static char printed[4096];
static FILE *output;

static void hear(const char *text) { ol_session_receive(session, text, strlen(text)); }

static void expect(const char *part) {
    char *reply = ol_session_reply(session);
    assert_holds(reply, part);
    free(reply);
}

static void answer(const char *text, const char *part) {
    hear(text);
    expect(part);
    assert_false(ol_session_has_reply(session));
}

static void ignore(const char *text) {
    hear(text);
    assert_false(ol_session_has_reply(session));
}

static int join(void **state) {
    (void)state;
    static const OlIdentity IDENTITY = {.name = "Probe", .version = "1", .team_id = OL_NOBODY};
    brain = (OlBrainConfig){.type = &PROBE};
    output = fmemopen(memset(printed, 0, sizeof printed), sizeof printed, "w");
    session = ol_session_create((OlSessionSetup){&brain, &IDENTITY, NULL, output, output});
    answer(server_handshake("1.4.0", 1), "BotHandshake");
    answer(game_start(1, 800, 0.1), "BotReady");
    return 0;
}

static int leave(void **state) {
    (void)state;
    ol_session_destroy(session);
    return fclose(output);
}

TEST(prints_a_line_per_round_and_game) {
    answer(tick(1, 1), "ticks=1 at=1:1 me=1 arena=800 cooling=0.1 scans=0 skips=0 unconfirmed=0");
    ignore(round_end(1, 60));
    ignore(round_end(1, 60));
    ignore("{\"type\":\"SkippedTurnEvent\",\"turnNumber\":5}");
    answer(tick(2, 1), "Round 1 of 3"); // it reaches the GUI's console too
    answer(tick(2, 2), "skips=1");
    ignore(round_end(2, 100));
    ignore(game_end(100));
    ignore(game_end(100));
    assert_string_equal(printed, "Round 1 of 3: 9 turns, score 60 (+60)\n"
                                 "Round 2 of 3: 9 turns, 1 skipped, score 100 (+40)\n"
                                 "Game over: score 100, top scorer in 1 of 3 rounds\n");
}

TEST(an_aborted_game_gives_way_to_the_next) {
    answer(tick(2, 30), "at=2:30");
    hear(tick(2, 31));
    answer(game_start(7, 5000, 3), "BotReady");
    answer(tick(1, 1), "ticks=1 at=1:1 me=7 arena=5000 cooling=3");
}

TEST(stragglers_of_the_last_game_do_not_stop_the_next) {
    answer(tick(2, 30), "at=2:30");
    ignore(game_end(0));
    answer(tick(1, 1), "ticks=1 at=1:1");
    answer(tick(1, 2), "ticks=2 at=1:2");
}

TEST(repeated_swapped_and_missing_messages) {
    answer(tick(1, 1), "ticks=1");
    ignore(tick(1, 1));
    ignore(server_handshake("1.4.0", 1));
    answer(tick(1, 3), "ticks=2 at=1:3");
    ignore(tick(1, 2));
    answer(tick(1, 400), "ticks=3 at=1:400");
    answer(tick(2, 2), "ticks=4 at=2:2"); // with no word of the round's end or start
    ignore(tick(1, 401));
    answer(tick(2, 3), "ticks=5 at=2:3");
}

TEST(one_wild_turn_number_does_not_leave_it_idle) {
    answer(tick(1, 5), "at=1:5");
    answer(tick(1, 999999999), "BotIntent");
    answer(tick(1, 6), "at=1:6");
    answer(tick(999999999, 1), "BotIntent");
    answer(tick(1, 7), "at=1:7");
}

TEST(the_last_tick_of_a_round_is_answered) {
    hear(tick(1, 9));
    answer(round_end(1, 0), "at=1:9");
}

TEST(only_unknown_rules_are_flagged_and_the_bot_plays_on) {
    static const struct {
        const char *version;
        int behavior;
        const char *warning;
    } SERVERS[] = {{"0.19.2", 0, NULL},
                   {"1.0.2", 0, NULL},
                   {"1.9.0", 2, "behaviorVersion is unknown"},
                   {"0.18.0", 0, "older than 0.19.2"},
                   {"unspecified", 1, "version is no number"}};
    int warnings = 0;
    for (size_t i = 0; i < sizeof SERVERS / sizeof *SERVERS; i++) {
        ol_session_restart(session);
        answer(server_handshake(SERVERS[i].version, SERVERS[i].behavior), "BotHandshake");
        answer(game_start(1, 800, 0.1), "BotReady");
        answer(tick(1, 1), SERVERS[i].warning ? "unconfirmed=1" : "unconfirmed=0");
        warnings += SERVERS[i].warning != NULL;
        assert_int_equal(occurrences(printed, "warning"), warnings);
        assert_holds(printed, SERVERS[i].warning ? SERVERS[i].warning : "");
    }
}

TEST(servers_with_another_protocol_get_no_answer) {
    const char *const handshakes[] = {"{\"$type\":\"ServerHandshake\",\"version\":\"0.13.4\"}",
                                      "{\"type\":\"ServerHandshake\",\"version\":\"0.16.0\"}",
                                      "{\"type\":\"ServerHandshake\",\"version\":\"2.0.0\"}"};
    for (size_t i = 0; i < sizeof handshakes / sizeof *handshakes; i++) {
        ol_session_restart(session);
        ignore(handshakes[i]);
        assert_int_equal(ol_session_state(session), OL_SESSION_INCOMPATIBLE);
    }
}

TEST(an_old_server_is_kept_waiting_only_for_ready) {
    ol_session_restart(session);
    answer(server_handshake("0.30.0", 0), "BotHandshake");
    hear(game_start(1, 800, 0.1));
    assert_true(ol_session_reply_delay(session) > 0);
    expect("BotReady");
    hear(tick(1, 1));
    assert_true(ol_session_reply_delay(session) == 0);
}

TEST(a_dead_bot_skips_no_turns) {
    answer(crowded_tick(1, -2, 1), "BotIntent");
    ignore("{\"type\":\"SkippedTurnEvent\",\"turnNumber\":2}");
    ignore(round_end(1, 0));
    answer(tick(2, 1), "skips=0");
    assert_int_equal(occurrences(printed, "skipped"), 0);
}

TEST(warnings_are_rationed) {
    for (int i = 0; i < 2000; i++) {
        ignore(i % 2 ? "{\"type\":\"TickEventForBot\"}" : "\xff");
    }
    assert_int_equal(occurrences(printed, "warning: skipped a malformed message"), 8);
    assert_holds(printed, "\"roundNumber\" is missing (1000 so far");
    answer(tick(1, 1), "ticks=1");
}

TEST(every_brain_plays_any_game_and_outlives_its_death) {
    static const struct {
        int bots, side;
        double cooling;
    } GAMES[] = {{2, 400, 3}, {100, 5000, 0.001}, {100, 400, 0.1}, {2, 5000, 0}};
    for (const OlBrainType *const *type = OL_BRAINS; *type; type++) {
        brain.type = *type;
        for (size_t i = 0; i < sizeof GAMES / sizeof *GAMES; i++) {
            answer(game_start(1, GAMES[i].side, GAMES[i].cooling), "BotReady");
            for (int turn = 1; turn <= 8; turn++) {
                answer(crowded_tick(turn, 5 - turn, GAMES[i].bots - 1), "BotIntent");
            }
            answer(tick(2, 1), "BotIntent");
        }
    }
    assert_string_equal(printed, "");
}

TEST(the_brain_hears_once_of_each_end) {
    ignore(round_end(1, 60));
    ignore(round_end(1, 60));
    answer(tick(2, 1), "ends=1 round=1:60 survival=50 game=0");
    ignore(game_end(100));
    ignore(game_end(100));
    answer(tick(2, 2), "ends=2 round=1:60 survival=50 game=100");
}

TEST(a_droid_says_so) {
    static OlBrainType droid;
    droid = PROBE;
    droid.droid = true;
    brain.type = &droid;
    ol_session_restart(session);
    answer(server_handshake("1.1.0", 1), "\"isDroid\":true");
}

#define TO_ALL(text) "{\"message\":\"\\\"" text "\\\"\",\"messageType\":\"java.lang.String\"}"
#define REPORT "outlast1 1 1 -1"

TEST(only_teammates_that_have_reported_get_reports) {
    static const char NO_REPORT[] = "\"teamMessages\":[" TO_ALL("hello") "]";
    answer(team_game_start(), "BotReady");
    answer(tick(1, 1), NO_REPORT);
    answer(tick_with_message(2, 3, "outlast them"), NO_REPORT);
    answer(tick_with_message(3, 9, REPORT), NO_REPORT); // an enemy's
    answer(tick_with_message(4, 3, REPORT),
           "[" TO_ALL("hello") ",{\"message\":\"\\\"" REPORT
                               "\\\"\",\"messageType\":\"java.lang.String\",\"receiverId\":3}]");
    answer(tick_with_message(5, 2, REPORT), "[" TO_ALL(REPORT) "," TO_ALL("hello") "]");
    assert_int_equal(occurrences(printed, "--own-team"), 1);

    answer(team_game_start(), "BotReady"); // the same ids may be other bots now
    answer(tick(1, 1), NO_REPORT);
}

#define JOINED(test) cmocka_unit_test_setup_teardown(test, join, leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        JOINED(prints_a_line_per_round_and_game),
        JOINED(an_aborted_game_gives_way_to_the_next),
        JOINED(stragglers_of_the_last_game_do_not_stop_the_next),
        JOINED(repeated_swapped_and_missing_messages),
        JOINED(one_wild_turn_number_does_not_leave_it_idle),
        JOINED(the_last_tick_of_a_round_is_answered),
        JOINED(only_unknown_rules_are_flagged_and_the_bot_plays_on),
        JOINED(servers_with_another_protocol_get_no_answer),
        JOINED(an_old_server_is_kept_waiting_only_for_ready),
        JOINED(a_dead_bot_skips_no_turns),
        JOINED(warnings_are_rationed),
        JOINED(the_brain_hears_once_of_each_end),
        JOINED(a_droid_says_so),
        JOINED(only_teammates_that_have_reported_get_reports),
        JOINED(every_brain_plays_any_game_and_outlives_its_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
