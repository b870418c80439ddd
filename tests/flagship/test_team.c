// Sides, news and the shared watch, on scenes made by hand.
#include "brain.h"
#include "strategy/flagship/team/cover.h"
#include "strategy/flagship/team/watch.h"
#include "strategy/world/sides.h"
#include "strategy/world/team.h"
#include "tests/testing.h"

#include <stdio.h>

enum { EAST = 2, WEST = 3, MATE_INDEX = 1, EAST_INDEX, WEST_INDEX };

static OlOutlast *outlast;
static OlScan bots[2];
static OlCommand command;
static int turn;
static const char *waypoints; // of the teammate's plan; with NULL it sends none

// We stand at (500, 500) and our teammate at (200, 500), with an enemy to the north of each. `news`
// is what follows the tag and the round; with NULL the teammate sends nothing at all.
static void see(const char *news) {
    OlTeamMessage messages[3] = {{.peer = MATE}, {.peer = MATE}, {.peer = MATE}};
    snprintf(messages[0].text, OL_MESSAGE_BYTES,
             "outlast1 1 %d -1 %d 200000000 500000000 0 0 100000000", turn, MATE);
    snprintf(messages[1].text, OL_MESSAGE_BYTES, "outlast2 1 %s", news ? news : "");
    snprintf(messages[2].text, OL_MESSAGE_BYTES, "outlast3 1 %d %s", turn,
             waypoints ? waypoints : "");
    OlObservation tick = with_scans(scene_tick(++turn, 2), bots, 2);
    tick.messages = messages;
    tick.message_count = news ? 2 + (waypoints != NULL) : 0;
    OL_OUTLAST.observe(outlast, &tick);
}

static void see_for(int turns, const char *news) {
    for (int i = 0; i < turns; i++) {
        see(news);
    }
}

static void hear(OlNewsKind kind, int when, int owner, int victim, OlVec at, double heading) {
    char news[128];
    snprintf(news, sizeof news, "%d %d %d %d %lld %lld %lld 2000000", kind, when, owner, victim,
             ol_millionths(at.x), ol_millionths(at.y), ol_millionths(heading));
    see(news);
}

static void hear_of_shot(double heading) {
    hear(OL_NEWS_FIRED, turn, MATE, OL_NOBODY, (OlVec){200, 500}, heading);
}

static int set_scene(void **state __attribute__((unused))) {
    OlGame game = scene_game(true);
    game.turn_timeout_us = 30000;
    outlast = OL_OUTLAST.create(&game, (OlSettings){0}, 1);
    bots[0] = scene_bot(EAST, 0, 300);
    bots[1] = scene_bot(WEST, -300, 300);
    turn = 0;
    waypoints = NULL;
    see_for(40, "");
    return 0;
}

static int clear_scene(void **state __attribute__((unused))) {
    OL_OUTLAST.destroy(outlast);
    return 0;
}

// The bot's only wave, or NULL.
static OlEnemyWave *wave_of(int shooter) {
    OlEnemyWave *found = NULL;
    OlEnemyWave *waves = outlast->parts->waves.items;
    for (OlEnemyWave *wave = waves; wave < waves + OL_MAX_ENEMY_WAVES; wave++) {
        if (wave->live && wave->shooter == shooter) {
            assert_null(found);
            found = wave;
        }
    }
    return found;
}

TEST(an_enemy_does_not_aim_at_its_partner) {
    bots[0].energy -= 2;
    see("");
    const OlEnemyWave *wave = wave_of(EAST_INDEX);
    assert_int_equal(wave->aim_count, 2);
    assert_int_equal(wave->aims[1].question.target, MATE_INDEX);
}

