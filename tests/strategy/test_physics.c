#include "tests/testing.h"

#include <outlast/physics.h>

static void assert_speeds(OlRules rules, double speed, double target, const double expected[4]) {
    for (int turn = 0; turn < 4; turn++) {
        speed = ol_next_speed(&rules, speed, target);
        assert_near(speed, expected[turn], 1e-12);
    }
}

TEST(tank_royale_stops_dead_and_reverses_by_halves) {
    const OlRules rules = ol_tank_royale_rules(800, 600);
    assert_speeds(rules, 5.5, 100, (double[]){6.5, 7.5, 8, 8});
    assert_speeds(rules, 8, 3, (double[]){6, 4, 3, 3});
    assert_speeds(rules, -8, 0, (double[]){0, 0, 0, 0});
    assert_speeds(rules, 8, -8, (double[]){3, 0.5, -0.75, -1.75});
}

TEST(classic_brakes_by_two) {
    const OlRules rules = ol_classic_rules(800, 600);
    assert_speeds(rules, -8, 0, (double[]){-6, -4, -2, 0});
    assert_speeds(rules, 5, -8, (double[]){3, 1, -0.5, -1.5});
}

TEST(the_games_move_and_turn_in_opposite_orders) {
    const OlBody body = {{100, 100}, 0, 3};
    const OlRules royale = ol_tank_royale_rules(800, 600), classic = ol_classic_rules(800, 600);
    const OlBody moved_first = ol_drive(&royale, body, 8, 1);
    assert_near(moved_first.position.x, 104, 1e-12);
    assert_near(moved_first.position.y, 100, 1e-12);
    assert_near(moved_first.heading, 7 * OL_DEGREE, 1e-12);
    const OlBody turned_first = ol_drive(&classic, body, 8, 1);
    assert_near(turned_first.heading, 7.75 * OL_DEGREE, 1e-12);
    assert_near(turned_first.position.y, 100 + 4 * sin(7.75 * OL_DEGREE), 1e-12);
}

TEST(a_wall_pushes_back_along_the_step) {
    const OlRules rules = ol_tank_royale_rules(800, 600);
    const OlVec stop = ol_stop_at_walls(&rules, (OlVec){20, 100}, (OlVec){16, 106});
    assert_near(stop.x, 18, 1e-12);
    assert_near(stop.y, 103, 1e-12);
    assert_near(ol_wall_damage(-8), 3, 0);
    assert_near(ol_wall_damage(1), 0, 0);
}

TEST(the_killing_power_just_kills) {
    for (int tenths = 5; tenths < 160; tenths++) {
        const double surplus = ol_bullet_damage(ol_killing_power(tenths / 10.0)) - tenths / 10.0;
        assert_true(surplus > 0 && surplus < 0.01);
    }
    assert_near(ol_killing_power(0), OL_MIN_POWER, 0);
    assert_near(ol_killing_power(100), OL_MAX_POWER, 0);
}

TEST(a_rounding_residue_costs_a_turn_of_cooling) {
    const OlRules rules = ol_tank_royale_rules(800, 600);
    assert_int_equal(ol_turns_to_cool(&rules, 0), 0);
    assert_int_equal(ol_turns_to_cool(&rules, 0.25), 3);
    assert_int_equal(ol_turns_to_cool(&rules, 1.0), 11);
}

TEST(a_square_bot_is_wider_across_its_corners) {
    const OlRules royale = ol_tank_royale_rules(800, 600), classic = ol_classic_rules(800, 600);
    const OlVec eye = {0, 0}, bot = {300, 300};
    assert_near(ol_half_width(&royale, eye, bot), asin(18 / hypot(300, 300)), 1e-12);
    assert_near(ol_half_width(&classic, eye, bot), atan(18.0 / 300), 1e-12);
    assert_false(ol_bullet_meets_bot(&royale, (OlVec){317, 317}, (OlVec){330, 330}, bot));
    assert_true(ol_bullet_meets_bot(&classic, (OlVec){317, 317}, (OlVec){330, 330}, bot));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tank_royale_stops_dead_and_reverses_by_halves),
        cmocka_unit_test(classic_brakes_by_two),
        cmocka_unit_test(the_games_move_and_turn_in_opposite_orders),
        cmocka_unit_test(a_wall_pushes_back_along_the_step),
        cmocka_unit_test(the_killing_power_just_kills),
        cmocka_unit_test(a_rounding_residue_costs_a_turn_of_cooling),
        cmocka_unit_test(a_square_bot_is_wider_across_its_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
