#include "script.h"
#include "shell.h"
#include "tests/testing.h"

#include <stdio.h>

#define DUEL "outlast-sim --game 1v1 --arena 400x400 --rounds 1 --brains gruwel:2 "

// In so small an arena nearly every shot is in the close band, and a weak one is a poor shot.
#define WEAK_GUN "--set bands.close_range=1200 --set bands.close_power=0.3 "

TEST(one_seed_gives_one_result_on_any_number_of_threads) {
    expect_status(0, "run() { outlast-sim --brains minrisk,gruwel+meteor,antigravity --rounds 1 "
                     "--battles 5 --signature --json $1.json --threads $2 --seed $3 > $1.txt; }; "
                     "run one 1 7 && run five 5 7 && run other 5 8 && "
                     "cmp one.json five.json && cmp one.txt five.txt && ! cmp one.txt other.txt");
}

TEST(rounds_alone_are_a_total_that_is_split_into_battles) {
    expect_status(0, DUEL "--rounds 37 --json - > split.json");
    cJSON *json = load("split.json");
    assert_near(figure(json, "rounds"), 37, 0);
    assert_near(figure(json, "battles"), 2, 0);
    assert_near(figure(bot_named(json, "gruwel"), "share") +
                    figure(bot_named(json, "gruwel (2)"), "share"),
                100, 1e-3);
    cJSON_Delete(json);
}

TEST(set_changes_only_the_brain_under_test) {
    expect_status(0, DUEL WEAK_GUN "--battles 6 --json weak.json");
    cJSON *json = load("weak.json");
    assert_true(interval_end(bot_named(json, "gruwel"), "share_interval", 1) < 50);
    cJSON_Delete(json);
}

TEST(runs_merge_unless_they_share_a_seed) {
    expect_status(0, "for s in 1 2; do " DUEL "--battles 2 --seed $s --json $s.json; done");
    expect_output(0, "outlast-sim --merge 1.json 2.json --json 3.json", "4 rounds in 4 battles");
    expect_output(1, "outlast-sim --merge 3.json 2.json", "counted already");
    expect_output(1, "outlast-sim --merge 1.json absent.json", "absent.json: No such file");
}

TEST(the_ab_test_stops_early_at_the_same_pair_on_any_number_of_threads) {
    expect_output(0, DUEL WEAK_GUN "--ab bands.close_power=3 --threads 1 --json ab1.json",
                  "B is better");
    expect_status(0, DUEL WEAK_GUN "--ab bands.close_power=3 --threads 4 --json ab4.json && "
                                   "cmp ab1.json ab4.json");
    cJSON *json = load("ab1.json");
    assert_in_range(figure(json, "pairs"), 5, 40);
    assert_true(interval_end(json, "difference_interval", 0) > 0);

    expect_status(0, DUEL WEAK_GUN "--ab bands.close_power=3 --battles 3 --seed 2 --json ab2.json "
                                   "&& outlast-sim --merge ab1.json ab2.json --json both.json");
    cJSON *both = load("both.json");
    assert_near(figure(both, "pairs"), figure(json, "pairs") + 3, 0);
    cJSON_Delete(json);
    cJSON_Delete(both);
}

TEST(the_ab_test_knows_equals_and_its_own_ignorance) {
    expect_output(0, DUEL "--ab team.share=off", "Equal");
    expect_output(0, DUEL "--ab meteor --battles 2", "Undecided");
    expect_status(0, DUEL "--ab-check 3 --battles 12 --json check.json");
    cJSON *json = load("check.json");
    assert_near(figure(json, "tests"), 3, 0);
    assert_in_range(figure(json, "unlike_pairs"), 18, 36);
    cJSON_Delete(json);
}

TEST(the_tuner_climbs_out_of_a_poor_setting) {
    expect_output(0, DUEL WEAK_GUN "--tune bands.close_power --battles 48 --json tuned.json",
                  "B is better");
    cJSON *json = load("tuned.json");
    assert_true(figure(ol_json_field(json, "set"), "bands.close_power") > 0.6);
    cJSON_Delete(json);
}

// The second recording is opened only once the first battle is counted.
TEST(a_run_that_is_stopped_keeps_what_it_finished) {
    expect_status(130, DUEL "--battles 5000 --threads 1 --record cut --json cut.json & "
                            "until [ -e cut/sim-002.battle.gz ] || ! kill -0 $!; do sleep 0.01; "
                            "done; kill $!; wait $!");
    cJSON *json = load("cut.json");
    assert_in_range(figure(json, "battles"), 1, 4999);
    cJSON_Delete(json);
}

TEST(bad_usage_is_named) {
    static const char *const CASES[][2] = {
        {"--brains gruwel,nobody", "no brain \"nobody\"; the brains are "},
        {"--brains gruwel", "at least two sides"},
        {"--brains gruwel:100,meteor:29", "at most 128 bots"},
        {"--brains gruwel:100 --arena 400x400", "has room for"},
        {"--brains gruwel:3 --game 1v1", "1v1 is for 2 sides of 1"},
        {"--brains gruwel:2 --brains meteor:2", "same brain under test"},
        {"--brains gruwel:2 --set gun", "KEY=VALUE"},
        {"--brains gruwel:2 --set bands.close_power=9", "it takes 0.1 to 3"},
        {"--brains gruwel:2 --ab no.such=1", "no parameter \"no.such\""},
        {"--brains gruwel:2 --tune band", "no number or group \"band\""},
        {"--rounds 0", "--rounds takes a whole number from 1"},
        {"--seed -1", "--seed takes"},
        {"--timeout nan", "--timeout takes"},
        {"--game chess", "melee, 1v1"},
        {"--json nowhere/out.json", "cannot write nowhere/out.json"},
        {"--ab meteor --tune all", "choose one"},
        {"gruwel", "--brains A,B"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char command[256];
        snprintf(command, sizeof command, "outlast-sim %s", CASES[i][0]);
        expect_output(2, command, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_seed_gives_one_result_on_any_number_of_threads),
        cmocka_unit_test(rounds_alone_are_a_total_that_is_split_into_battles),
        cmocka_unit_test(set_changes_only_the_brain_under_test),
        cmocka_unit_test(runs_merge_unless_they_share_a_seed),
        cmocka_unit_test(the_ab_test_stops_early_at_the_same_pair_on_any_number_of_threads),
        cmocka_unit_test(the_ab_test_knows_equals_and_its_own_ignorance),
        cmocka_unit_test(the_tuner_climbs_out_of_a_poor_setting),
        cmocka_unit_test(a_run_that_is_stopped_keeps_what_it_finished),
        cmocka_unit_test(bad_usage_is_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
