// What we know of each release of the server. The speeds are worked out from its source.
#include "protocol/release.h"
#include "tests/testing.h"

#include <outlast/physics.h>

TEST(versions_are_read_as_servers_write_them) {
    assert_int_equal(ol_release_number("0.19.2"), OL_RELEASE(0, 19, 2));
    assert_int_equal(ol_release_number("Robocode Tank Royale Server 0.24.2"), OL_RELEASE(0, 24, 2));
    assert_int_equal(ol_release_number("v1.4-SNAPSHOT (fork 7.0)"), OL_RELEASE(1, 4, 0));
    assert_false(ol_release_is_compatible(ol_release_number("99999999999999999999.0")));
    const char *const others[] = {"unspecified", "$version", "?", "", "v", "3fa9c", "2026-05-01"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        assert_int_equal(ol_release_number(others[i]), OL_UNKNOWN_RELEASE);
    }
}

TEST(each_release_has_its_own_speed_rule) {
    static const double MOVES[][2] = {{8, 0}, {8, -8}, {1, 0}, {1, -8}, {0, -8}, {-8, 8}, {5, 4}};
    static const struct {
        const char *version;
        double speeds[sizeof MOVES / sizeof *MOVES];
    } RELEASES[] = {
        {"0.19.2", {6, 6, 0, -1, -2, -6, 4}},        {"0.22.2", {6, 6, 0, -1, -2, -6, 4}},
        {"0.23.0", {3, 3, -0.5, -0.5, -1, -3, 4}},   {"0.23.1", {3, 3, 0, 0, -1, -3, 4}},
        {"0.24.3", {3, 3, 0, 0, -1, -3, 4}},         {"0.24.4", {0, 3, 0, -0.5, -1, -3, 4}},
        {"unspecified", {0, 3, 0, -0.5, -1, -3, 4}},
    };
    for (size_t i = 0; i < sizeof RELEASES / sizeof *RELEASES; i++) {
        OlRules rules = ol_tank_royale_rules(800, 600);
        ol_release_adjust_rules(ol_release_number(RELEASES[i].version), &rules);
        for (size_t move = 0; move < sizeof MOVES / sizeof *MOVES; move++) {
            assert_near(ol_next_speed(&rules, MOVES[move][0], MOVES[move][1]),
                        RELEASES[i].speeds[move], 0);
        }
    }
}

TEST(only_old_servers_get_a_late_ready_and_never_too_late) {
    assert_near(ol_release_ready_delay(OL_RELEASE(0, 30, 0), 1000000), 0.1, 1e-12);
    assert_near(ol_release_ready_delay(OL_RELEASE(0, 30, 1), 40000), 0.01, 1e-12);
    assert_near(ol_release_ready_delay(OL_RELEASE(0, 30, 2), 1000000), 0, 0);
}

TEST(an_old_count_of_all_bots_becomes_one_of_living_enemies) {
    const OlGame game = {.my_id = 1, .teammate_ids = {2}, .teammate_count = 1};
    static const struct {
        int round, count, death, enemies;
    } TICKS[] = {{1, 3, OL_NOBODY, 2}, {1, 3, 4, 1}, {1, 2, 2, 1},
                 {1, 1, OL_NOBODY, 1}, {1, 1, 1, 1}, {2, 3, OL_NOBODY, 2}};
    OlTeamDeaths deaths = {0};
    for (size_t i = 0; i < sizeof TICKS / sizeof *TICKS; i++) {
        const OlEvent death = {.type = OL_EVENT_BOT_DEATH, .victim = TICKS[i].death};
        OlObservation seen = {.round = TICKS[i].round,
                              .enemy_count = TICKS[i].count,
                              .events = &death,
                              .event_count = death.victim != OL_NOBODY};
        ol_correct_enemy_count(&seen, &game, &deaths);
        assert_int_equal(seen.enemy_count, TICKS[i].enemies);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versions_are_read_as_servers_write_them),
        cmocka_unit_test(each_release_has_its_own_speed_rule),
        cmocka_unit_test(only_old_servers_get_a_late_ready_and_never_too_late),
        cmocka_unit_test(an_old_count_of_all_bots_becomes_one_of_living_enemies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
