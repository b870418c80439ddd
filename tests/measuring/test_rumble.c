#include "arena/results/compare.h"
#include "arena/results/csv.h"
#include "arena/results/figures.h"
#include "arena/results/ranking.h"
#include "arena/results/saved.h"
#include "arena/results/table.h"
#include "script.h"
#include "tests/harness/shell.h"
#include "tests/testing.h"

#include <outlast/random.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 40 };

// Bots "0", "1" and so on. Bot i scores 100 (i + 1) in every battle, but for luck.
typedef struct Pool {
    char names[MOST][16];
    OlEntry entries[MOST];
    OlRumbleSetup setup;
    double points[MOST];
    double luck; // a score is off by up to this part of itself
    OlRandom random;
} Pool;

static Pool pool;
static OlError error;

static void fill_pool(int count, int sides, int battles, bool has_subject) {
    pool = (Pool){.setup = {"simulator", "melee", "--timeout 30", 7, sides, 1, battles,
                            pool.entries, count, has_subject}};
    for (int i = 0; i < count; i++) {
        snprintf(pool.names[i], sizeof pool.names[i], "%d", i);
        pool.entries[i] = (OlEntry){.name = pool.names[i], .version = "1", .path = ""};
        pool.points[i] = 100 * (i + 1);
    }
}

static OlRumble *create(void) {
    ol_label_entries(pool.entries, pool.setup.entry_count);
    OlRumble *rumble = ol_rumble_create(&pool.setup, &error);
    assert_non_null(rumble);
    return rumble;
}

// The higher a bot's number, the longer it lives.
static void play(OlRumble *rumble, int battle) {
    int entries[OL_MAX_BOTS];
    const int count = ol_rumble_lineup(rumble, battle, entries);
    if (count == 0) {
        return;
    }
    static OlParticipant bots[MOST];
    OlScore scores[MOST];
    for (int i = 0; i < count; i++) {
        const int id = entries[i];
        bots[i] = (OlParticipant){id, OL_NO_TEAM, .ours = pool.setup.has_subject && id == 0};
        memcpy(bots[i].name, pool.entries[id].label, OL_NAME_BYTES);
        const double luck = ol_random_between(&pool.random, -pool.luck, pool.luck);
        scores[i] = (OlScore){id, .total = round(pool.points[id] * (1 + luck))};
    }
    OlStats *stats = ol_stats_create("simulator");
    const OlRecordSink sink = ol_stats_sink(stats);
    sink.game_started(stats, &(OlGameRecord){.game_type = "melee",
                                             .rounds = 1,
                                             .participants = bots,
                                             .participant_count = count});
    for (int i = 0; i < count; i++) {
        const OlBotRecord bot = {.id = entries[i]};
        sink.turn_played(
            stats, &(OlTurnRecord){.round = 1, .turn = bot.id + 1, .bots = &bot, .bot_count = 1});
    }
    const OlResults results = {.scores = scores, .score_count = count};
    sink.round_ended(stats, &results);
    sink.game_ended(stats, &results);
    assert_true(ol_rumble_add(rumble, battle, stats, battle == 1 ? "two.battle.gz" : NULL, &error));
    assert_false(ol_rumble_add(rumble, battle, stats, NULL, &error));
    ol_stats_destroy(stats);
}

static OlRumble *play_all(OlRumble *rumble) {
    for (int battle = 0; battle < ol_rumble_setup(rumble)->battles; battle++) {
        play(rumble, battle);
    }
    assert_int_equal(ol_rumble_remaining(rumble), 0);
    return rumble;
}

static cJSON *finish(OlRumble *rumble) {
    assert_true(ol_save_json(ol_rumble_to_json(rumble), "rumble.json"));
    ol_rumble_destroy(rumble);
    return load("rumble.json");
}

static double item(const cJSON *bot, const char *list, int index) {
    return cJSON_GetNumberValue(cJSON_GetArrayItem(ol_json_field(bot, list), index));
}

