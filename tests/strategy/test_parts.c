// Each published rule, one part at a time.
#include "scene.h"
#include "strategy/published/published.h"
#include "strategy/published/recipe/part.h"
#include "strategy/world/observe.h"
#include "tests/testing.h"

#include <string.h>

extern const OlPart ol_target_nearest, ol_target_found, ol_power_bands, ol_power_ramp,
    ol_gun_circular, ol_radar_sweep, ol_radar_track, ol_movement_antigravity,
    ol_movement_oscillator;

enum { A = 20, B = 30 };

// One part under test, with the settings that a brain gives it and then the test's own.
static struct {
    const OlPart *part;
    _Alignas(max_align_t) char state[32768];
    OlWorld world;
    OlCommand command;
    OlRandom random;
    OlTurn turn;
    double power; // what the power rule is taken to have said
} bench;

static void mount(const OlPart *part, const OlBrainType *brain, const OlSetting *extra, int count) {
    OlSetting settings[OL_MAX_PARAMS];
    int used = 0;
    for (int i = 0; i < brain->defaults.count + count; i++) {
        settings[used++] = i < brain->defaults.count ? brain->defaults.items[i] : *extra++;
    }
    assert_true(part->state_size <= sizeof bench.state);
    memset(&bench, 0, sizeof bench);
    bench.part = part;
    ol_params_load(part->params, (OlSettings){settings, used}, bench.state);
    const OlGame game = scene_game(false);
    ol_world_init(&bench.world, &game);
}

// Plays one turn in which the bot with id `target` (or OL_NOBODY) has been chosen already.
static OlPlan play(OlObservation tick, int target, double fired) {
    ol_world_observe(&bench.world, &tick);
    if (bench.part->observe) {
        bench.part->observe(bench.state, &bench.world);
    }
    const OlPlan plan = {.target = target == OL_NOBODY
                                       ? NULL
                                       : &bench.world.contacts[ol_world_slot(&bench.world, target)],
                         .next = tick.self.body,
                         .power = bench.power};
    bench.turn = (OlTurn){&bench.world, plan, bench.turn.plan, &bench.command, &bench.random};
    ol_command_clear(&bench.command);
    bench.command.fire_power = fired;
    bench.part->decide(bench.state, &bench.turn);
    return bench.turn.plan;
}

static OlObservation next_tick(int enemy_count) {
    return scene_tick(bench.world.turn + 1, enemy_count);
}

static int pick(double distance_a, double distance_b, double energy_b) {
    OlScan b = scene_bot(B, 0, distance_b);
    b.energy = energy_b;
    return play(WITH_SCANS(next_tick(2), scene_bot(A, distance_a, 0), b), OL_NOBODY, 0).target->id;
}

TEST(the_target_changes_only_for_one_a_fifth_closer_and_never_within_70) {
    mount(&ol_target_nearest, &OL_GRUWELTJE, NULL, 0);
    assert_int_equal(pick(300, 310, 100), A);
    assert_int_equal(pick(300, 245, 100), A);
    assert_int_equal(pick(300, 235, 100), B);
    assert_int_equal(pick(40, 69, 100), B);
    assert_int_equal(pick(40, 71, 100), A);
    const OlEvent death = {.type = OL_EVENT_BOT_DEATH, .victim = A};
    assert_int_equal(play(with_event(next_tick(1), &death), OL_NOBODY, 0).target->id, B);
}

TEST(only_gruwel_prefers_the_weak) {
    mount(&ol_target_nearest, &OL_GRUWELTJE, NULL, 0);
    assert_int_equal(pick(300, 370, 19), A);
    mount(&ol_target_nearest, &OL_GRUWEL, NULL, 0);
    assert_int_equal(pick(300, 370, 19), B);
    mount(&ol_target_nearest, &OL_GRUWEL, NULL, 0);
    assert_int_equal(pick(300, 380, 19), A);
}

TEST(meteor_keeps_a_target_for_three_scans_and_drops_it_after_two_misses) {
    mount(&ol_target_found, &OL_METEOR, NULL, 0);
    assert_int_equal(pick(300, 400, 100), A);
    assert_int_equal(pick(300, 100, 100), A);
    assert_int_equal(pick(300, 100, 100), A);
    assert_int_equal(pick(300, 100, 100), B);
    assert_non_null(play(next_tick(2), OL_NOBODY, 0).target);
    assert_null(play(next_tick(2), OL_NOBODY, 0).target);
}

static double power_at(double distance, double their_energy, double our_energy) {
    OlObservation tick = next_tick(1);
    tick.self.body.position.x = 20;
    tick.self.energy = our_energy;
    return play(WITH_SCANS(tick, {A, {.position = {20 + distance, 500}}, their_energy}), A, 0)
        .power;
}

TEST(gruwels_power_goes_by_bands_and_wastes_nothing) {
    mount(&ol_power_bands, &OL_GRUWEL, NULL, 0);
    assert_near(power_at(249, 100, 100), 3.0, 0);
    assert_near(power_at(699, 100, 100), 1.9, 0);
    assert_near(power_at(849, 100, 100), 0.5, 0);
    assert_near(power_at(851, 100, 100), 0.1, 0);
    assert_near(power_at(100, 2, 100), 0.5, 0.001);
    assert_near(power_at(100, 100, 5), 1, 1e-12);
    assert_near(power_at(100, 100, 0.1), 0, 0);
}

TEST(meteors_power_falls_with_distance) {
    mount(&ol_power_ramp, &OL_METEOR, NULL, 0);
    const double expected[][2] = {{99, 3},     {100, 2.9}, {200, 2.45}, {300, 1.9},
                                  {400, 1.45}, {500, 0.9}, {850, 0.7}};
    for (int i = 0; i < COUNT(expected); i++) {
        assert_near(power_at(expected[i][0], 100, 100), expected[i][1], 1e-12);
    }
}

