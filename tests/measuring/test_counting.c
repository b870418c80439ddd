#include "arena/recording/recording.h"
#include "protocol/host/observer.h"
#include "script.h"
#include "tests/harness/shell.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>

static cJSON *count(const Script *scripts, int script_count) {
    OlStats *stats = ol_stats_create("simulator");
    for (int i = 0; i < script_count; i++) {
        script_play(&scripts[i], ol_stats_sink(stats));
    }
    cJSON *json = ol_stats_to_json(stats);
    ol_stats_destroy(stats);
    return json;
}

TEST(every_figure_is_as_on_paper) {
    const Script script = script_default();
    cJSON *json = count(&script, 1);
    const cJSON *ann = bot_named(json, "ann"), *bob = bot_named(json, "bob");
    assert_ptr_equal(cJSON_GetArrayItem(ol_json_field(json, "bots"), 0), bob);
    assert_true(cJSON_IsTrue(ol_json_field(bob, "ours")));
    assert_true(cJSON_IsFalse(ol_json_field(ann, "ours")));
    const struct {
        const cJSON *of;
        const char *key;
        double value;
    } expected[] = {
        {json, "rounds", 2},        {json, "turns", 20},
        {json, "ours_to_field", 3}, {bob, "score", 120},
        {bob, "survival", 110},     {bob, "bullet_damage", 10},
        {bob, "share", 60},         {bob, "last_alive", 2},
        {bob, "mean_place", 1},     {bob, "shots", 4},
        {bob, "hit_rate", 50},      {bob, "longest_still", 9},
        {ann, "ours_ratio", 2},     {ann, "last_alive", 0},
        {ann, "mean_place", 2},     {ann, "damage_taken", 20},
        {ann, "wall_hits", 2},      {ann, "skipped_turns", 2},
        {ann, "longest_still", 0},  {bot_named(json, "cy"), "longest_still", 0},
    };
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        assert_near(figure(expected[i].of, expected[i].key), expected[i].value, 0);
    }
    cJSON_Delete(json);
}

TEST(what_is_not_known_is_null) {
    const Script script = script_default();
    cJSON *json = count(&script, 1);
    assert_true(isnan(figure(bot_named(json, "bob"), "skipped_turns")));
    assert_near(figure(bot_named(json, "cy"), "skipped_turns"), 0, 0);
    assert_true(isnan(figure(bot_named(json, "ann"), "hit_rate")));
    assert_true(isnan(interval_end(bot_named(json, "ann"), "share_interval", 0)));
    cJSON_Delete(json);
}

TEST(a_battle_is_one_sample_however_many_rounds_it_has) {
    Script scripts[] = {script_default(), script_default(), script_default()};
    for (int i = 0; i < 3; i++) {
        scripts[i].rounds = 35;
        scripts[i].points[0] += i - 1;
        scripts[i].points[1] -= i - 1;
    }
    cJSON *json = count(scripts, 3);
    // Its shares were 61, 60 and 59.
    assert_near(interval_end(bot_named(json, "bob"), "share_interval", 1), 60 + 4.3027 / sqrt(3),
                1e-3);
    cJSON_Delete(json);
}

TEST(a_lone_battle_is_cut_into_blocks) {
    Script script = script_default();
    script.rounds = 12;
    cJSON *json = count(&script, 1);
    const cJSON *blocks = ol_json_field(json, "per_block");
    assert_int_equal(cJSON_GetArraySize(blocks), 5);
    double rounds = 0;
    for (const cJSON *block = blocks->child; block; block = block->next) {
        assert_near(interval_end(block, "scores", 0), 60 * figure(block, "rounds"), 0);
        rounds += figure(block, "rounds");
    }
    assert_near(rounds, 12, 0);
    // Every round was won, in five blocks: Wilson's interval with four degrees of freedom.
    assert_near(interval_end(bot_named(json, "bob"), "last_alive_rate_interval", 0),
                100 * 12 / (12 + 2.7764 * 2.7764), 1e-3);
    cJSON_Delete(json);
}

static void start_as_longer(void *stats, const OlGameRecord *game) {
    OlGameRecord longer = *game;
    longer.rounds = 35;
    ol_stats_sink(stats).game_started(stats, &longer);
}

