#include "arena/results/columns.h"
#include "arena/results/compare.h"
#include "arena/results/csv.h"
#include "arena/results/figures.h"
#include "arena/results/saved.h"
#include "arena/results/table.h"
#include "script.h"
#include "tests/harness/shell.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>

static OlError error;

// Writes results.json, table.txt and results.csv, and returns the first as it reads back.
static cJSON *publish(cJSON *json) {
    FILE *table = fopen("table.txt", "w");
    ol_print_results(json, table);
    fclose(table);
    assert_true(ol_save_csv(json, "results.csv"));
    assert_true(ol_save_json(json, "results.json"));
    return load("results.json");
}

static void expect_in(const char *file, const char *text) {
    char command[64];
    snprintf(command, sizeof command, "tr -s ' ' < %s", file);
    expect_output(0, command, text);
}

static void publish_plain(const Script *scripts, int count) {
    OlStats *stats = ol_stats_create("simulator");
    for (int i = 0; i < count; i++) {
        script_play(&scripts[i], ol_stats_sink(stats));
    }
    cJSON_Delete(publish(ol_stats_to_json(stats)));
    ol_stats_destroy(stats);
}

// One battle of the script is played, of two that are planned. The subject is "bob".
static OlRumble *play_rumble(const Script *script, const char *settings) {
    OlEntry entries[] = {
        {"bob", "", .path = ""}, {"ann", "", .path = "/a/ann"}, {"cy", "", .path = ""}};
    ol_label_entries(entries, SCRIPT_BOTS);
    const OlRumbleSetup setup = {"simulator", "melee", settings, 1,           SCRIPT_BOTS,
                                 2,           2,       entries,  SCRIPT_BOTS, true};
    OlRumble *rumble = ol_rumble_create(&setup, &error);
    OlStats *stats = ol_stats_create("simulator");
    script_play(script, ol_stats_sink(stats));
    assert_true(ol_rumble_add(rumble, 0, stats, NULL, &error));
    ol_stats_destroy(stats);
    return rumble;
}

static cJSON *publish_rumble(OlRumble *rumble) {
    assert_non_null(rumble);
    cJSON *json = publish(ol_rumble_to_json(rumble));
    ol_rumble_destroy(rumble);
    return json;
}

TEST(equals_share_a_rank_in_every_form) {
    Script script = script_default();
    script.points[0] = script.points[1];
    publish_plain(&script, 1);
    expect_in("table.txt", "\n 1 ann 120 ");
    expect_in("table.txt", "\n 1 *bob 120 ");
    expect_in("table.txt", "\n 3 cy 20 ");
    expect_in("results.csv", OL_CSV_START "rounds,score,share,share_low,share_high,last_alive,");
    expect_in("results.csv", "\n1,\"ann\",\"\",2,120,46.1538,,,0,");

    cJSON_Delete(publish_rumble(play_rumble(&script, "")));
    expect_in("table.txt", "\n 1 ann 67.86 ");
    expect_in("table.txt", "\n 1 *bob 67.86 ");
    expect_in("results.csv", "\n1,\"ann\"");
    expect_in("results.csv", "\n3,\"cy\"");
    expect_status(0, "outlast-report results.json");
    expect_output(0, "grep -c '<td data-value=\"1\">1</td><td class=\"text\">' results.html", "2");
    expect_output(0, "grep -c '<small>1</small> <bdi>' results.html", "2");
}

TEST(wide_figures_stay_apart_and_no_interval_looks_certain) {
    Script scripts[] = {script_default(), script_default()};
    scripts[0].points[1] = 1e9;
    scripts[1].points[1] = 2e9;
    publish_plain(scripts, 2);
    expect_in("table.txt", " *bob 6000000000 100.0 - 4 ");
    char text[OL_CELL_BYTES];
    ol_word_interval((OlEstimate){99.99, 99.98, 100}, text);
    assert_string_equal(text, "99.9-100.0");
}

TEST(a_rumble_says_what_its_figures_are_and_that_it_is_unfinished) {
    const Script script = script_default();
    cJSON_Delete(publish_rumble(play_rumble(&script, "")));
    expect_in("table.txt", "Unfinished: 1 of 2 battles\n");
    expect_in("table.txt", " Pairwise 95% Outlived ");
    expect_in("table.txt", OL_RUMBLE_LEGEND);
    expect_status(0, "outlast-report results.json");
    expect_in("results.html", "Unfinished");
    expect_in("results.html", OL_RUMBLE_LEGEND);
}

TEST(the_csv_names_the_authors) {
    const Script script = script_default();
    cJSON *json = publish_rumble(play_rumble(&script, ""));
    cJSON *entry = cJSON_GetArrayItem(ol_json_field(ol_json_field(json, "rumble"), "entries"), 1);
    cJSON_DeleteItemFromObject(entry, "authors");
    cJSON_AddStringToObject(entry, "authors", "=One, \"Two\"");
    cJSON_Delete(publish(json));
    expect_in("results.csv", ",left_out,path,authors,");
    expect_in("results.csv", ",\"/a/ann\",\"'=One, \"\"Two\"\"\",");
}

