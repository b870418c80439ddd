#include "arena/results/ab.h"
#include "tests/testing.h"

#include <outlast/geometry.h>
#include <outlast/random.h>
#include <string.h>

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

TEST(samples_that_agree_give_no_interval) {
    OlRatio share = {0};
    for (int battle = 1; battle <= 3; battle++) {
        ol_ratio_add(&share, 0.1 * battle, 0.7 * battle);
    }
    assert_near(ol_ratio_estimate(&share).value, 1 / 7.0, 1e-12);
    assert_true(isnan(ol_ratio_estimate(&share).low) && isnan(ol_factor_estimate(&share).low));
}

// These differences have a mean of 0, and at most a deviation of 1.

static double heavy_tailed(OlRandom *random) { // Student's t with three degrees of freedom
    double squares = 0;
    for (int i = 0; i < 3; i++) {
        squares += pow(normal(random), 2);
    }
    return normal(random) / sqrt(squares);
}

static double exponential(OlRandom *random) {
    return -log(1 - ol_random_between(random, 0, 1)) - 1;
}

static double lopsided(OlRandom *random) { return ol_random_index(random, 5) ? 0.5 : -2; }

static double mostly_zero(OlRandom *random) {
    return ol_random_index(random, 4) ? 0 : normal(random);
}

static double log_normal(OlRandom *random) { return (exp(normal(random)) - exp(0.5)) / 2.2; }

static OlAbTest create_test(void) {
    return (OlAbTest){ol_stats_create("simulator"), ol_stats_create("simulator"), OL_AB_ERROR_RATE,
                      .margin = 0};
}

// Adds a battle that the bot under test ends with this share.
static void add_battle(OlStats *stats, double share) {
    static const OlParticipant BOTS[] = {{0, OL_NO_TEAM, "a", .ours = true},
                                         {1, OL_NO_TEAM, .name = "b"}};
    const OlScore scores[] = {{0, .total = share}, {1, .total = 100 - share}};
    const OlRecordSink sink = ol_stats_sink(stats);
    sink.game_started(stats, &(OlGameRecord){.participants = BOTS, .participant_count = 2});
    sink.game_ended(stats, &(OlResults){.scores = scores, .score_count = 2});
}

static void add_pair(OlAbTest *test, double difference) {
    add_battle(test->a, 50 - difference / 2);
    add_battle(test->b, 50 + difference / 2);
    ol_ab_judge(test);
}

enum { TESTS = 2000, MOST_PAIRS = 400 };

typedef struct Verdicts {
    double rate; // the percentage of tests that found B better or worse
    int median_pairs;
} Verdicts;

static Verdicts verdicts_on(const char *name, double (*draw)(OlRandom *), double mean) {
    OlRandom random = {2};
    int decided = 0, ended[MOST_PAIRS + 1] = {0};
    for (int run = 0; run < TESTS; run++) {
        OlAbTest test = create_test();
        while (test.verdict == OL_UNDECIDED && test.differences.count < MOST_PAIRS) {
            ol_ratio_add(&test.differences, mean + draw(&random), 1);
            ol_ab_weigh(&test);
        }
        decided += test.verdict == OL_B_IS_BETTER || test.verdict == OL_B_IS_WORSE;
        ended[test.differences.count]++;
        ol_ab_free(&test);
    }
    Verdicts verdicts = {100.0 * decided / TESTS, 0};
    for (int so_far = 0; so_far <= TESTS / 2; so_far += ended[verdicts.median_pairs]) {
        verdicts.median_pairs++;
    }
    print_message("%s, mean %g: %.1f%% better or worse, median %d pairs\n", name, mean,
                  verdicts.rate, verdicts.median_pairs);
    return verdicts;
}

TEST(peeking_fools_a_plain_interval) {
    OlRandom random = {2};
    int alarms = 0;
    for (int run = 0; run < TESTS; run++) {
        OlRatio samples = {0};
        OlEstimate mean = {0};
        while (!(mean.low > 0 || mean.high < 0) && samples.count < MOST_PAIRS) {
            ol_ratio_add(&samples, normal(&random), 1);
            mean = ol_ratio_estimate(&samples);
        }
        alarms += mean.low > 0 || mean.high < 0;
    }
    assert_true(alarms > 0.3 * TESTS);
}

TEST(false_alarms_stay_within_the_stated_rate) {
    assert_near(verdicts_on("normal", normal, 0).rate, 3, 2);
    assert_true(verdicts_on("heavy-tailed", heavy_tailed, 0).rate <= 5);
    assert_true(verdicts_on("exponential", exponential, 0).rate <= 5);
    assert_true(verdicts_on("lopsided", lopsided, 0).rate <= 5);
    assert_true(verdicts_on("mostly zero", mostly_zero, 0).rate <= 5);
    // A skew of 6 is more than the test allows for, as the manual says.
    assert_true(verdicts_on("log-normal", log_normal, 0).rate <= 10);
}

TEST(a_large_gain_is_seen_early_and_a_small_one_in_the_end) {
    assert_true(verdicts_on("normal", normal, 1.5).median_pairs <= 10);
    assert_true(verdicts_on("normal", normal, 1).median_pairs <= 15);
    assert_true(verdicts_on("normal", normal, 0.5).median_pairs <= 45);
    assert_true(verdicts_on("normal", normal, 0.25).rate >= 90);
}

TEST(pairs_that_all_agree_decide_but_not_at_once) {
    for (int difference = -100; difference <= 0; difference += 100) {
        OlAbTest test = create_test();
        while (test.verdict == OL_UNDECIDED && test.differences.count < MOST_PAIRS) {
            add_pair(&test, difference);
        }
        assert_int_equal(test.differences.count, 14);
        assert_int_equal(test.verdict, difference ? OL_B_IS_WORSE : OL_EQUAL);
        assert_true(isnan(test.difference.low));
        ol_ab_free(&test);
    }
}

TEST(a_line_of_progress_has_its_own_pair_and_a_possible_interval) {
    OlAbTest test = create_test();
    char line[OL_AB_LINE_BYTES];
    add_pair(&test, 30);
    ol_ab_word_pair(&test, line);
    assert_string_equal(line, "pair 1: B - A = +30.00 points of share; mean +30.00");
    add_pair(&test, -10);
    ol_ab_word_pair(&test, line);
    assert_string_equal(line, "pair 2: B - A = -10.00 points of share; mean +10.00");
    while (isnan(test.difference.low)) {
        add_pair(&test, test.differences.count % 2 ? -60 : 80);
    }
    ol_ab_word_pair(&test, line);
    assert_non_null(strstr(line, " (-100.00 to +100.00)"));
    ol_ab_free(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(t_matches_the_tables),
        cmocka_unit_test(a_mean_has_the_textbook_interval),
        cmocka_unit_test(winning_every_round_still_leaves_doubt),
        cmocka_unit_test(intervals_over_battles_hold_where_those_over_rounds_do_not),
        cmocka_unit_test(samples_that_agree_give_no_interval),
        cmocka_unit_test(peeking_fools_a_plain_interval),
        cmocka_unit_test(false_alarms_stay_within_the_stated_rate),
        cmocka_unit_test(a_large_gain_is_seen_early_and_a_small_one_in_the_end),
        cmocka_unit_test(pairs_that_all_agree_decide_but_not_at_once),
        cmocka_unit_test(a_line_of_progress_has_its_own_pair_and_a_possible_interval),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
