// The melee radar's plan, among bots that stand still.
#include "strategy/core/senses.h"
#include "strategy/flagship/radar/radar.h"
#include "strategy/world/observe.h"
#include "tests/strategy/scene.h"
#include "tests/testing.h"

#include <stdlib.h>

#define SHOT_POWER 1.5 // which takes SHOT_TURNS to cool
enum { TURNS = 500, SETTLED = 20, SHOT_TURNS = 13 };

typedef struct Ages {
    double mean;      // over all bots and turns
    int oldest;       // of any
    double at_aiming; // the mean of the first bot's, on the turn before the gun is cool
    double gun_error; // the most by which the gun is off its aim as it fires
} Ages;

// The bots stand 300 away, at these bearings in degrees. `hidden` more are out of range, on a wide
// arena. The gun aims due east.
static Ages watch_some(const double *bearings, int count, int hidden, int target, bool fires) {
    static OlWorld world;
    OlGame game = scene_game(false);
    game.rules.width *= hidden ? 5 : 1;
    ol_world_init(&world, &game);
    OlTracks *tracks = ol_tracks_create(&world, count + 1);
    OlRadar radar = {0};
    Ages ages = {0};
    double heading = 0, swept = 0, gun = 0;
    for (int turn = 1; turn <= TURNS; turn++) {
        OlScan scans[8];
        OlObservation tick = with_scans(scene_tick(turn, count + hidden), scans, 0);
        const OlVec from = ol_direction(heading), to = ol_direction(heading + swept);
        for (int i = 0; i < count; i++) {
            const OlVec offset = ol_scale(ol_direction(bearings[i] * OL_DEGREE), 300);
            if (turn == 1 || ol_sweep_sees(swept > 0 ? from : to, swept > 0 ? to : from, offset)) {
                scans[tick.scan_count++] = scene_bot(10 + i, offset.x, offset.y);
            }
        }
        heading = tick.self.radar_heading = ol_wrap(heading + swept);
        const int cooling = fires ? SHOT_TURNS - 1 - turn % SHOT_TURNS : 0;
        tick.self.gun_heading = gun;
        tick.self.gun_heat = ol_max(0.1 * cooling - 0.01, 0);
        ol_world_observe(&world, &tick);
        ol_tracks_update(tracks);
        OlCommand command = {.gun_turn = ol_clamp(-gun, -OL_MAX_GUN_TURN, OL_MAX_GUN_TURN),
                             .fire_power = fires && cooling == 0 ? SHOT_POWER : 0};
        ol_turn_radar(&radar, tracks, tick.self.body, target, 0, &command);
        assert_true(fabs(command.gun_turn) <= OL_MAX_GUN_TURN);
        assert_true(fabs(command.radar_turn) <= OL_MAX_RADAR_TURN);
        ages.gun_error = ol_max(ages.gun_error, cooling == 0 ? fabs(gun) : 0);
        gun = ol_wrap(gun + command.gun_turn);
        swept = command.gun_turn + command.radar_turn;
        for (int i = 0; i < count && turn > SETTLED; i++) {
            const int age = ol_age(&world, &world.contacts[i]);
            ages.mean += (double)age / count / (TURNS - SETTLED);
            ages.oldest = age > ages.oldest ? age : ages.oldest;
            ages.at_aiming +=
                i == 0 && cooling == 1 ? (double)age * SHOT_TURNS / (TURNS - SETTLED) : 0;
        }
    }
    free(tracks);
    print_message("mean %.2f, oldest %d, at aiming %.2f\n", ages.mean, ages.oldest, ages.at_aiming);
    return ages;
}

static Ages watch(const double *bearings, int count, int target) {
    return watch_some(bearings, count, 0, target, true);
}

TEST(it_sweeps_to_and_fro_over_bots_on_one_side) {
    const Ages ages = watch((double[]){10, 40, 60, 80}, 4, OL_NOBODY);
    assert_true(ages.mean < 1); // going round gives 3.5
    assert_in_range(ages.oldest, 0, 3);
}

static const double ALL_ROUND[] = {20, 65, 110, 160, 200, 250, 290, 340};

TEST(it_neglects_nobody_when_they_stand_all_round) {
    const Ages ages = watch(ALL_ROUND, 8, OL_NOBODY);
    assert_true(ages.mean < 3.6);
    assert_in_range(ages.oldest, 0, 8);
}

TEST(a_hot_gun_helps_and_is_back_on_its_aim_to_fire) {
    const double half_round[] = {10, 45, 80, 115, 150, 185};
    const Ages firing = watch(half_round, 6, OL_NOBODY);
    const Ages holding_fire = watch_some(half_round, 6, 0, OL_NOBODY, false);
    assert_true(firing.mean < 0.85 * holding_fire.mean);
    assert_near(firing.gun_error, 0, 1e-9);
    assert_near(holding_fire.gun_error, 0, 1e-9);
    assert_near(watch(ALL_ROUND, 8, 1).gun_error, 0, 1e-9);
}

TEST(it_sees_the_target_shortly_before_the_last_aim) {
    const double bearings[] = {20, 70, 110, 160};
    assert_true(watch(bearings, 4, 1).at_aiming < watch(bearings, 4, OL_NOBODY).at_aiming - 1);
}

TEST(it_locks_on_the_last_enemy) { assert_int_equal(watch(ALL_ROUND, 1, 1).oldest, 0); }

TEST(on_a_wide_arena_it_locks_on_a_lone_enemy_and_looks_round_now_and_then) {
    const Ages ages = watch_some(ALL_ROUND, 1, 5, 1, true);
    assert_true(ages.mean < 1);
    assert_in_range(ages.oldest, 6, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sweeps_to_and_fro_over_bots_on_one_side),
        cmocka_unit_test(it_neglects_nobody_when_they_stand_all_round),
        cmocka_unit_test(a_hot_gun_helps_and_is_back_on_its_aim_to_fire),
        cmocka_unit_test(it_sees_the_target_shortly_before_the_last_aim),
        cmocka_unit_test(it_locks_on_the_last_enemy),
        cmocka_unit_test(on_a_wide_arena_it_locks_on_a_lone_enemy_and_looks_round_now_and_then),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
