// Floors under the flagship's strength. Each lies well below today's result, and above that of a
// brain with one of its parts broken.
#include "games.h"
#include "tests/testing.h"

TEST(in_a_duel_it_dodges_a_circular_gun_and_hits_an_oscillator) {
    const Result result = play((Game){"1v1", "outlast,gruwel", .rounds = 8});
    assert_int_equal(result.deaths, 0);
    assert_true(result.share > 90);
    assert_true(result.hits > 0.35 * result.shots);
}

TEST(it_wins_a_melee_by_far) {
    const Result result =
        play((Game){"melee", "outlast,minrisk:3,antigravity:2,gruweltje:2,gruwel:2", .rounds = 8});
    assert_true(result.share > 1.5 * result.best_other);
    assert_true(result.hits > 0.2 * result.shots);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_duel_it_dodges_a_circular_gun_and_hits_an_oscillator),
        cmocka_unit_test(it_wins_a_melee_by_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