TEST(a_game_that_ends_early_has_no_intervals) {
    Script script = script_default();
    for (script.rounds = 3; script.rounds < 20; script.rounds += 9) {
        OlStats *stats = ol_stats_create("simulator");
        OlRecordSink sink = ol_stats_sink(stats);
        sink.game_started = start_as_longer;
        script_play(&script, sink);
        cJSON *json = ol_stats_to_json(stats);
        assert_near(figure(bot_named(json, "bob"), "share"), 60, 0);
        assert_true(isnan(interval_end(bot_named(json, "bob"), "share_interval", 0)));
        assert_true(isnan(interval_end(bot_named(json, "bob"), "last_alive_rate_interval", 0)));
        cJSON_Delete(json);
        ol_stats_destroy(stats);
    }
}

static void start_as_one_team(void *stats, const OlGameRecord *game) {
    static OlParticipant bots[OL_MAX_BOTS];
    OlGameRecord joined = *game;
    joined.participants = bots;
    for (int i = 0; i < game->participant_count; i++) {
        bots[i] = game->participants[i];
        bots[i].team_id = 1;
    }
    ol_stats_sink(stats).game_started(stats, &joined);
}

// The sum over all sides of the tallies from `first` to `last`.
static double recorded(const char *name, bool as_one_team, OlTally first, OlTally last) {
    char path[4096];
    OlError error;
    snprintf(path, sizeof path, "%s/%s", getenv("DATA"), name);
    OlStats *stats = ol_stats_create("recording");
    OlRecordSink sink = ol_stats_sink(stats);
    sink.game_started = as_one_team ? start_as_one_team : sink.game_started;
    assert_true(ol_recording_read_games(path, sink, &error));
    double sum = 0;
    for (int row = 0; row < ol_stats_totals(stats)->row_count; row++) {
        for (OlTally tally = first; tally <= last; tally++) {
            sum += ol_stats_totals(stats)->rows[row].tallies[tally];
        }
    }
    ol_stats_destroy(stats);
    return sum;
}

// Were all bots one team, it would have taken from itself all that the server paid for harm.
TEST(points_off_teammates_are_those_that_the_server_pays) {
    const char *names[] = {"official-recorder.battle.gz", "outlast-1.0.0.battle.gz"};
    for (int i = 0; i < 2; i++) {
        const double paid =
            recorded(names[i], false, OL_TALLY_BULLET_DAMAGE, OL_TALLY_RAM_KILL_BONUS);
        const double friendly =
            recorded(names[i], true, OL_TALLY_FRIENDLY_POINTS, OL_TALLY_FRIENDLY_POINTS);
        print_message("%s: %.1f points paid, %.1f worked out\n", names[i], paid, friendly);
        assert_true(paid > 50);
        assert_near(friendly, paid, 3); // the server rounds each of its figures
    }
}

TEST(a_team_is_shown_what_it_took_from_itself_where_that_pays) {
    Script script = script_default();
    script.bots[0].team_id = script.bots[1].team_id = 1;
    for (int classic = 0; classic < 2; classic++) {
        script.rules = classic ? ol_classic_rules(800, 600) : script.rules;
        OlStats *stats = ol_stats_create("simulator");
        script_play(&script, ol_stats_sink(stats));
        cJSON *json = ol_stats_to_json(stats);
        assert_near(figure(bot_named(json, "bob"), "friendly_points"), classic ? 0 : 20, 0);
        assert_near(figure(bot_named(json, "cy"), "friendly_points"), 0, 0);
        char table[2048] = "";
        FILE *out = fmemopen(table, sizeof table, "w");
        ol_stats_print(stats, out);
        fclose(out);
        assert_int_equal(strstr(table, " teammates\n") != NULL, !classic);
        assert_int_equal(strstr(table, " 20\n") != NULL, !classic);
        cJSON_Delete(json);
        ol_stats_destroy(stats);
    }
}

TEST(an_aborted_game_is_left_out) {
    Script scripts[] = {script_default(), script_default(), script_default()};
    scripts[0].aborted = scripts[2].aborted = true;
    cJSON *json = count(scripts, 3);
    assert_near(figure(json, "rounds"), 2, 0);
    assert_near(figure(bot_named(json, "bob"), "shots"), 4, 0);
    cJSON_Delete(json);
}

TEST(namesakes_are_numbered_and_ours_keeps_the_name) {
    Script script = script_default();
    for (int i = 0; i < SCRIPT_BOTS; i++) {
        snprintf(script.bots[i].name, OL_NAME_BYTES, "twin");
    }
    cJSON *json = count(&script, 1);
    assert_near(figure(bot_named(json, "twin"), "share"), 60, 0);
    assert_near(figure(bot_named(json, "twin (2)"), "share"), 30, 0);
    assert_near(figure(bot_named(json, "twin (3)"), "share"), 10, 0);
    cJSON_Delete(json);
}

