// Battles that cannot be fought, or that go wrong.
#include "arena/controller/processes.h"
#include "fight.h"
#include "probes.h"
#include "tests/testing.h"

#include <errno.h>
#include <glob.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const DUCK[] = {"sample.SittingDuck"};

static int nothing_is_left(void **state) {
    (void)state;
    const bool childless = waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD;
    glob_t files;
    return childless && glob(ol_scratch_path("*"), 0, NULL, &files) == GLOB_NOMATCH ? 0 : -1;
}

static void expect_problem(const OlMatchSetup *setup, OlMatchState expected, const char *words) {
    OlStats *stats = ol_stats_create("classic Robocode");
    OlMatch *match = ol_match_start(setup, sched_getcpu(), ol_stats_sink(stats));
    OlMatchState state = OL_MATCH_RUNNING;
    while (state == OL_MATCH_RUNNING) {
        usleep(10000);
        state = ol_match_advance(match);
    }
    if (state != expected || !strstr(ol_match_problem(match), words)) {
        fail_msg("state %d: %s", state, ol_match_problem(match));
    }
    ol_match_destroy(match);
    ol_stats_destroy(stats);
}

static void expect_refusal(const char *opponent, const char *words) {
    const OlClassicRun run = small_run(&WANDERER, &opponent, 1);
    expect_problem(&run.match, OL_MATCH_REFUSED, words);
}

TEST(a_bad_opponent_is_named_with_the_cause) {
    expect_refusal("no such.jar", "no such.jar: there is no such file");
    expect_refusal("sample.Nobody", "sample.Nobody: there is no such sample");
    expect_refusal("CMakeLists.txt", "CMakeLists.txt: it is not a jar");
    expect_refusal(ROBOCODE_JAR, "it holds no robot");
}

static void crash(void *state, OlCommand *command) {
    (void)state, (void)command;
    (void)raise(SIGUSR1);
}

TEST(a_crashed_brain_breaks_the_battle) {
    OlBrainType brain = WANDERER;
    brain.decide = crash;
    const OlClassicRun run = small_run(&brain, DUCK, 1);
    expect_problem(&run.match, OL_MATCH_BROKEN, "the brain crashed");
}

static void hang(void *state, OlCommand *command) {
    (void)state, (void)command;
    pause();
}

TEST(a_hung_battle_is_ended_and_left_out) {
    OlBrainType brain = WANDERER;
    brain.decide = hang;
    OlClassicRun run = small_run(&brain, DUCK, 1);
    run.match.patience_ms = 2000;
    expect_problem(&run.match, OL_MATCH_BROKEN, "hung in round 1");
    run.match.patience_ms = 1;
    run.battles = 3;
    assert_int_equal(fight(&run), 0);
}

#define TIDY_TEST(name) cmocka_unit_test_teardown(name, nothing_is_left)

int main(void) {
    const struct CMUnitTest tests[] = {
        TIDY_TEST(a_bad_opponent_is_named_with_the_cause),
        TIDY_TEST(a_crashed_brain_breaks_the_battle),
        TIDY_TEST(a_hung_battle_is_ended_and_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
