// Shot detection and the waves, on scenes made by hand.
#include "brain.h"
#include "tests/testing.h"

enum { EAST = 2, FAR_EAST = 3 };

static OlOutlast *outlast;
static OlScan bots[2];

static void see(int turn, const OlEvent *event) {
    const OlObservation tick = with_scans(scene_tick(turn, 2), bots, 2);
    const OlObservation told = event ? with_event(tick, event) : tick;
    OL_OUTLAST.observe(outlast, &told);
}

// We stand at (500, 500), with two bots in a line to our east, until their guns are cool.
static int set_scene(void **state __attribute__((unused))) {
    outlast = create_flagship();
    bots[0] = scene_bot(EAST, 200, 0);
    bots[1] = scene_bot(FAR_EAST, 470, 0);
    for (int turn = 1; turn <= 40; turn++) {
        see(turn, NULL);
    }
    return 0;
}

static int clear_scene(void **state __attribute__((unused))) {
    OL_OUTLAST.destroy(outlast);
    return 0;
}

// The bot's only wave, or NULL.
static OlEnemyWave *wave_of(int id) {
    OlEnemyWave *found = NULL;
    OlEnemyWave *waves = outlast->parts->waves.items;
    for (OlEnemyWave *wave = waves; wave < waves + OL_MAX_ENEMY_WAVES; wave++) {
        if (wave->live && ol_contact_of(outlast->parts->tracks, wave->shooter)->id == id) {
            assert_null(found);
            found = wave;
        }
    }
    return found;
}

static double danger_toward(OlEnemyWave *wave, double angle) {
    const int sector = (int)ol_wave_sector(wave, angle);
    return wave->below[sector + 1] - wave->below[sector - 1];
}

TEST(a_drop_in_energy_is_a_shot_from_the_turn_before) {
    bots[0].energy -= 1.9;
    see(41, NULL);
    assert_near(wave_of(EAST)->power, 1.9, 1e-9);
    assert_int_equal(wave_of(EAST)->circle.turn, 40);
    assert_int_equal(wave_of(EAST)->doubt, 0);
    assert_null(wave_of(FAR_EAST));
}

TEST(a_fast_gun_may_fire_twice_between_two_scans) {
    outlast->world.rules.cooling_rate = 0.7;
    bots[0].energy -= 2;
    see(41, NULL);
    bots[0].energy -= 4;
    see(48, NULL);
    int shots = 0;
    for (int i = 0; i < OL_MAX_ENEMY_WAVES; i++) {
        const OlEnemyWave *wave = &outlast->parts->waves.items[i];
        shots += wave->live && wave->power == 2;
    }
    assert_int_equal(shots, 3);
}

TEST(our_own_light_hit_is_no_shot_even_when_the_scan_shows_it_late) {
    const OlEvent hit = {OL_EVENT_BULLET_HIT_BOT, .victim = EAST,
                         .bullet = {.owner = ME, .power = 0.5}, .damage = 2, .energy = 98};
    see(41, &hit);
    bots[0].energy = 98;
    see(42, NULL);
    assert_null(wave_of(EAST));
}

TEST(a_crash_into_a_wall_is_no_shot) {
    bots[1].body = (OlBody){{976, 500}, 0, 8};
    see(41, NULL);
    bots[1].body = (OlBody){{982, 500}, 0, 0};
    bots[1].energy -= 3;
    see(42, NULL);
    assert_null(wave_of(FAR_EAST));
}

// The damage is that of a speed between two whole steps, and the same as its usual shot.
TEST(nor_is_it_in_a_duel_when_it_looks_like_one) {
    OlScan *enemy = &bots[1];
    for (int turn = 41; turn < 70; turn++) {
        enemy->body = turn < 69 ? (OlBody){{976, 500}, 0, 7.1} : (OlBody){{982, 500}, 0, 0};
        enemy->energy -= turn == 42 || turn == 69 ? 2.8 : 0;
        const OlObservation tick = with_scans(scene_tick(turn, 1), enemy, 1);
        OL_OUTLAST.observe(outlast, &tick);
    }
    assert_int_equal(wave_of(FAR_EAST)->circle.turn, 41);
}

TEST(a_shot_is_found_under_a_third_partys_hit) {
    bots[1].energy -= 2;
    see(41, NULL);
    see(55, NULL);
    bots[0].energy -= ol_bullet_damage(2) + 1.3;
    bots[1].energy += ol_bullet_refund(2);
    for (int turn = 60; turn < 66; turn++) {
        see(turn, NULL);
    }
    assert_true(wave_of(FAR_EAST)->struck && wave_of(FAR_EAST)->refunded);
    assert_near(wave_of(EAST)->power, 1.3, 1e-9);
}

TEST(a_bot_that_a_wave_has_passed_casts_a_shadow) {
    bots[1].energy -= 2;
    see(41, NULL);
    OlEnemyWave *wave = wave_of(FAR_EAST);
    const double before = danger_toward(wave, OL_PI) / danger_toward(wave, OL_PI - 0.3);
    for (int turn = 42; turn < 64; turn++) {
        see(turn, NULL);
    }
    assert_true(danger_toward(wave, OL_PI) / danger_toward(wave, OL_PI - 0.3) < before / 2);
}

TEST(our_bullet_casts_a_shadow_where_it_crosses) {
    bots[0].energy -= 3;
    see(41, NULL);
    see(42, &(OlEvent){OL_EVENT_BULLET_FIRED, .bullet = {.owner = ME, .heading = 0.5, .power = 1}});
    // It meets the wave about 143 out, at (625, 569).
    const OlEnemyWave *wave = wave_of(EAST);
    const double crossing = ol_bearing((OlVec){700, 500}, (OlVec){625, 569});
    assert_true(wave->shaded[(int)ol_wave_sector(wave, crossing)] > 0.9);
    assert_true(wave->shaded[(int)ol_wave_sector(wave, OL_PI)] == 0);
}

#define IN_SCENE(test) cmocka_unit_test_setup_teardown(test, set_scene, clear_scene)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCENE(a_drop_in_energy_is_a_shot_from_the_turn_before),
        IN_SCENE(a_fast_gun_may_fire_twice_between_two_scans),
        IN_SCENE(our_own_light_hit_is_no_shot_even_when_the_scan_shows_it_late),
        IN_SCENE(a_crash_into_a_wall_is_no_shot),
        IN_SCENE(nor_is_it_in_a_duel_when_it_looks_like_one),
        IN_SCENE(a_shot_is_found_under_a_third_partys_hit),
        IN_SCENE(a_bot_that_a_wave_has_passed_casts_a_shadow),
        IN_SCENE(our_bullet_casts_a_shadow_where_it_crosses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
