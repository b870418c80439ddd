// The classic rule book against two recordings from classic Robocode (see record_fixtures.c).
#include "referee.h"
#include "tests/testing.h"

static Verdict verdict_with(void (*amend)(OlRules *)) {
    Verdict verdict = {0};
    judge("data/wanderer.battle.gz", amend, &verdict);
    judge("data/marksman.battle.gz", amend, &verdict);
    return verdict;
}

TEST(the_rule_book_predicts_every_turn) {
    const Verdict verdict = verdict_with(NULL);
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        if (verdict.cases[topic] == 0 || verdict.mismatches[topic] > 0) {
            fail_msg("topic %d: %d mismatches in %d cases", topic, verdict.mismatches[topic],
                     verdict.cases[topic]);
        }
    }
}

// Tank Royale's rule in place of Robocode's must show, or the test above would prove nothing.
#define BORROWED(rule, topic)                                                                      \
    static void borrow_##rule(OlRules *rules) {                                                    \
        rules->rule = ol_tank_royale_rules(rules->width, rules->height).rule;                      \
    }                                                                                              \
    TEST(rule##_matters) { assert_true(verdict_with(borrow_##rule).mismatches[topic] > 0); }

BORROWED(instant_stop, DRIVING)
BORROWED(halving_reverse, DRIVING)
BORROWED(turns_before_moving, DRIVING)
BORROWED(square_bots, HITS)
BORROWED(cools_while_firing, GUN_HEAT)
BORROWED(collision_returns_both, RAMS)
BORROWED(dies_at_zero, DEATHS)
BORROWED(survival_per_death, SURVIVAL)
BORROWED(hit_delay, MISSES)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rule_book_predicts_every_turn),
        cmocka_unit_test(instant_stop_matters),
        cmocka_unit_test(halving_reverse_matters),
        cmocka_unit_test(turns_before_moving_matters),
        cmocka_unit_test(square_bots_matters),
        cmocka_unit_test(cools_while_firing_matters),
        cmocka_unit_test(collision_returns_both_matters),
        cmocka_unit_test(dies_at_zero_matters),
        cmocka_unit_test(survival_per_death_matters),
        cmocka_unit_test(hit_delay_matters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
