#include "script.h"
#include "tests/harness/shell.h"
#include "tests/testing.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
    for (int hung_up = 0; hung_up < 2; hung_up++) {
        signal(SIGHUP, SIG_DFL); // the tests may run under nohup
        setenv("SIGNAL", hung_up ? "HUP" : "TERM", 1);
        expect_status(hung_up ? 129 : 130,
                      "rm -rf cut cut.json; " DUEL
                      "--battles 5000 --threads 1 --record cut --json cut.json & "
                      "until [ -e cut/sim-002.battle.gz ] || ! kill -0 $!; do sleep 0.01; "
                      "done; kill -$SIGNAL $!; wait $!");
        cJSON *json = load("cut.json");
        assert_in_range(figure(json, "battles"), 1, 4999);
        cJSON_Delete(json);
    }
}

TEST(a_run_whose_recording_does_not_fit_keeps_what_it_finished) {
    // On one thread, since a battle that another has begun is finished and kept too.
    expect_output(1,
                  "ulimit -f 12; " DUEL
                  "--threads 1 --battles 5 --rounds 3 --record full --json full.json",
                  "cannot write full/sim-001.battle.gz");
    cJSON *json = load("full.json");
    assert_near(figure(json, "battles"), 1, 0);
    cJSON_Delete(json);
}

TEST(a_failed_write_leaves_the_old_file_whole) {
    expect_status(0, "mkdir kept; " DUEL
                     "--battles 40 --json kept/all.json && cp kept/all.json copy.json");
    expect_output(1, "ulimit -f 2; outlast-sim --merge copy.json --json kept/all.json",
                  "cannot write kept/all.json: File too large");
    expect_status(0, "cmp kept/all.json copy.json && [ $(ls -A kept) = all.json ]");
}

TEST(links_modes_and_pipes_stay_what_they_are) {
    expect_status(0, "ln -s target.json link.json; " DUEL
                     "--json link.json && chmod 640 target.json && " DUEL
                     "--seed 2 --json link.json && [ -L link.json ] && grep -q bots target.json && "
                     "ls -l target.json | grep -q '^-rw-r-----'");
    expect_status(0, "mkfifo pipe; " DUEL
                     "--json pipe & grep -c '\"bots' pipe && wait $! && [ -p pipe ]");
    expect_status(
        0, DUEL "--json /dev/stdout >>both.txt && grep -q Share both.txt && grep -q bots both.txt");
}

TEST(a_full_standard_output_is_a_failure) {
    if (access("/dev/full", W_OK) != 0) {
        skip();
    }
    expect_output(1, DUEL "--json saved.json >/dev/full", "cannot write the standard output");
    cJSON_Delete(load("saved.json"));
    expect_status(1, "outlast-sim --help >/dev/full");
}

// A bot's last field has gained a comma, and ratios are worked out afresh from rounded scores.
TEST(results_of_format_1_still_open_whole) {
    expect_status(0, "cp \"$DATA\"/results-1.json \"$DATA\"/ab-1.json . && for f in results ab; do "
                     "outlast-sim --merge $f-1.json --json $f.json && "
                     "! diff -w $f-1.json $f.json | grep '^<' | grep -v -e longest_still -e ours_ "
                     "|| exit; done");
}

static double printed_after(const char *text, const char *label) {
    return strtod(strstr(text, label) + strlen(label), NULL);
}

TEST(the_ab_test_prints_the_shares_that_its_difference_is_of) {
    const char *text = expect_status(0, DUEL "--ab meteor --battles 6 --json shares.json");
    const double a = printed_after(text, "A: gruwel, share "),
                 b = printed_after(text, "B: meteor, share ");
    assert_near(b - a, printed_after(text, "B - A: "), 0.0101);
    cJSON *json = load("shares.json");
    assert_true(fabs(figure(bot_named(ol_json_field(json, "a"), "gruwel"), "share") - a) >
                0.02); // pooled
    cJSON_Delete(json);
}

