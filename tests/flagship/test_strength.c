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
    assert_true(moves > 0.45);
    assert_true(shots > 0.1);
}

static double foresight_of_shots(const OlLoadedGame *game, const char *summary) {
    static OlMetrics metrics;
    metrics = (OlMetrics){0};
    const OlSetting setting = {"learn.summary", summary};
    ol_play_back(game, 0, (OlSettings){&setting, summary != NULL}, NULL, ol_measure_turn, &metrics);
    return metrics.melee.aim_information / metrics.melee.waves;
}

TEST(the_summary_of_their_hits_tells_how_enemies_aim) {
    OlLoadedGame game = {0};
    play_into((Game){"melee", "minrisk,antigravity,gruweltje,gruwel,meteor:2", .rounds = 3},
              ol_loaded_sink(&game));
    const double with = foresight_of_shots(&game, NULL), without = foresight_of_shots(&game, "off");
    ol_loaded_free(&game);
    print_message("log density of shots: %.2f, and %.2f without the summary\n", with, without);
    assert_true(with > without + 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_duel_it_dodges_a_circular_gun_and_hits_an_oscillator),
        cmocka_unit_test(it_wins_a_melee_by_far),
        cmocka_unit_test(from_the_first_round_it_foresees_moves_and_shots),
        cmocka_unit_test(the_summary_of_their_hits_tells_how_enemies_aim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