// "ann" outlives "cy" and is outlived by "bob".
TEST(a_bot_that_is_left_out_counts_in_nobodys_survival) {
    const Script script = script_default();
    for (int left_out = 0; left_out <= 2; left_out += 2) {
        cJSON *json = publish_rumble(play_rumble(&script, ""));
        assert_near(figure(bot_named(json, "ann"), "survival_rate"), 50, 0);
        cJSON_Delete(json);
        OlRumble *rumble = load_rumble("results.json", &error);
        ol_rumble_leave_out(rumble, left_out, "it hangs");
        json = publish_rumble(rumble);
        assert_near(figure(bot_named(json, "ann"), "survival_rate"), left_out ? 0 : 100, 0);
        assert_true(isnan(figure(bot_named(json, left_out ? "cy" : "bob"), "survival_rate")));
        cJSON_Delete(json);
    }
    expect_status(0, "sed '/\"outlived\"/s/\\[/[1, /' results.json > damaged.json");
    assert_null(load_rumble("damaged.json", &error));
    assert_non_null(strstr(error.text, "\"outlived\""));
}

TEST(subjects_may_differ_in_their_own_settings_and_no_others) {
    const Script script = script_default();
    const char *settings[] = {"--timeout 30 --set a=2 --set b=1", "--timeout 30",
                              "--timeout 30 --arena 600x600 --set a=1", "--timeout 300 --set a=1"};
    OlRumble *a = play_rumble(&script, "--timeout 30 --set a=1");
    for (int i = 0; i < 4; i++) {
        OlRumble *b = play_rumble(&script, settings[i]);
        OlComparison comparison;
        assert_int_equal(ol_rumble_compare(a, b, &comparison, &error), i < 2);
        ol_rumble_destroy(b);
    }
    assert_non_null(strstr(error.text, "with \"--timeout 300\", not \"--timeout 30\""));
    ol_rumble_destroy(a);
}

TEST(a_released_rumble_opens_whole) {
    expect_status(0, "cp \"$DATA/rumble-1.json\" . && outlast-report rumble-1.json");
    expect_in("rumble-1.html", "63.64");
    cJSON *old = load("rumble-1.json"),
          *json = publish_rumble(load_rumble("rumble-1.json", &error));
    for (const cJSON *bot = ol_json_field(old, "bots")->child; bot; bot = bot->next) {
        const cJSON *now = bot_named(json, ol_text_of(bot, "name"));
        for (const cJSON *field = bot->child; field; field = field->next) {
            if (!cJSON_Compare(field, cJSON_GetObjectItem(now, field->string), true)) {
                fail_msg("\"%s\" has changed", field->string);
            }
        }
    }
    cJSON_Delete(old);
    cJSON_Delete(json);

    // It does not say who outlived whom, so what a left-out bot added cannot be taken away.
    OlRumble *rumble = load_rumble("rumble-1.json", &error);
    ol_rumble_leave_out(rumble, 1, "it hangs");
    json = publish_rumble(rumble);
    assert_true(isnan(figure(bot_named(json, "gruwel"), "survival_rate")));
    assert_near(figure(bot_named(json, "minrisk"), "survival_rate"), 83.3333, 0);
    cJSON_Delete(json);
}

TEST(a_full_pool_of_namesakes_is_told_apart) {
    static OlEntry entries[OL_MAX_POOL];
    static char paths[OL_MAX_POOL][32];
    for (int copies = 0; copies < 2; copies++) {
        for (int i = 0; i < OL_MAX_POOL; i++) {
            snprintf(paths[i], sizeof *paths, "/class/%d/Bot", copies ? 0 : i);
            entries[i] = (OlEntry){"Bot", "1", .path = paths[i]};
        }
        entries[0].name = "Bot (3)";
        ol_label_entries(entries, OL_MAX_POOL);
        assert_string_equal(entries[3].label, copies ? "Bot (4)" : "Bot (3/Bot)");
        assert_string_equal(entries[1999].label, copies ? "Bot (2000)" : "Bot (1999/Bot)");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_share_a_rank_in_every_form),
        cmocka_unit_test(wide_figures_stay_apart_and_no_interval_looks_certain),
        cmocka_unit_test(a_rumble_says_what_its_figures_are_and_that_it_is_unfinished),
        cmocka_unit_test(the_csv_names_the_authors),
        cmocka_unit_test(a_bot_that_is_left_out_counts_in_nobodys_survival),
        cmocka_unit_test(subjects_may_differ_in_their_own_settings_and_no_others),
        cmocka_unit_test(a_released_rumble_opens_whole),
        cmocka_unit_test(a_full_pool_of_namesakes_is_told_apart),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
