// Bullet shielding. tests/classic/test_classic_shield.c tries it in classic Robocode itself.
#include "games.h"
#include "opponents.h"
#include "strategy/flagship/shield/interception.h"
#include "tests/testing.h"

static OlVec place_on(OlWave wave, double angle, int turn) {
    return ol_project(wave.origin, angle, ol_wave_radius(wave, turn));
}

static bool straddles(OlVec from, OlVec to, OlVec a, OlVec b) {
    const OlVec way = ol_sub(to, from);
    return ol_cross(way, ol_sub(a, from)) * ol_cross(way, ol_sub(b, from)) < 0;
}

// Flies both bullets, and returns whether they cross before theirs hits a bot at our muzzle.
static bool collide(const OlRules *rules, OlWave theirs, double angle, OlWave ours, double aim) {
    for (int turn = ours.turn + (rules->hit_delay == 0); turn < 100; turn++) {
        const OlVec a = place_on(theirs, angle, turn), b = place_on(theirs, angle, turn + 1);
        const OlVec c = place_on(ours, aim, turn), d = place_on(ours, aim, turn + 1);
        if (ol_bullet_meets_bot(rules, a, b, ours.origin)) {
            return false;
        }
        if (straddles(a, b, c, d) && straddles(c, d, a, b)) {
            return true;
        }
    }
    return false;
}

TEST(an_interception_crosses_the_bullet_under_both_rule_books) {
    const OlRules books[] = {ol_tank_royale_rules(800, 600), ol_classic_rules(800, 600)};
    for (int i = 0; i < 2000; i++) {
        const OlRules *rules = &books[i % 2];
        const double angle = i * 0.37, distance = 30 + i * 0.41;
        const OlWave theirs = {{400, 300}, ol_bullet_speed(0.1 + 0.1 * (i % 29)), 10};
        const OlVec post = ol_project(theirs.origin, angle, distance);
        const OlWave ours = {ol_project(post, angle + OL_PI / 2, 0.1), ol_bullet_speed(0.1), 12};
        const OlInterception shot = ol_intercept_bullet(rules, theirs, angle, ours);
        assert_true(shot.overlap > 0 ? distance > 50 : distance < 130);
        assert_true(shot.overlap == 0 || collide(rules, theirs, angle, ours, shot.angle));
    }
}

// In a wide arena, since a round may start too near for a shield.
static Result duel(const char *brains, const OlBrainType *opponent) {
    return play((Game){"1v1", brains, 3, .opponent = opponent, .width = 1100, .height = 900});
}

// It takes a hit to show an offset, and another to show what that grows with.
static void assert_shielded(Result result) {
    assert_int_equal(result.deaths, 0);
    assert_true(result.shot_down > 0.8 * result.enemy_shots);
    assert_true(result.damage_taken <= 2 * ol_bullet_damage(2));
}

TEST(it_shoots_down_a_gun_that_aims_at_its_centre) {
    assert_shielded(duel("outlast,gruwel", NULL));
}

TEST(it_learns_an_offset_that_repeats) { assert_shielded(duel("outlast,meteor", &SKEWED)); }

TEST(it_shields_with_a_slow_gun_and_under_a_short_inactivity_limit) {
    assert_shielded(play((Game){"1v1", "outlast,gruwel", 1, .cooling_rate = 0.05}));
    assert_int_equal(play((Game){"1v1", "outlast,gruwel", 2, .inactivity_turns = 20}).deaths, 0);
}

TEST(it_soon_gives_up_on_a_gun_that_scatters) {
    enum { GAMES = 12 };
    int hits_taken = 0;
    for (int i = 0; i < GAMES; i++) {
        const Result result =
            play((Game){"1v1", "outlast,meteor", 3, &SCATTERER, 1100, 900, .rematch = i});
        assert_int_equal(result.deaths, 0);
        assert_true(result.shot_down < 0.3 * result.enemy_shots);
        hits_taken += result.hits_taken;
    }
    assert_true(hits_taken <= 5 * GAMES);
}

TEST(it_leaves_its_post_to_a_rammer) {
    const Result result = duel("outlast,meteor", &RAMMER);
    assert_int_equal(result.deaths, 0);
    assert_true(result.hits > 15);
}

TEST(for_points_it_scores_by_damage) {
    const Result result = duel("outlast:duel.goal=points,gruwel", NULL);
    assert_true(result.shot_down < 0.3 * result.enemy_shots);
    assert_true(result.hits > 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interception_crosses_the_bullet_under_both_rule_books),
        cmocka_unit_test(it_shoots_down_a_gun_that_aims_at_its_centre),
        cmocka_unit_test(it_learns_an_offset_that_repeats),
        cmocka_unit_test(it_shields_with_a_slow_gun_and_under_a_short_inactivity_limit),
        cmocka_unit_test(it_soon_gives_up_on_a_gun_that_scatters),
        cmocka_unit_test(it_leaves_its_post_to_a_rammer),
        cmocka_unit_test(for_points_it_scores_by_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
