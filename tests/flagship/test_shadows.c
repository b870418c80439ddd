// Shadows against bullets that are flown step by step, and what the gun makes of them.
#include "strategy/flagship/gun/active_shadow.h"
#include "tests/testing.h"

#include <outlast/random.h>

static OlVec along(OlWave wave, OlVec direction, int turn) {
    return ol_add(wave.origin, ol_scale(direction, ol_wave_radius(wave, turn)));
}

// Whether our bullet's stretch ever crosses that of the wave's bullet `lag` turns later.
static bool collide(const OlRules *rules, OlWave wave, double angle, const OlOwnBullet *own,
                    int lag) {
    const OlVec theirs = ol_scale(ol_direction(angle), wave.speed);
    const OlVec ours = ol_scale(own->direction, own->circle.speed);
    for (int turn = own->circle.turn; ol_inside(rules, along(own->circle, own->direction, turn), 0);
         turn++) {
        const OlVec gap = ol_sub(along(wave, ol_direction(angle), turn + lag),
                                 along(own->circle, own->direction, turn));
        const double our_part = ol_cross(gap, theirs) / ol_cross(ours, theirs);
        const double their_part = ol_cross(gap, ours) / ol_cross(ours, theirs);
        if (our_part >= 0 && our_part <= 1 && their_part >= 0 && their_part <= 1) {
            return true;
        }
    }
    return false;
}

// The wave is looked at toward the west.
static void compare_with_flights(OlRules rules, OlVec muzzle, double heading, bool in_team) {
    OlRandom random = {1};
    int collisions = 0, disagreements = 0;
    for (int trial = 0; trial < 200; trial++) {
        const OlWave wave = {{600, 300}, ol_random_between(&random, 11, 19.7), 10};
        const OlOwnBullet own = {
            .circle = {muzzle, ol_random_between(&random, 11, 19.7), 12 + trial % 10},
            .direction = ol_direction(heading + ol_random_between(&random, -0.4, 0.4)),
            .in_team = in_team};
        OlShadow shadows[OL_MAX_SHADOWS];
        const int count = ol_find_shadows(&rules, wave, &own, shadows);
        for (int step = -300; step < 300; step++) {
            const double angle = OL_PI + 0.002 * step;
            double said = 0, real = collide(&rules, wave, angle, &own, 0);
            for (int i = 0; i < count; i++) {
                if (fabs(ol_wrap(angle - shadows[i].angle)) < shadows[i].half_width) {
                    said += shadows[i].chance;
                }
            }
            for (int lag = -1; lag <= 1 && rules.bullets_take_turns; lag += 2) {
                real += 0.5 * collide(&rules, wave, angle, &own, lag);
            }
            collisions += real > 0;
            disagreements += said != real;
        }
    }
    assert_true(collisions > 500);
    assert_true(disagreements < 0.02 * collisions);
}

TEST(shadows_are_where_bullets_collide_under_both_rule_books) {
    compare_with_flights(ol_tank_royale_rules(800, 600), (OlVec){100, 300}, 0, false);
    compare_with_flights(ol_classic_rules(800, 600), (OlVec){100, 300}, 0, false);
}

TEST(so_are_those_of_a_teammate_who_fires_across_the_wave_and_away_from_its_origin) {
    compare_with_flights(ol_tank_royale_rules(800, 600), (OlVec){500, 50}, 2.4, true);
    compare_with_flights(ol_classic_rules(800, 600), (OlVec){500, 50}, 2.4, true);
}

static const OlOwnBullet BULLET = {.circle = {{100, 300}, 19.7, 12}, .direction = {0.96, 0.28}};

static OlEnemyWave *even_wave(void) {
    static OlEnemyWave wave;
    wave = (OlEnemyWave){.circle = {{600, 300}, 14, 10}};
    for (int sector = 0; sector < OL_SECTORS; sector++) {
        wave.mass[sector] = 1.0F / OL_SECTORS;
        wave.open[sector] = 1;
    }
    ol_wave_sum_danger(&wave);
    return &wave;
}

TEST(a_bullet_that_has_ended_casts_no_later_shadow) {
    const OlRules rules = ol_tank_royale_rules(800, 600);
    OlEnemyWave *wave = even_wave();
    ol_wave_shade(wave, &rules, &BULLET);
    ol_wave_unshade(wave, &rules, &BULLET, 60);
    ol_wave_sum_danger(wave);
    assert_true(wave->below[OL_SECTORS] < 0.9995);
    ol_wave_unshade(wave, &rules, &BULLET, 15);
    ol_wave_sum_danger(wave);
    assert_near(wave->below[OL_SECTORS], 1, 1e-5);
}

// What BULLET spares us if the plan meets the wave this many sectors beside its shadow, and every
// other path goes through the shadow at `extra_cost`.
static double spared(float beside, float extra_cost) {
    const OlRules rules = ol_tank_royale_rules(800, 600);
    OlCrossings crossings = {1, {{.wave = even_wave(), .cost = 10}}, {0}};
    OlCrossing *crossing = crossings.items;
    OlShadow shadows[OL_MAX_SHADOWS];
    assert_true(ol_find_shadows(&rules, crossing->wave->circle, &BULLET, shadows) > 0);
    for (int path = 0; path < OL_PATHS; path++) {
        const float middle = ol_wave_sector(crossing->wave, shadows[0].angle) + (path ? 0 : beside);
        crossing->from[path] = middle - 8;
        crossing->to[path] = middle + 8;
        crossings.extra_cost[path] = path ? extra_cost : 0;
    }
    return ol_points_spared(&rules, &crossings, &BULLET);
}

TEST(a_shadow_spares_damage_only_where_we_would_go) {
    assert_true(spared(0, 100) > 0.005);
    assert_near(spared(38, 100), 0, 0);
}

TEST(a_shadow_on_another_path_counts_less_what_that_path_costs_more) {
    assert_near(spared(38, 0.002F), spared(0, 100) - 0.002, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_are_where_bullets_collide_under_both_rule_books),
        cmocka_unit_test(
            so_are_those_of_a_teammate_who_fires_across_the_wave_and_away_from_its_origin),
        cmocka_unit_test(a_bullet_that_has_ended_casts_no_later_shadow),
        cmocka_unit_test(a_shadow_spares_damage_only_where_we_would_go),
        cmocka_unit_test(a_shadow_on_another_path_counts_less_what_that_path_costs_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