static void expect_meetings(const cJSON *json, int least, int most) {
    const int count = pool.setup.entry_count;
    for (int i = 0; i < count; i++) {
        const cJSON *bot = cJSON_GetArrayItem(ol_json_field(json, "bots"), i);
        for (int other = 0; other < count; other++) {
            assert_in_range(item(bot, "meetings", other), i == other ? 0 : least,
                            i == other ? 0 : most);
        }
    }
}

TEST(duels_are_a_round_robin) {
    for (int count = 2; count <= 9; count++) {
        fill_pool(count, 2, 0, false);
        cJSON *json = finish(play_all(create()));
        expect_meetings(json, 1, 1);
        cJSON_Delete(json);
    }
}

// Each pair's due is 10.3 meetings. Line-ups drawn blindly would give some 3, and some 20.
TEST(pairs_meet_about_equally_often_in_melees) {
    fill_pool(30, 10, 100, false);
    cJSON *json = finish(play_all(create()));
    expect_meetings(json, 7, 14);
    for (int i = 0; i < 30; i++) {
        assert_in_range(figure(bot_named(json, pool.names[i]), "battles"), 33, 34);
    }
    cJSON_Delete(json);
}

TEST(aps_is_the_mean_over_opponents_and_not_over_battles) {
    fill_pool(3, 2, 4, false);
    cJSON *json = finish(play_all(create()));
    const cJSON *best = cJSON_GetArrayItem(ol_json_field(json, "bots"), 0);
    assert_ptr_equal(best, bot_named(json, "2"));
    assert_near(figure(best, "aps"), (60 + 75) / 2.0, 1e-4);
    assert_near(figure(bot_named(json, "1"), "aps"), (40 + 200 / 3.0) / 2, 1e-4);
    assert_true(isnan(item(best, "pairwise", 0)));
    assert_near(item(best, "pairwise", 1), 60, 0);
    assert_near(item(bot_named(json, "0"), "pairwise", 1), 33.33, 0);
    assert_near(figure(best, "survival_rate"), 100, 0);
    cJSON_Delete(json);

    fill_pool(5, 10, 0, false);
    json = finish(play_all(create()));
    assert_near(figure(bot_named(json, "1"), "survival_rate"), 25, 0);
    cJSON_Delete(json);
}

// Against the APS that endless battles would give, which a long run stands for.
static void expect_coverage(int count, int sides, int battles, bool has_subject) {
    enum { RUNS = 200 };
    double truth = 0;
    int covered = 0;
    for (int run = -1; run < RUNS; run++) {
        fill_pool(count, sides, run < 0 ? 6000 : battles, has_subject);
        pool.points[0] = 400;
        pool.luck = 0.3;
        pool.setup.seed = pool.random.state = 1000 + run;
        OlRumble *rumble = play_all(create());
        OlRank *ranks = ol_ranking_create(rumble), *rank = ranks;
        while (rank->standing.index != 0) {
            rank++;
        }
        truth = run < 0 ? rank->aps.value : truth;
        covered += run >= 0 && rank->aps.low <= truth && truth <= rank->aps.high;
        assert_true(rank->aps.high - rank->aps.low < 25);
        ol_ranking_destroy(ranks, rumble);
        ol_rumble_destroy(rumble);
    }
    assert_true(covered >= 0.9 * RUNS);
}

TEST(intervals_hold_the_true_aps) {
    expect_coverage(28, 10, 20, true);
    expect_coverage(16, 10, 0, false);
    expect_coverage(8, 2, 0, false);
    expect_coverage(8, 2, 84, false);
}

