// Each trick must work on a simple bot, and must not work on the flagship.
#include "games.h"
#include "opponents.h"
#include "tests/testing.h"

static Result duel(const char *brains, const OlBrainType *opponent) {
    return play((Game){"1v1", brains, 4, .opponent = opponent});
}

TEST(the_rammer_rams) { assert_true(duel("gruwel,meteor", &RAMMER).rams_taken > 20); }

TEST(the_shielder_stops_most_bullets) {
    const Result result = duel("gruwel,meteor", &SHIELDER);
    assert_true(result.shots > 100);
    assert_true(result.shot_down > 0.8 * result.shots);
}

TEST(the_mirror_keeps_opposite) {
    const Result result = duel("gruwel,meteor", &MIRROR);
    assert_true(result.opposite_turns > 0.7 * result.turns);
}

TEST(the_flagship_beats_all_three) {
    const Result rammed = duel("outlast,meteor", &RAMMER);
    assert_true(rammed.share > 70);
    assert_int_equal(rammed.wall_hits, 0);
    assert_true(duel("outlast,meteor", &MIRROR).share > 70);
    assert_true(duel("outlast,meteor", &SHIELDER).share > 70);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rammer_rams),
        cmocka_unit_test(the_shielder_stops_most_bullets),
        cmocka_unit_test(the_mirror_keeps_opposite),
        cmocka_unit_test(the_flagship_beats_all_three),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