// At a bot due east that drives on toward the east wall.
static double shot_at_runner(const OlBrainType *brain, double from_wall) {
    mount(&ol_gun_circular, brain, NULL, 0);
    bench.power = 3;
    play(WITH_SCANS(next_tick(1), {A, {{982 - from_wall, 500}, 0, 8}, 100}), A, 0);
    return bench.command.fire_power;
}

TEST(the_gun_meets_a_bot_at_the_wall_with_a_lighter_bullet) {
    const int moves = 30;
    const double speed = ol_bullet_speed(shot_at_runner(&OL_GRUWEL, 8 * moves));
    assert_true(speed * moves < 482 && speed * (moves + 1) > 482 - OL_BOT_RADIUS);
    assert_near(shot_at_runner(&OL_GRUWEL, 80), 0, 0);
    assert_near(shot_at_runner(&OL_GRUWELTJE, 80), OL_MIN_POWER, 0);
}

// Returns how many turns the opening sweep took.
static int open_round(const OlBrainType *brain) {
    mount(&ol_radar_sweep, brain, NULL, 0);
    while (
        !play(WITH_SCANS(next_tick(3), scene_bot(A, 300, 0), scene_bot(B, 0, 300)), A, 0).locked) {
    }
    return bench.world.turn - 1;
}

TEST(a_sweep_follows_each_shot_and_only_gruwel_finishes_it) {
    assert_int_equal(open_round(&OL_GRUWELTJE), 16);
    assert_false(play(next_tick(3), A, 1).locked);
    assert_true(play(next_tick(3), B, 0).locked);

    assert_int_equal(open_round(&OL_GRUWEL), 8);
    assert_false(play(next_tick(3), A, 1).locked);
    for (int turn = 1; turn < 20; turn++) {
        assert_false(play(next_tick(3), B, 0).locked);
    }
    assert_true(play(next_tick(3), B, 0).locked);
}

TEST(meteor_tracks_in_scans_of_22_5_degrees) {
    mount(&ol_radar_track, &OL_METEOR, NULL, 0);
    double radar = 0.1;
    for (int scan = 0; scan < 4; scan++) {
        OlObservation tick = next_tick(1);
        tick.self.radar_heading = radar;
        play(WITH_SCANS(tick, scene_bot(A, 300, 0)), A, 0);
        radar += bench.command.radar_turn;
        assert_near(radar, (scan % 2 ? 11.25 : -11.25) * OL_DEGREE, 1e-12);
    }
}

// The command's speed, heading east, with an enemy 200 to the east and another 300 to the west.
static double pushed(const char *key, const char *value, double east_energy) {
    const OlSetting bare[] = {{"antigravity.corner", "0"},       {"antigravity.noise", "0"},
                              {"antigravity.spot", "0"},         {"antigravity.close_boost", "1"},
                              {"antigravity.far_range", "1500"}, {"antigravity.by_energy", "off"},
                              {"antigravity.enemy", "50000"},    {key, value}};
    mount(&ol_movement_antigravity, &OL_ANTIGRAVITY, bare, COUNT(bare));
    OlScan east = scene_bot(A, 200, 0);
    east.energy = east_energy;
    play(WITH_SCANS(next_tick(2), east, scene_bot(B, -300, 0)), A, 0);
    return bench.command.target_speed;
}

TEST(antigravity_backs_away_from_the_stronger_push_and_holds_without_one) {
    assert_near(pushed("antigravity.by_energy", "off", 20), -OL_MAX_SPEED, 1e-9);
    assert_near(pushed("antigravity.by_energy", "on", 20), OL_MAX_SPEED, 1e-9);
    assert_near(pushed("antigravity.far_range", "150", 100), 0, 0);
    assert_true(pushed("antigravity.corner", "5", 100) > 0);
}

TEST(only_gruwel_backs_off_from_a_bot) {
    const OlBrainType *const brains[] = {&OL_GRUWELTJE, &OL_GRUWEL};
    for (int backs_off = 0; backs_off < 2; backs_off++) {
        mount(&ol_movement_oscillator, brains[backs_off], NULL, 0);
        play(next_tick(1), OL_NOBODY, 0);
        const double before = bench.command.target_speed;
        const OlEvent bump = {.type = OL_EVENT_BOT_HIT_BOT, .bot = ME, .victim = A};
        play(with_event(WITH_SCANS(next_tick(1), scene_bot(A, copysign(37, before), 0)), &bump),
             OL_NOBODY, 0);
        assert_near(bench.command.target_speed, backs_off ? -before : before, 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_target_changes_only_for_one_a_fifth_closer_and_never_within_70),
        cmocka_unit_test(only_gruwel_prefers_the_weak),
        cmocka_unit_test(meteor_keeps_a_target_for_three_scans_and_drops_it_after_two_misses),
        cmocka_unit_test(gruwels_power_goes_by_bands_and_wastes_nothing),
        cmocka_unit_test(meteors_power_falls_with_distance),
        cmocka_unit_test(the_gun_meets_a_bot_at_the_wall_with_a_lighter_bullet),
        cmocka_unit_test(a_sweep_follows_each_shot_and_only_gruwel_finishes_it),
        cmocka_unit_test(meteor_tracks_in_scans_of_22_5_degrees),
        cmocka_unit_test(antigravity_backs_away_from_the_stronger_push_and_holds_without_one),
        cmocka_unit_test(only_gruwel_backs_off_from_a_bot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
