// The choice of power, and the value of energy behind it.
#include "brain.h"
#include "strategy/flagship/value/energy_race.h"
#include "tests/testing.h"

static OlCommand command;

typedef struct Duel {
    double distance, energy, enemy_energy;
    bool dodging; // the enemy reverses at random; else it stands still
} Duel;

// The mean power of our shots once the gun knows its enemy; 0 if it holds fire.
static double power_chosen(Duel duel) {
    enum { TURNS = 900, LEARNING_TURNS = 600 };
    OlOutlast *outlast = create_flagship();
    OlRandom random = {1};
    OlScan enemy = scene_bot(5, duel.distance - 450, 0);
    enemy.body.heading = OL_PI / 2;
    double gun_heading = 0, gun_heat = 0, speed = 0, total = 0;
    int shots = 0;
    for (int turn = 1; turn <= TURNS; turn++) {
        if (duel.dodging &&
            (ol_random_index(&random, 12) == 0 || fabs(enemy.body.position.y - 500) > 350)) {
            const bool far = fabs(enemy.body.position.y - 500) > 350;
            speed = copysign(OL_MAX_SPEED, far ? 500 - enemy.body.position.y : -speed);
        }
        enemy.body = ol_drive(&outlast->world.rules, enemy.body, speed, 0);
        // It fires lightly now and then, so that waiting is no standoff.
        enemy.energy = duel.enemy_energy + (turn % 40 < 20 ? 0.1 : 0);
        OlObservation tick = with_scans(scene_tick(turn, 1), &enemy, 1);
        tick.self = (OlBotState){{{50, 500}, 0, 0}, duel.energy, gun_heading, 0, gun_heat};
        OL_OUTLAST.observe(outlast, &tick);
        ol_command_clear(&command);
        ol_aim_and_fire(&outlast->parts->gun, tick.self.body, &(OlCrossings){0}, 1, &command);
        gun_heading += command.gun_turn;
        gun_heat =
            command.fire_power > 0 ? ol_shot_heat(command.fire_power) : ol_max(gun_heat - 0.1, 0);
        shots += turn > LEARNING_TURNS && command.fire_power > 0;
        total += turn > LEARNING_TURNS ? command.fire_power : 0;
    }
    OL_OUTLAST.destroy(outlast);
    print_message("%d shots of %.2f\n", shots, shots ? total / shots : 0);
    return shots ? total / shots : 0;
}

TEST(a_sure_hit_gets_full_power) {
    assert_near(power_chosen((Duel){150, 80, 80, false}), OL_MAX_POWER, 1e-9);
}

TEST(a_kill_gets_no_more_than_it_needs) {
    assert_near(power_chosen((Duel){150, 80, 4.5, false}), ol_killing_power(4.55), 0.1);
}

TEST(a_long_shot_in_a_close_race_is_light) {
    assert_true(power_chosen((Duel){800, 15, 15, true}) < 1);
}

TEST(no_shot_takes_the_last_energy) {
    const double power = power_chosen((Duel){100, 1, 50, false});
    assert_true(power > 0 && power < 0.9);
    assert_near(power_chosen((Duel){100, 0.15, 50, false}), 0, 0);
}

// How much more it is worth to fire heavily than lightly, at these energies and our hit rate.
static double gain_of_heavy_shots(double energy, double enemy_energy, double hit_rate) {
    const OlRules rules = ol_classic_rules(800, 600);
    OlRace race = {&rules, {energy, 2, hit_rate}, {enemy_energy, 1, 0.1}, 60, 1, 1.5};
    const double heavy = ol_terms_total(ol_race_worth(&race));
    race.us.power = OL_MIN_POWER;
    return heavy - ol_terms_total(ol_race_worth(&race));
}

TEST(in_a_duel_heavy_shots_pay_only_if_they_hit_or_there_is_energy_to_spare) {
    assert_true(gain_of_heavy_shots(100, 100, 0.07) < 0);
    assert_true(gain_of_heavy_shots(100, 100, 0.25) > 0);
    assert_true(gain_of_heavy_shots(100, 15, 0.07) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sure_hit_gets_full_power),
        cmocka_unit_test(a_kill_gets_no_more_than_it_needs),
        cmocka_unit_test(a_long_shot_in_a_close_race_is_light),
        cmocka_unit_test(no_shot_takes_the_last_energy),
        cmocka_unit_test(in_a_duel_heavy_shots_pay_only_if_they_hit_or_there_is_energy_to_spare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
