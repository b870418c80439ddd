// What the flagship takes things to be worth, and how it says so.
#include "brain.h"
#include "tests/testing.h"

static OlCommand command;

TEST(terms_of_one_name_add_up_and_are_logged_with_their_total) {
    OlTerms terms = {0};
    ol_terms_add(&terms, "damage", 10);
    ol_terms_add_all(&terms, (OlTerms){2, {{"survival", 1}, {"damage", 2}}}, -0.5);
    ol_command_clear(&command);
    ol_terms_log(terms, "hit", &command);
    assert_string_equal(command.log, "hit +8.50: damage +9.00, survival -0.50\n");
}

static OlOutlast *among_two(double energy, double enemy_energy) {
    OlOutlast *outlast = create_flagship();
    OlScan enemies[] = {scene_bot(5, 300, 0), scene_bot(6, -300, 0)};
    enemies[0].energy = enemies[1].energy = enemy_energy;
    OlObservation tick = with_scans(scene_tick(1, 2), enemies, 2);
    tick.self.energy = energy;
    OL_OUTLAST.observe(outlast, &tick);
    return outlast;
}

// Energy has one price, whether the gun spends it or the movement loses it.
static double price_of_energy(double energy, double enemy_energy) {
    OlOutlast *outlast = among_two(energy, enemy_energy);
    const double spent = -ol_terms_total(ol_shot_worth(&outlast->parts->value, 1));
    const double scored = outlast->tuning.last_enemy_weight; // damage is also an enemy's point
    assert_near((outlast->parts->value.prices.damage_taken - scored) / spent, 1, 0.05);
    OL_OUTLAST.destroy(outlast);
    return spent;
}

TEST(in_a_melee_energy_is_dearest_in_a_close_race) {
    assert_true(price_of_energy(20, 20) > 1.5 * price_of_energy(90, 20));
    assert_true(price_of_energy(20, 20) > price_of_energy(20, 90));
}

// The damage that we accept for each point dealt.
static double boldness(double energy, double enemy_energy) {
    OlOutlast *outlast = among_two(energy, enemy_energy);
    const OlPrices prices = outlast->parts->value.prices;
    OL_OUTLAST.destroy(outlast);
    return prices.damage_dealt / prices.damage_taken;
}

TEST(in_a_melee_a_lead_makes_it_bolder) {
    assert_true(boldness(90, 10) > 1.1 * boldness(90, 90));
    assert_true(boldness(90, 90) > 1.5 * boldness(20, 20));
}

// Of what a hit would earn on an enemy 300 to our east, with a rival `gap` to its north.
static double share_lost_by_its_death(double energy, double gap) {
    OlOutlast *outlast = create_flagship();
    OlScan enemies[] = {scene_bot(5, 300, 0), scene_bot(6, 300, gap)};
    enemies[0].energy = energy;
    const OlObservation tick = with_scans(scene_tick(1, 2), enemies, 2);
    OL_OUTLAST.observe(outlast, &tick);
    const OlTerms terms = ol_hit_worth(&outlast->parts->value, 1, 3);
    OL_OUTLAST.destroy(outlast);
    double lost = 0;
    for (int i = 0; i < terms.count; i++) {
        lost -= strcmp(terms.items[i].name, "it dies first") == 0 ? terms.items[i].points : 0;
    }
    return lost / (ol_terms_total(terms) + lost);
}

TEST(a_hit_is_worth_less_on_an_enemy_that_may_die_before_the_bullet_arrives) {
    assert_true(share_lost_by_its_death(4, 80) > 0.6);
    assert_true(share_lost_by_its_death(4, 450) < 0.5);
    assert_true(share_lost_by_its_death(90, 80) < 0.01);
}

TEST(asked_to_explain_it_logs_each_shot_and_decides_the_same) {
    OlOutlast *silent = among_two(100, 100), *explaining = among_two(100, 100);
    explaining->tuning.explain = true;
    OlObservation tick = WITH_SCANS(scene_tick(1, 2), scene_bot(5, 100, 0), scene_bot(6, -300, 0));
    int shots = 0;
    for (tick.turn = 2; tick.turn < 30; tick.turn++) {
        OL_OUTLAST.observe(silent, &tick);
        OL_OUTLAST.observe(explaining, &tick);
        ol_command_clear(&command);
        OL_OUTLAST.decide(silent, &command);
        const double turn = command.body_turn;
        assert_null(strstr(command.log, "path"));
        ol_command_clear(&command);
        OL_OUTLAST.decide(explaining, &command);
        assert_near(command.body_turn, turn, 0);
        assert_int_equal(strstr(command.log, "places") && strstr(command.log, "survival"),
                         command.fire_power > 0);
        shots += command.fire_power > 0;
        tick.self.gun_heading += command.body_turn + command.gun_turn;
    }
    assert_true(shots > 0);
    OL_OUTLAST.destroy(silent);
    OL_OUTLAST.destroy(explaining);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_of_one_name_add_up_and_are_logged_with_their_total),
        cmocka_unit_test(in_a_melee_energy_is_dearest_in_a_close_race),
        cmocka_unit_test(in_a_melee_a_lead_makes_it_bolder),
        cmocka_unit_test(a_hit_is_worth_less_on_an_enemy_that_may_die_before_the_bullet_arrives),
        cmocka_unit_test(asked_to_explain_it_logs_each_shot_and_decides_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
