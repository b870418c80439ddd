// The flagship wins on the odd games that a server allows, too.
#include "games.h"
#include "tests/testing.h"

#define FIELD "outlast,minrisk,gruweltje,gruwel,meteor"

static void assert_wins(Game game) {
    const Result result = play(game);
    assert_true(result.share > result.best_other);
    assert_true(result.hits > 3 * game.rounds);
}

TEST(it_finds_an_enemy_beyond_its_radar) {
    assert_wins((Game){"1v1", "outlast:duel.shield=off,gruwel", 3, .width = 5000, .height = 5000});
    assert_wins((Game){"1v1", "outlast:duel.shield=off,meteor", 2, .width = 400, .height = 5000});
}

TEST(it_wins_melees_on_the_largest_and_the_smallest_arena) {
    assert_wins((Game){"melee", FIELD, 3, .width = 5000, .height = 5000});
    assert_wins((Game){"melee", "outlast,gruwel:2,antigravity", 5, .width = 400, .height = 400});
}

TEST(it_wins_in_a_crowd_of_fifty) {
    assert_wins((Game){"melee", "outlast,gruwel:25,meteor:24", 3, .width = 2000, .height = 2000});
}

TEST(it_wins_with_fast_and_slow_guns) {
    assert_wins((Game){"melee", FIELD, 8, .cooling_rate = 0.7});
    assert_wins((Game){"1v1", "outlast,minrisk", 2, .cooling_rate = 0.7});
    assert_wins((Game){"1v1", "outlast:duel.shield=off,minrisk", 2, .cooling_rate = 0.03});
}

TEST(it_wins_under_a_short_inactivity_limit) {
    assert_wins((Game){"1v1", "outlast:duel.shield=off,minrisk", 3, .inactivity_turns = 20});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_an_enemy_beyond_its_radar),
        cmocka_unit_test(it_wins_melees_on_the_largest_and_the_smallest_arena),
        cmocka_unit_test(it_wins_in_a_crowd_of_fifty),
        cmocka_unit_test(it_wins_with_fast_and_slow_guns),
        cmocka_unit_test(it_wins_under_a_short_inactivity_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