TEST(a_bot_that_is_left_out_changes_only_its_own_seats) {
    fill_pool(14, 5, 20, true);
    OlRumble *whole = create(), *rumble = create();
    play(rumble, 0);
    int planned[OL_MAX_BOTS], played[OL_MAX_BOTS];
    ol_rumble_lineup(whole, 0, planned);
    const int broken = planned[2];
    ol_rumble_leave_out(rumble, broken, "it does not boot");
    for (int battle = 1; battle < 20; battle++) {
        assert_int_equal(ol_rumble_lineup(whole, battle, planned), 5);
        assert_int_equal(ol_rumble_lineup(rumble, battle, played), 5);
        assert_int_equal(played[0], 0);
        for (int seat = 0; seat < 5; seat++) {
            assert_int_equal(played[seat] == planned[seat], planned[seat] != broken);
        }
    }
    ol_rumble_destroy(whole);
    cJSON *json = finish(play_all(rumble));
    double sum = 0;
    for (int i = 1; i < 14; i++) {
        sum += i == broken ? 0 : 100.0 / (i + 2);
    }
    assert_near(figure(bot_named(json, "0"), "aps"), sum / 12, 1e-4);
    const cJSON *last = cJSON_GetArrayItem(ol_json_field(json, "bots"), 13);
    assert_true(isnan(figure(last, "aps")));
    assert_string_equal(cJSON_GetStringValue(ol_json_field(last, "left_out")), "it does not boot");
    cJSON_Delete(json);
}

TEST(the_rest_go_on_when_nobody_can_take_the_seat) {
    for (int sides = 2; sides <= 4; sides += 2) {
        fill_pool(4, sides, 0, false);
        OlRumble *rumble = create();
        ol_rumble_leave_out(rumble, 1, "broken");
        assert_int_equal(ol_rumble_remaining(rumble), 3);
        cJSON *json = finish(play_all(rumble));
        assert_near(figure(bot_named(json, "0"), "aps"), (25 + 20) / 2.0, 1e-4);
        cJSON_Delete(json);
    }
}

static OlRumble *resume(void) {
    OlRumble *saved = load_rumble("rumble.json", &error);
    OlRumble *rumble = ol_rumble_resume(saved, &pool.setup, &error);
    ol_rumble_destroy(saved);
    return rumble;
}

TEST(a_resumed_rumble_ends_like_an_unbroken_one) {
    cJSON *results[2];
    for (int resumed = 0; resumed < 2; resumed++) {
        fill_pool(12, 5, resumed ? 6 : 9, true);
        pool.luck = 0.3;
        OlRumble *rumble = create();
        ol_rumble_leave_out(rumble, 3, "broken");
        play(rumble, 4);
        play(rumble, 1);
        if (resumed) {
            cJSON_Delete(finish(rumble));
            pool.setup.battles = 9;
            rumble = resume();
            assert_non_null(rumble);
            assert_null(ol_rumble_left_out(rumble, 3));
            ol_rumble_leave_out(rumble, 3, "broken");
            assert_int_equal(ol_rumble_remaining(rumble), 7);
        }
        results[resumed] = finish(play_all(rumble));
    }
    assert_true(cJSON_Compare(results[0], results[1], true));
    expect_output(0, "cat rumble.json", "two.battle.gz");
    cJSON_Delete(results[0]);
    cJSON_Delete(results[1]);

    pool.entries[5].version = "2";
    assert_null(resume());
    assert_string_equal(error.text, "it has \"5 1\" in the place of \"5 2\"");
    expect_status(0, "sed 's/\"number\":\t5/\"number\": 50/' rumble.json >damaged.json");
    assert_null(load_rumble("damaged.json", &error));
    assert_non_null(strstr(error.text, "battle 50"));
}

TEST(the_parts_of_a_rumble_merge_into_the_whole) {
    fill_pool(12, 5, 6, true);
    OlRumble *whole = create();
    ol_rumble_leave_out(whole, 3, "broken");
    cJSON *expected = finish(play_all(whole));
    OlRumble *parts[2];
    for (int part = 0; part < 2; part++) {
        OlRumble *rumble = parts[part] = create();
        ol_rumble_leave_out(rumble, 3, "broken");
        for (int battle = 0; battle < 3; battle++) {
            play(rumble, 3 * part + battle);
        }
    }
    assert_true(ol_rumble_merge(parts[0], parts[1], &error));
    assert_false(ol_rumble_merge(parts[0], parts[1], &error));
    assert_non_null(strstr(error.text, "battle 4 is counted already"));
    ol_rumble_destroy(parts[1]);
    cJSON *merged = finish(parts[0]);
    assert_true(cJSON_Compare(expected, merged, true));
    cJSON_Delete(expected);
    cJSON_Delete(merged);
}

