// Floors under the flagship's strength. Each lies well below today's result, and above that of a
// brain with one of its parts broken.
#include "arena/training/metrics.h"
#include "games.h"
#include "tests/testing.h"

TEST(in_a_duel_it_dodges_a_circular_gun_and_hits_an_oscillator) {
    const Result result = play((Game){"1v1", "outlast:duel.shield=off,gruwel", .rounds = 8});
    assert_int_equal(result.deaths, 0);
    assert_true(result.share > 85);
    assert_true(result.hits > 0.35 * result.shots);
}

TEST(it_wins_a_melee_by_far) {
    const Result result =
        play((Game){"melee", "outlast,minrisk:3,antigravity:2,gruweltje:2,gruwel:2", .rounds = 16});
    assert_true(result.share > 1.4 * result.best_other);
    assert_true(result.hits > 0.2 * result.shots);
}

// One round leaves no time to learn, so this is what the networks know from the start.
TEST(from_the_first_round_it_foresees_moves_and_shots) {
    OlLoadedGame game = {0};
    play_into((Game){"melee", "minrisk:3,antigravity:2,gruweltje:2,gruwel:2,meteor", .rounds = 1},
              ol_loaded_sink(&game));
    static OlMetrics metrics;
    for (int seat = 0; seat < 4; seat++) {
        ol_play_back(&game, seat, (OlSettings){0}, NULL, ol_measure_turn, &metrics);
    }
    ol_loaded_free(&game);
    const double moves = metrics.melee.gun_information / metrics.melee.virtual_waves;
    const double shots = metrics.melee.aim_information / metrics.melee.waves;
    print_message("log densities: %.2f of moves, %.2f of shots\n", moves, shots);
    assert_true(moves > 0.3);
    assert_true(shots > -0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_duel_it_dodges_a_circular_gun_and_hits_an_oscillator),
        cmocka_unit_test(it_wins_a_melee_by_far),
        cmocka_unit_test(from_the_first_round_it_foresees_moves_and_shots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
