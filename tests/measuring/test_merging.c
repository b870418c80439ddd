#include "script.h"
#include "tests/testing.h"

#include <string.h>

static void add_battle(OlStats *stats, uint64_t seed, double ann_points) {
    Script script = script_default();
    script.points[0] = ann_points;
    if (seed) {
        ol_stats_set_seed(stats, seed);
    }
    script_play(&script, ol_stats_sink(stats));
}

// By way of the JSON, as between machines.
static OlStats *run(const char *venue, uint64_t seed, double ann_points) {
    OlStats *stats = ol_stats_create(venue);
    add_battle(stats, seed, ann_points);
    cJSON *json = ol_stats_to_json(stats);
    ol_stats_destroy(stats);
    OlError error;
    stats = ol_stats_from_json(json, &error);
    cJSON_Delete(json);
    assert_non_null(stats);
    return stats;
}

static void expect_refusal(OlStats *into, OlStats *from, const char *reason) {
    OlError error;
    assert_false(ol_stats_merge(into, from, &error));
    assert_non_null(strstr(error.text, reason));
    assert_int_equal(ol_stats_battle_count(into), 1);
    ol_stats_destroy(into);
    ol_stats_destroy(from);
}

// The two files list the bots in different orders, and the seeds differ only past a double's reach.
TEST(two_runs_merge_into_what_one_would_have_been) {
    OlStats *whole = ol_stats_create("simulator");
    add_battle(whole, UINT64_MAX, 30);
    add_battle(whole, UINT64_MAX - 1, 90);
    OlStats *first = run("simulator", UINT64_MAX, 30);
    OlStats *second = run("simulator", UINT64_MAX - 1, 90);
    OlError error;
    assert_true(ol_stats_merge(first, second, &error));
    OlStats *all[] = {whole, first, second};
    cJSON *expected = ol_stats_to_json(whole), *merged = ol_stats_to_json(first);
    assert_near(figure(bot_named(merged, "bob"), "longest_still"), 9, 0);
    assert_true(cJSON_Compare(ol_json_field(expected, "ours_to_field_interval"),
                              ol_json_field(merged, "ours_to_field_interval"), true));
    for (int i = 0; i < SCRIPT_BOTS; i++) {
        const Script script = script_default();
        const char *name = script.bots[i].name;
        assert_true(cJSON_Compare(bot_named(expected, name), bot_named(merged, name), true));
        ol_stats_destroy(all[i]);
    }
    cJSON_Delete(expected);
    cJSON_Delete(merged);
}

TEST(no_battle_counts_twice) {
    expect_refusal(run("simulator", 5, 30), run("simulator", 5, 30), "counted already");
    expect_refusal(run("official server", 0, 30), run("official server", 0, 30), "counted already");
}

TEST(unlike_runs_are_refused) {
    expect_refusal(run("simulator", 1, 30), run("official server", 2, 30), "venue");

    OlStats *tuned = run("simulator", 2, 30);
    ol_stats_set_settings(tuned, "--set a=1");
    expect_refusal(run("simulator", 1, 30), tuned, "--set a=1");

    Script script = script_default();
    snprintf(script.bots[2].name, OL_NAME_BYTES, "dee");
    OlStats *other = ol_stats_create("simulator");
    script_play(&script, ol_stats_sink(other));
    expect_refusal(run("simulator", 1, 30), other, "dee");

    script = script_default();
    snprintf(script.bots[2].version, OL_NAME_BYTES, "2.0");
    other = ol_stats_create("simulator");
    script_play(&script, ol_stats_sink(other));
    expect_refusal(run("simulator", 1, 30), other, "its version of cy is \"2.0\"");
}

TEST(faults_are_marked_in_the_table_and_kept_through_a_merge) {
    Script script = script_default();
    script.fault = &(OlFault){7, OL_FAULT_CRASHED, "status 3\xC2\x9B"};
    snprintf(script.bots[0].name, OL_NAME_BYTES, "ann\xE2\x80\xAE");
    OlStats *stats = ol_stats_create("simulator");
    script_play(&script, ol_stats_sink(stats));
    cJSON *json = ol_stats_to_json(stats);
    assert_int_equal(cJSON_GetArraySize(ol_json_field(bot_named(json, "bob"), "faults")), 0);
    char text[2048] = "";
    OlStats *again = ol_stats_from_json(json, &(OlError){0});
    ol_stats_add(again, stats);
    FILE *out = fmemopen(text, sizeof text, "w");
    ol_stats_print(again, out);
    fclose(out);
    assert_non_null(strstr(text, "2  ann?!"));
    assert_non_null(strstr(text, "\n! ann? crashed in 2 battles: status 3?\n"));
    assert_null(strstr(text, "bob !"));
    cJSON_Delete(json);
    ol_stats_destroy(stats);
    ol_stats_destroy(again);
}

TEST(a_damaged_or_newer_file_names_its_fault) {
    static const char *const FAULTS[][2] = {
        {"format", "2"},
        {"bots", "[{\"name\": 5}]"},
        {"per_battle", "[{\"rounds\": 2, \"scores\": [1], \"last_alive\": [1]}]"},
        {"per_battle", "[{\"rounds\": 2, \"scores\": [1, 1e999, 1], \"last_alive\": [0, 0, 0]}]"},
    };
    static const char *const CAUSES[] = {"later release", "\"name\"", "each bot", "not a score"};
    for (size_t i = 0; i < sizeof CAUSES / sizeof *CAUSES; i++) {
        OlStats *stats = run("simulator", 1, 30);
        cJSON *json = ol_stats_to_json(stats);
        cJSON_ReplaceItemInObject(json, FAULTS[i][0], cJSON_Parse(FAULTS[i][1]));
        OlError error;
        assert_null(ol_stats_from_json(json, &error));
        assert_non_null(strstr(error.text, CAUSES[i]));
        cJSON_Delete(json);
        ol_stats_destroy(stats);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_runs_merge_into_what_one_would_have_been),
        cmocka_unit_test(no_battle_counts_twice),
        cmocka_unit_test(unlike_runs_are_refused),
        cmocka_unit_test(faults_are_marked_in_the_table_and_kept_through_a_merge),
        cmocka_unit_test(a_damaged_or_newer_file_names_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