TEST(the_cooling_rate_and_the_inactivity_limit_apply) {
    expect_status(0, DUEL "--cooling-rate 0.001 --inactivity 0 --battles 1 --json cold.json");
    cJSON *json = load("cold.json");
    assert_near(figure(bot_named(json, "gruwel"), "shots"), 0, 0);
    assert_in_range(figure(json, "turns"), 100, 1005);
    cJSON_Delete(json);
}

// The second file has tiny values in its last 4,096 bytes.
TEST(each_bot_has_its_own_weights) {
    expect_status(
        0, "cp \"$SOURCE\"/strategy/flagship/weights/outlast.safetensors same && "
           "{ head -c $(($(wc -c <same) - 4096)) same; printf %4096s; } >other && "
           "run() { name=$1; shift; outlast-sim --game 1v1 --arena 400x400 --rounds 1 --signature "
           "--json $name.json \"$@\" | grep Signature >$name.txt; }; "
           "run a --brains outlast:2 && run b --brains outlast:2 --weights same && "
           "run c --brains outlast:2 --weights other --seed 1 && run d --brains "
           "outlast:weights=other,outlast && "
           "run e --brains outlast,outlast:weights=other && "
           "cmp a.txt b.txt && cmp c.txt d.txt && ! cmp a.txt c.txt && ! cmp a.txt e.txt && ! cmp "
           "d.txt e.txt");
    expect_output(1, "outlast-sim --merge b.json c.json", "its version of outlast is");
    expect_output(
        0,
        "outlast-sim --game 1v1 --arena 400x400 --rounds 1 --battles 1 --brains outlast,gruwel "
        "--weights other --ab weights=other",
        "Every pair scored alike");
    expect_output(2, "outlast-sim --brains gruwel:2 --weights same", "same: ");
}

TEST(parameters_are_listed_with_their_values) {
    expect_status(0,
                  "outlast-sim --parameters --brains gruwel --set bands.close_power=2 >list.json");
    cJSON *list = load("list.json");
    const cJSON *item = list->child;
    while (strcmp(cJSON_GetStringValue(ol_json_field(item, "name")), "bands.close_power") != 0) {
        item = item->next;
    }
    assert_near(figure(item, "value"), 2, 0);
    assert_near(figure(item, "max"), 3, 0);
    cJSON_Delete(list);
}

TEST(bad_usage_is_named) {
    static const char *const CASES[][2] = {
        {"--brains gruwel,nobody", "no brain \"nobody\"; the brains are "},
        {"--brains gruwel", "no opponent"},
        {"--brains gruwel:100,meteor:29", "at most 128 bots"},
        {"--brains gruwel:100 --arena 400x400", "takes at most 64 bots"},
        {"--brains gruwel:3 --game 1v1", "1v1 takes one opponent, not 2"},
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
        {"--weights absent", "absent"},
        {"--ab meteor --tune all", "choose one"},
        {"--brains gruwel meteor", "as in A,B"},
        {"--only 1", "--only goes with --rumble"},
        {"./", "only brains play"},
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
        cmocka_unit_test(a_run_whose_recording_does_not_fit_keeps_what_it_finished),
        cmocka_unit_test(a_failed_write_leaves_the_old_file_whole),
        cmocka_unit_test(links_modes_and_pipes_stay_what_they_are),
        cmocka_unit_test(a_full_standard_output_is_a_failure),
        cmocka_unit_test(results_of_format_1_still_open_whole),
        cmocka_unit_test(the_ab_test_prints_the_shares_that_its_difference_is_of),
        cmocka_unit_test(the_cooling_rate_and_the_inactivity_limit_apply),
        cmocka_unit_test(each_bot_has_its_own_weights),
        cmocka_unit_test(parameters_are_listed_with_their_values),
        cmocka_unit_test(bad_usage_is_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
