#include "arena/results/interval.h"
#include "tests/testing.h"

#include <outlast/geometry.h>
#include <outlast/random.h>

static double normal(OlRandom *random) {
    const double radius = sqrt(-2 * log(1 - ol_random_between(random, 0, 1)));
    return radius * cos(ol_random_between(random, 0, OL_TAU));
}

static bool holds(OlEstimate estimate, double truth) {
    return estimate.low <= truth && truth <= estimate.high;
}

TEST(t_matches_the_tables) {
    assert_true(isnan(ol_student_t(0)));
    assert_near(ol_student_t(5), 2.571, 5e-4);
    assert_near(ol_student_t(10), 2.228, 5e-4);
    assert_near(ol_student_t(30), 2.042, 5e-4);
    assert_near(ol_student_t(1000), 1.962, 5e-4);
}

TEST(a_mean_has_the_textbook_interval) {
    OlRatio samples = {0};
    ol_ratio_add(&samples, 1, 1);
    assert_true(isnan(ol_ratio_estimate(&samples).low));
    for (int value = 2; value <= 5; value++) {
        ol_ratio_add(&samples, value, 1);
    }
    assert_near(ol_ratio_estimate(&samples).value, 3, 1e-12);
    assert_near(ol_ratio_estimate(&samples).high, 3 + 2.7764 * sqrt(2.5 / 5), 1e-9);
}

TEST(winning_every_round_still_leaves_doubt) {
    OlRatio wins = {0};
    for (int battle = 0; battle < 6; battle++) {
        ol_ratio_add(&wins, 35, 35);
    }
    assert_near(ol_rate_estimate(&wins).high, 1, 1e-12);
    assert_near(ol_rate_estimate(&wins).low, 210 / (210 + 2.5706 * 2.5706), 1e-9);
}

// Each battle has a lasting advantage of its own, as when a bot learns well or badly in it.
TEST(intervals_over_battles_hold_where_those_over_rounds_do_not) {
    enum { RUNS = 1000, BATTLES = 6, ROUNDS = 35 };
    OlRandom random = {1};
    int shares_held = 0, factors_held = 0, naive_held = 0;
    for (int run = 0; run < RUNS; run++) {
        OlRatio share = {0}, factor = {0}, by_round = {0};
        for (int battle = 0; battle < BATTLES; battle++) {
            const double advantage = 40 * normal(&random);
            double ours = 0, theirs = 0;
            for (int round = 0; round < ROUNDS; round++) {
                const double score = 400 + advantage + 100 * normal(&random);
                ol_ratio_add(&by_round, score, 1000);
                ours += score;
                theirs += 1000 - score;
            }
            ol_ratio_add(&share, ours, ours + theirs);
            ol_ratio_add(&factor, ours, theirs);
        }
        shares_held += holds(ol_ratio_estimate(&share), 0.4);
        factors_held += holds(ol_factor_estimate(&factor), 0.4 / 0.6);
        naive_held += holds(ol_ratio_estimate(&by_round), 0.4);
    }
    assert_in_range(shares_held, 930, 970);
    assert_in_range(factors_held, 930, 970);
    assert_in_range(naive_held, 0, 700);
}

// How many of 1,000 runs, looked at after each of 400 samples, ever leave out 0.
static int alarms(double mean, bool sequential) {
    OlRandom random = {2};
    int count = 0;
    for (int run = 0; run < 1000; run++) {
        OlRatio samples = {0};
        bool alarm = false;
        while (!alarm && samples.count < 400) {
            ol_ratio_add(&samples, mean + normal(&random), 1);
            const OlEstimate estimate =
                sequential ? ol_sequential_estimate(&samples, 0.05) : ol_ratio_estimate(&samples);
            alarm = estimate.low > 0 || estimate.high < 0;
        }
        count += alarm;
    }
    return count;
}

TEST(peeking_fools_a_plain_interval_but_not_the_sequential_one) {
    assert_in_range(alarms(0, false), 300, 1000);
    assert_in_range(alarms(0, true), 10, 50);
    assert_in_range(alarms(0.25, true), 950, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(t_matches_the_tables),
        cmocka_unit_test(a_mean_has_the_textbook_interval),
        cmocka_unit_test(winning_every_round_still_leaves_doubt),
        cmocka_unit_test(intervals_over_battles_hold_where_those_over_rounds_do_not),
        cmocka_unit_test(peeking_fools_a_plain_interval_but_not_the_sequential_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
