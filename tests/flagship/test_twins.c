// A floor under the twins. A few rounds' points are too noisy to show a broken part, so it also
// holds what their dodging rests on.
#include "games.h"
#include "strategy/flagship/outlast.h"
#include "strategy/flagship/parts.h"
#include "tests/testing.h"

#include <stdio.h>

// Of the enemy waves that one twin found while all four bots lived.
static struct {
    int count;
    int timed;       // to the very turn
    double at_enemy; // the chances, added up, that one was meant for the other enemy
} waves;

static void observe(void *state, const OlObservation *observation) {
    OL_OUTLAST.observe(state, observation);
    const OlParts *parts = ((const OlOutlast *)state)->parts;
    for (int i = 0; i < OL_MAX_ENEMY_WAVES && parts->tracks->present_count == 4; i++) {
        const OlEnemyWave *wave = &parts->waves.items[i];
        if (wave->live && !wave->known && wave->found_turn == observation->turn) {
            waves.count++;
            waves.timed += wave->doubt == 0;
            for (int aim = 0; aim < wave->aim_count; aim++) {
                const bool is_enemy = ol_is_enemy(parts->tracks, wave->aims[aim].question.target);
                waves.at_enemy += is_enemy ? wave->aim_chances[aim] : 0;
            }
        }
    }
}

static bool clears_the_floor(const char *twins, int rounds) {
    char brains[64];
    snprintf(brains, sizeof brains, "minrisk,%s", twins);
    OlBrainType watched = OL_OUTLAST;
    watched.observe = observe;
    waves.count = waves.timed = 0;
    waves.at_enemy = 0;
    const Result theirs = play((Game){"twinduel", brains, .rounds = rounds, .opponent = &watched});
    print_message("%d of %d waves timed, %.1f at an enemy\n", waves.timed, waves.count,
                  waves.at_enemy);
    return theirs.share < 30 && waves.timed > 0.85 * waves.count &&
           waves.at_enemy < 0.05 * waves.count;
}

TEST(the_twins_clear_it) { assert_true(clears_the_floor("outlast", 6)); }
TEST(twins_that_share_nothing_do_not) {
    assert_false(clears_the_floor("outlast:team.share=off", 2));
}
TEST(twins_that_know_no_sides_do_not) {
    assert_false(clears_the_floor("outlast:team.sides=off", 2));
}

static struct {
    int count;
    double shade; // added up, where each passed a twin
} passed;

static void observe_shade(void *state, const OlObservation *observation) {
    OL_OUTLAST.observe(state, observation);
    const OlOutlast *outlast = state;
    const OlVec here = outlast->world.self.body.position;
    for (int i = 0; i < OL_MAX_ENEMY_WAVES && outlast->world.tracked_teammates > 0; i++) {
        const OlEnemyWave *wave = &outlast->parts->waves.items[i];
        const double ahead = ol_distance(wave->circle.origin, here) -
                             ol_wave_radius(wave->circle, observation->turn);
        if (ol_wave_threatens(wave) && !wave->known && ahead >= 0 && ahead < wave->circle.speed) {
            const int sector = (int)ol_wave_sector(wave, ol_bearing(wave->circle.origin, here));
            passed.count++;
            passed.shade += ol_min(wave->shaded[sector % OL_SECTORS], 1);
        }
    }
}

static double mean_shade(const char *brains) {
    OlBrainType watched = OL_OUTLAST;
    watched.observe = observe_shade;
    passed.count = 0;
    passed.shade = 0;
    play((Game){"twinduel", brains, .rounds = 3, .opponent = &watched});
    print_message("a shade of %.2f on %d waves\n", passed.shade / passed.count, passed.count);
    return passed.shade / passed.count;
}

// Light bullets are seldom worth a covering shot, so the enemy fires heavy ones.
TEST(covering_fire_puts_a_twin_in_the_shade) {
    assert_true(mean_shade("outlast:fire.thrift=off,outlast") >
                1.3 * mean_shade("outlast:fire.thrift=off,outlast:team.cover_worth=0"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_twins_clear_it),
        cmocka_unit_test(twins_that_share_nothing_do_not),
        cmocka_unit_test(twins_that_know_no_sides_do_not),
        cmocka_unit_test(covering_fire_puts_a_twin_in_the_shade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
