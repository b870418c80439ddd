// Battles that cannot be fought, or that go wrong.
#include "arena/system/processes.h"
#include "arena/venues/classic/robots.h"
#include "fight.h"
#include "probes.h"
#include "tests/testing.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const DUCK[] = {"", "sample.SittingDuck"};

static int nothing_is_left(void **state) {
    (void)state;
    const bool childless = waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD;
    glob_t files;
    return childless && glob(ol_scratch_path("robocode*"), 0, NULL, &files) == GLOB_NOMATCH ? 0
                                                                                            : -1;
}

static OlMatchResult expect_problem(OlMatchSetup setup, OlMatchEnd expected, const char *words) {
    const OlMatchResult result = fight(setup, NULL, NULL);
    if (result.end != expected || !strstr(result.problem.text, words)) {
        fail_msg("end %d: %s", result.end, result.problem.text);
    }
    return result;
}

TEST(a_bad_opponent_is_named_with_the_cause) {
    const char *const robots[] = {"no such.jar", "sample.Nobody", "sample.Walls", "CMakeLists.txt",
                                  ROBOCODE_JAR};
    OlRobotName *names = ol_classic_names(ADAPTER_JAR, robots, 5, 1);
    assert_non_null(strstr(names[0].refusal.text, "there is no such file"));
    assert_non_null(strstr(names[1].refusal.text, "there is no such sample"));
    assert_string_equal(names[2].name, "sample.Walls");
    assert_string_equal(names[2].refusal.text, "");
    assert_non_null(strstr(names[3].refusal.text, "it is not a jar"));
    assert_non_null(strstr(names[4].refusal.text, "it holds no robot"));
    free(names);

    const char *const duel[] = {"", "sample.Nobody"};
    const OlMatchSetup setup = small_match(&WANDERER, duel, 2);
    assert_int_equal(expect_problem(setup, OL_MATCH_REFUSED, "no such sample").side, 1);
}

static void crash(void *state, OlCommand *command) {
    (void)state, (void)command;
    (void)raise(SIGUSR1);
}

TEST(a_crashed_brain_breaks_the_battle) {
    OlBrainType brain = WANDERER;
    brain.decide = crash;
    expect_problem(small_match(&brain, DUCK, 2), OL_MATCH_BROKEN, "the brain crashed");
}

static void hang(void *state, OlCommand *command) {
    (void)state, (void)command;
    pause();
}

TEST(a_hung_battle_is_ended) {
    OlBrainType brain = WANDERER;
    brain.decide = hang;
    OlMatchSetup setup = small_match(&brain, DUCK, 2);
    setup.round_limit_ms = 2000;
    expect_problem(setup, OL_MATCH_BROKEN, "hung");
}

#define TIDY_TEST(name) cmocka_unit_test_teardown(name, nothing_is_left)

int main(void) {
    const struct CMUnitTest tests[] = {
        TIDY_TEST(a_bad_opponent_is_named_with_the_cause),
        TIDY_TEST(a_crashed_brain_breaks_the_battle),
        TIDY_TEST(a_hung_battle_is_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