TEST(enemies_that_keep_hitting_each_other_are_rivals) {
    assert_false(ol_are_rivals(outlast->parts->tracks, EAST_INDEX, WEST_INDEX));
    for (int hit = 0; hit < 8; hit++) {
        bots[0].energy -= 2;
        see_for(21, "");
        bots[0].energy += ol_bullet_refund(2);
        bots[1].energy -= ol_bullet_damage(2);
        see_for(20, "");
    }
    assert_true(ol_are_rivals(outlast->parts->tracks, EAST_INDEX, WEST_INDEX));
    assert_false(ol_are_rivals(outlast->parts->tracks, OL_US, MATE_INDEX));
}

TEST(a_teammates_bullet_is_a_danger_on_its_line_alone_even_if_told_twice) {
    hear_of_shot(0);
    hear(OL_NEWS_FIRED, turn - 1, MATE, OL_NOBODY, (OlVec){200, 500}, 0);
    const OlEnemyWave *wave = wave_of(MATE_INDEX);
    const int sector = (int)ol_wave_sector(wave, 0);
    assert_true(ol_wave_threatens(wave));
    assert_near(wave->below[sector + 1] - wave->below[sector], 1, 1e-6);
}

// Its loss of 2 with the hit is a shot of its own, which would be lost in an unexplained change.
TEST(a_teammates_hit_hides_no_shot) {
    hear_of_shot(OL_PI / 2);
    see_for(20, "");
    bots[1].energy -= ol_bullet_damage(2) + 2;
    see_for(2, "");
    assert_non_null(wave_of(WEST_INDEX));
    assert_near(wave_of(WEST_INDEX)->power, 2, 1e-9);
    assert_false(ol_wave_threatens(wave_of(MATE_INDEX)));
}

static double shade_of(const OlEnemyWave *wave) {
    double sum = 0;
    for (int sector = 0; sector < OL_SECTORS; sector++) {
        sum += wave->shaded[sector];
    }
    return sum;
}

TEST(a_teammates_bullet_casts_a_shadow_until_it_ends) {
    bots[0].energy -= 2;
    see("");
    hear_of_shot(0.5);
    assert_true(shade_of(wave_of(EAST_INDEX)) > 1);
    hear(OL_NEWS_SHOT_DOWN, turn, MATE, OL_NOBODY, ol_project((OlVec){200, 500}, 0.5, 14), 0.5);
    assert_near(shade_of(wave_of(EAST_INDEX)), 0, 1e-3);
}

TEST(a_wave_that_hit_a_teammate_is_over_and_its_refund_is_no_riddle) {
    bots[1].energy -= 2;
    see_for(20, "");
    hear(OL_NEWS_HIT_BOT, turn, WEST, MATE, (OlVec){200, 518}, -OL_PI / 2);
    assert_true(wave_of(WEST_INDEX)->struck);
    bots[1].energy += ol_bullet_refund(2);
    see("");
    assert_true(wave_of(WEST_INDEX)->refunded);
}

TEST(a_partner_watches_the_enemy_near_it_for_as_long_as_it_reports) {
    int watched[OL_INDEXES];
    assert_int_equal(ol_list_watched(outlast->parts->tracks, watched), 1);
    assert_int_equal(watched[0], EAST_INDEX);
    see_for(5, NULL);
    assert_int_equal(ol_list_watched(outlast->parts->tracks, watched), 3);
}

TEST(only_a_partner_is_trusted_to_dodge) {
    const OlVec here = {500, 500}, beside_it = {280, 500};
    assert_false(ol_shot_endangers_teammate(&outlast->world, here, OL_PI, 2));
    assert_true(ol_shot_endangers_teammate(&outlast->world, beside_it, OL_PI, 2));
    see_for(5, NULL);
    assert_true(ol_shot_endangers_teammate(&outlast->world, here, OL_PI, 2));
}

TEST(a_shot_is_told_as_it_leaves) {
    OlNews news = {0};
    ol_command_clear(&command);
    command.fire_power = 1.5;
    ol_news_send(&news, &outlast->world, &command);
    assert_string_equal(command.messages[0].text,
                        "outlast2 1 0 40 1 -1 500000000 500000000 0 1500000");
}