TEST(a_team_is_one_row_even_with_the_id_of_a_bot) {
    Script script = script_default();
    for (int i = 0; i < 2; i++) {
        script.bots[i].team_id = script.bots[2].id;
        snprintf(script.bots[i].team_name, OL_NAME_BYTES, "pair");
    }
    cJSON *json = count(&script, 1);
    const cJSON *pair = bot_named(json, "pair");
    assert_int_equal(cJSON_GetArraySize(ol_json_field(json, "bots")), 2);
    assert_near(figure(pair, "share"), 90, 0);
    assert_near(figure(pair, "last_alive"), 2, 0);
    assert_near(figure(pair, "hits"), 0, 0);
    assert_near(figure(pair, "friendly_hits"), 2, 0);
    assert_near(figure(pair, "longest_still"), 6, 0); // then the round was won
    cJSON_Delete(json);
}

TEST(a_name_cannot_steer_the_terminal) {
    Script script = script_default();
    snprintf(script.bots[0].name, OL_NAME_BYTES, "\033[2J%%s\nZoë");
    OlStats *stats = ol_stats_create("simulator");
    script_play(&script, ol_stats_sink(stats));
    char *table = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&table, &size);
    ol_stats_print(stats, out);
    fclose(out);
    assert_non_null(strstr(table, "  1 *bob           120  60.0"));
    assert_non_null(strstr(table, "  2  ?[2J%s?Zoë     60  30.0"));
    free(table);
    ol_stats_destroy(stats);
}

// Passes a message on as a server before 0.36.0 would have sent it.
static void read_as_old(void *reader, const char *text) {
    cJSON *message = cJSON_Parse(text);
    const cJSON *rows = ol_json_field(message, "results");
    for (cJSON *row = rows ? rows->child : NULL; row; row = row->next) {
        cJSON_DeleteItemFromObject(row, "isTeam");
    }
    assert_true(ol_observer_read(reader, message, &(OlJsonReader){0}));
    cJSON_Delete(message);
}

TEST(an_observer_keeps_faults_and_knows_teams_without_being_told) {
    Script script = script_default();
    for (int i = 0; i < 2; i++) {
        script.bots[i].team_id = script.bots[2].id;
        snprintf(script.bots[i].team_name, OL_NAME_BYTES, "pair");
    }
    script.fault = &(OlFault){script.bots[0].id, OL_FAULT_REJECTED, "NaN"};
    OlStats *stats = ol_stats_create("recording");
    OlObserverReader *reader = ol_observer_reader_create(ol_stats_sink(stats));
    static OlObserverWriter writer = {.emit = read_as_old};
    writer.context = reader;
    script_play(&script, ol_observer_writer_sink(&writer));
    cJSON *json = ol_stats_to_json(stats);
    assert_near(figure(bot_named(json, "pair"), "score"), 180, 0);
    assert_near(figure(bot_named(json, "cy"), "score"), 20, 0);
    const cJSON *fault = ol_json_field(bot_named(json, "pair"), "faults")->child;
    assert_string_equal(cJSON_GetStringValue(ol_json_field(fault, "kind")), "rejected");
    assert_string_equal(cJSON_GetStringValue(ol_json_field(fault, "cause")), "NaN");
    cJSON_Delete(json);
    ol_observer_reader_destroy(reader);
    ol_stats_destroy(stats);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_figure_is_as_on_paper),
        cmocka_unit_test(what_is_not_known_is_null),
        cmocka_unit_test(a_battle_is_one_sample_however_many_rounds_it_has),
        cmocka_unit_test(a_lone_battle_is_cut_into_blocks),
        cmocka_unit_test(a_game_that_ends_early_has_no_intervals),
        cmocka_unit_test(points_off_teammates_are_those_that_the_server_pays),
        cmocka_unit_test(a_team_is_shown_what_it_took_from_itself_where_that_pays),
        cmocka_unit_test(an_aborted_game_is_left_out),
        cmocka_unit_test(namesakes_are_numbered_and_ours_keeps_the_name),
        cmocka_unit_test(a_team_is_one_row_even_with_the_id_of_a_bot),
        cmocka_unit_test(a_name_cannot_steer_the_terminal),
        cmocka_unit_test(an_observer_keeps_faults_and_knows_teams_without_being_told),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