TEST(two_subjects_are_compared_on_the_lineups_that_both_met) {
    fill_pool(7, 3, 9, true);
    OlRumble *a = play_all(create());
    pool.entries[0].name = "new";
    pool.points[0] = 200;
    OlRumble *b = create();
    for (int battle = 5; battle >= 0; battle--) {
        play(b, battle);
    }
    OlComparison comparison;
    OlError cause;
    assert_true(ol_rumble_compare(a, b, &comparison, &cause));
    double gain = 0;
    for (int i = 1; i < 7; i++) {
        gain += (200.0 / (i + 3) - 100.0 / (i + 2)) / 6;
    }
    assert_int_equal(comparison.pairs, 6);
    assert_near(comparison.difference.value, gain, 1e-9);
    assert_true(isnan(comparison.difference.low)); // these battles have no luck to show
    assert_near(comparison.b_aps.value - comparison.a_aps.value, gain, 1e-9);
    ol_rumble_destroy(b);

    pool.setup.seed = 8;
    b = play_all(create());
    assert_false(ol_rumble_compare(a, b, &comparison, &cause));
    assert_non_null(strstr(cause.text, "seed is 8, not 7"));
    ol_rumble_destroy(a);
    ol_rumble_destroy(b);
}

TEST(names_stay_text_in_the_csv_and_the_table) {
    fill_pool(3, 2, 0, false);
    pool.entries[2].name = "=1+1";
    pool.entries[1].name = "a,\"b\"\xE2\x80\xAE";
    OlRumble *rumble = create();
    ol_rumble_leave_out(rumble, 0, "said \033[2J");
    cJSON *json = finish(play_all(rumble));
    assert_true(ol_save_csv(json, "rumble.csv"));
    expect_output(0, "cat rumble.csv", "\n1,\"'=1+1\",\"1\",60.0000,,,100.0000,1,1,300,1,");
    expect_output(0, "cat rumble.csv", "\n2,\"a,\"\"b\"\"");
    FILE *table = fopen("table", "w");
    ol_print_results(json, table);
    fclose(table);
    expect_output(0, "cat table", "2  a,\"b\"?     40.00");
    expect_output(0, "cat table", "Left out: 0: said ?[2J\n");
    cJSON_Delete(json);
}

TEST(namesakes_are_told_apart_by_version_or_directory) {
    OlEntry entries[] = {
        {"Bot", "1", .path = "/home/old/Bot"}, {"Bot", "1", .path = "/home/bold/Bot"},
        {"Bot", "2", .path = "/home/new/Bot"}, {"Own", "1", .path = "/a/Own"},
        {"Own", "1", .path = "/a/Own"},        {"gruwel", "1", .path = ""},
        {"gruwel", "1", .path = "/a/Copy"},
    };
    const char *expected[] = {"Bot (old/Bot)", "Bot (bold/Bot)", "Bot 2",        "Own",
                              "Own (2)",       "gruwel",         "gruwel (Copy)"};
    ol_label_entries(entries, 7);
    for (int i = 0; i < 7; i++) {
        assert_string_equal(entries[i].label, expected[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(duels_are_a_round_robin),
        cmocka_unit_test(pairs_meet_about_equally_often_in_melees),
        cmocka_unit_test(aps_is_the_mean_over_opponents_and_not_over_battles),
        cmocka_unit_test(intervals_hold_the_true_aps),
        cmocka_unit_test(a_bot_that_is_left_out_changes_only_its_own_seats),
        cmocka_unit_test(the_rest_go_on_when_nobody_can_take_the_seat),
        cmocka_unit_test(a_resumed_rumble_ends_like_an_unbroken_one),
        cmocka_unit_test(the_parts_of_a_rumble_merge_into_the_whole),
        cmocka_unit_test(two_subjects_are_compared_on_the_lineups_that_both_met),
        cmocka_unit_test(names_stay_text_in_the_csv_and_the_table),
        cmocka_unit_test(namesakes_are_told_apart_by_version_or_directory),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