static OlVec planned(int when) {
    return ol_planned_position(&outlast->parts->plans, outlast->parts->tracks, MATE_INDEX, when);
}

TEST(a_plan_is_told_as_waypoints) {
    const OlPlannedPath plan = {40, 2, {{500, 500}, {500, 510.5}}};
    ol_command_clear(&command);
    ol_plan_send(&plan, &outlast->world, &command);
    assert_string_equal(command.messages[0].text,
                        "outlast3 1 40 500000000 500000000 500000000 510500000");
}

TEST(a_teammate_is_expected_on_its_plan_until_that_is_stale) {
    waypoints = "200000000 500000000 220000000 500000000 9999999999999 500000000 7";
    see("");
    assert_near(planned(turn).x, 205, 1e-9);
    assert_near(planned(turn + 99).x, outlast->world.rules.width, 1e-9);
    waypoints = NULL;
    see_for(9, "");
    assert_near(planned(turn + 99).x, 200, 1e-9);
}

static OlCover cover(double swing) {
    return ol_best_cover(&outlast->parts->waves, &outlast->parts->plans,
                         (OlCoverGun){{500, 500}, turn + 1, OL_PI, swing});
}

// The teammate stands 300 to the south of the shooter, and we are 300 to its east.
TEST(covering_fire_crosses_a_bullet_that_flies_at_the_teammates_plan) {
    bots[1].energy -= 3;
    see("");
    assert_true(cover(1).damage == 0);
    waypoints = "200000000 500000000";
    see("");
    assert_true(cover(0.01).damage == 0);

    const OlCover shot = cover(1);
    assert_true(shot.damage > 0 && shot.power < 0.5);
    const double turns = 300 / -cos(shot.angle) / ol_bullet_speed(shot.power);
    const double from_shooter = 300 + 300 * tan(shot.angle);
    const OlWave wave = wave_of(WEST_INDEX)->circle;
    assert_true(from_shooter < 300 - OL_BOT_RADIUS);
    assert_near(wave.turn + from_shooter / wave.speed, turn + 1 + turns, 1);
}

TEST(nonsense_from_a_teammate_is_passed_over) {
    hear(OL_NEWS_FIRED, turn + 9, MATE, OL_NOBODY, (OlVec){200, 500}, 0);
    hear(OL_NEWS_FIRED, turn, EAST, OL_NOBODY, (OlVec){200, 500}, 0);
    hear(OL_NEWS_HIT_BOT, turn, 99, 98, (OlVec){-1e9, 1e9}, 1e9);
    see("0 1 7");
    assert_null(wave_of(MATE_INDEX));
    assert_null(wave_of(EAST_INDEX));
}

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, set_scene, clear_scene)

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(an_enemy_does_not_aim_at_its_partner),
        SCENE_TEST(enemies_that_keep_hitting_each_other_are_rivals),
        SCENE_TEST(a_teammates_bullet_is_a_danger_on_its_line_alone_even_if_told_twice),
        SCENE_TEST(a_teammates_hit_hides_no_shot),
        SCENE_TEST(a_teammates_bullet_casts_a_shadow_until_it_ends),
        SCENE_TEST(a_wave_that_hit_a_teammate_is_over_and_its_refund_is_no_riddle),
        SCENE_TEST(a_partner_watches_the_enemy_near_it_for_as_long_as_it_reports),
        SCENE_TEST(only_a_partner_is_trusted_to_dodge),
        SCENE_TEST(a_shot_is_told_as_it_leaves),
        SCENE_TEST(a_plan_is_told_as_waypoints),
        SCENE_TEST(a_teammate_is_expected_on_its_plan_until_that_is_stale),
        SCENE_TEST(covering_fire_crosses_a_bullet_that_flies_at_the_teammates_plan),
        SCENE_TEST(nonsense_from_a_teammate_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
