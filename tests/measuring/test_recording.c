#include "arena/recording/recording.h"
#include "script.h"
#include "tests/harness/shell.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>

static OlError error;

static void record(const Script *script, const char *directory) {
    OlRecorder *recorder = ol_recorder_open(directory, "game", &error);
    assert_non_null(recorder);
    script_play(script, ol_recorder_sink(recorder));
    assert_true(ol_recorder_close(recorder, &error));
}

static cJSON *statistics_of(const char *path) {
    OlStats *stats = ol_stats_create("recording");
    if (!ol_recording_read(path, ol_stats_sink(stats), &error)) {
        fail_msg("%s", error.text);
    }
    cJSON *json = ol_stats_to_json(stats);
    ol_stats_destroy(stats);
    return json;
}

static void keep_rules(void *context, const OlGameRecord *game) {
    *(OlRules *)context = game->rules;
}

TEST(a_classic_game_reads_back_with_its_rule_book_and_skipped_turns) {
    Script script = script_default();
    script.rules = ol_classic_rules(1200, 700);
    record(&script, "new/folder");
    OlRules rules = {0};
    assert_true(ol_recording_read("new/folder/game.battle.gz",
                                  (OlRecordSink){.context = &rules, .game_started = keep_rules},
                                  &error));
    assert_true(rules.square_bots && rules.hit_delay == 1 && rules.width == 1200);

    OlStats *live = ol_stats_create("recording");
    script_play(&script, ol_stats_sink(live));
    cJSON *expected = ol_stats_to_json(live), *read = statistics_of("new/folder/game.battle.gz");
    assert_near(figure(bot_named(read, "ann"), "skipped_turns"), 2, 0);
    assert_true(cJSON_Compare(expected, read, true));
    cJSON_Delete(expected);
    cJSON_Delete(read);
    ol_stats_destroy(live);
}

// Two RamFire as a team against TrackFire. The figures were counted in the file with jq.
TEST(the_official_recorder_is_understood) {
    expect_status(0, "cp \"$DATA/official-recorder.battle.gz\" .");
    cJSON *json = statistics_of("official-recorder.battle.gz");
    const cJSON *team = bot_named(json, "Rammers"), *loner = bot_named(json, "Track Fire");
    assert_near(figure(json, "turns"), 307, 0);
    assert_near(figure(team, "score"), 362, 0);
    assert_near(figure(team, "last_alive"), 1, 0);
    assert_near(figure(team, "shots"), 11, 0);
    assert_near(figure(loner, "ram_damage"), 0, 0);
    assert_near(figure(loner, "hits"), 15, 0);
    assert_true(isnan(figure(loner, "skipped_turns")));
    cJSON_Delete(json);
}

// The figures are those that the simulator gave when it made the file.
TEST(a_recording_of_release_1_0_0_reads_as_it_did) {
    expect_status(0, "cp \"$DATA/outlast-1.0.0.battle.gz\" .");
    cJSON *json = statistics_of("outlast-1.0.0.battle.gz");
    const cJSON *bot = bot_named(json, "gruwel");
    assert_near(figure(json, "turns"), 279, 0);
    assert_near(figure(bot, "score"), 152, 0.5);
    assert_near(figure(bot, "shots"), 16, 0);
    assert_near(figure(bot, "hits"), 9, 0);
    assert_near(figure(bot, "skipped_turns"), 0, 0);
    assert_true(cJSON_IsTrue(ol_json_field(bot, "ours")));
    cJSON_Delete(json);
}

TEST(colours_and_radar_sweeps_are_recorded_in_the_official_fields) {
    expect_status(0, "cp \"$DATA/official-recorder.battle.gz\" .");
    OlRecorder *recorder = ol_recorder_open(".", "again", &error);
    assert_true(
        ol_recording_read("official-recorder.battle.gz", ol_recorder_sink(recorder), &error));
    assert_true(ol_recorder_close(recorder, &error));
    const char *tick = expect_status(0, "gzip -dc again.battle.gz | grep '\"turnNumber\":39,'");
    assert_non_null(strstr(tick, "\"bodyColor\":\"#999999\",\"turretColor\":\"#888888\""));
    assert_non_null(strstr(tick, "\"color\":\"#FF69B4\""));
    assert_near(strtod(strstr(tick, "\"radarSweep\":") + strlen("\"radarSweep\":"), NULL), -10,
                1e-9);
}

typedef struct Games {
    OlGameRecord records[4];
    OlParticipant first_bots[4];
    int turns[4];
    int count;
} Games;

static void note_game(void *context, const OlGameRecord *game) {
    Games *games = context;
    games->first_bots[games->count] = game->participants[0];
    games->records[games->count++] = *game;
}

static void note_turn(void *context, const OlTurnRecord *turn) {
    (void)turn;
    Games *games = context;
    games->turns[games->count - 1]++;
}

static Games games_in(const char *path) {
    Games games = {0};
    const OlRecordSink sink = {&games, .game_started = note_game, .turn_played = note_turn};
    if (!ol_recording_read_games(path, sink, &error)) {
        fail_msg("%s", error.text);
    }
    return games;
}

TEST(a_game_that_lacks_its_start_is_inferred) {
    expect_status(0, "gzip -dc \"$DATA/official-recorder.battle.gz\" | sed 1,100d | gzip > late");
    const Games games = games_in("late");
    assert_int_equal(games.count, 1);
    assert_int_equal(games.turns[0], 208);
    assert_int_equal(games.records[0].joined_round, 1);
    assert_int_equal(games.records[0].joined_turn, 100);
    assert_int_equal(games.records[0].participant_count, 3);
    assert_near(games.records[0].rules.height, 1000, 0);
    assert_string_equal(games.first_bots[0].name, "Track Fire");
    assert_false(ol_recording_read("late", (OlRecordSink){0}, &error));
    assert_non_null(strstr(error.text, "in the middle of a game"));
}

TEST(concatenated_games_are_told_apart_or_refused) {
    static const struct {
        const char *command;
        int turns[2];
    } CASES[] = {
        {"cat \"$DATA/official-recorder.battle.gz\" \"$DATA/outlast-1.0.0.battle.gz\"", {307, 279}},
        {"sed 50q official; cat ours", {49, 279}},
        {"cat ours; sed 1,300d official", {279, 8}},
        {"sed 50q ours; sed 1,300d official", {48, 8}},
        {"sed '1d;50q' official; sed 1,20d official", {49, 288}},
    };
    expect_status(0, "gzip -dc \"$DATA/official-recorder.battle.gz\" > official; "
                     "gzip -dc \"$DATA/outlast-1.0.0.battle.gz\" > ours");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char command[256];
        snprintf(command, sizeof command, "{ %s; } > both", CASES[i].command);
        expect_status(0, command);
        const Games games = games_in("both");
        assert_int_equal(games.count, 2);
        assert_int_equal(games.turns[0], CASES[i].turns[0]);
        assert_int_equal(games.turns[1], CASES[i].turns[1]);
        assert_false(ol_recording_read("both", (OlRecordSink){0}, &error));
        assert_non_null(strstr(error.text, " game"));
    }
}

TEST(an_unpacked_and_resaved_file_reads_alike) {
    expect_status(0, "gzip -dc \"$DATA/official-recorder.battle.gz\" | "
                     "{ printf '\\357\\273\\277'; sed 's/$/\\r/'; echo; } > saved.battle");
    cJSON *json = statistics_of("saved.battle");
    assert_near(figure(json, "turns"), 307, 0);
    cJSON_Delete(json);
}

TEST(no_recording_is_overwritten) {
    Script script = script_default();
    record(&script, "twice");
    script.rounds = 3;
    record(&script, "twice");
    cJSON *first = statistics_of("twice/game.battle.gz");
    cJSON *second = statistics_of("twice/game-2.battle.gz");
    assert_near(figure(first, "rounds"), 2, 0);
    assert_near(figure(second, "rounds"), 3, 0);
    cJSON_Delete(first);
    cJSON_Delete(second);
}

TEST(a_bad_file_is_refused_with_the_cause) {
    static const char *const CASES[][2] = {
        {"rm -f bad", "No such file"},
        {": > bad", "no game starts"},
        {"echo hello > bad", "no recording"},
        {"head -c 9000 \"$DATA/official-recorder.battle.gz\" > bad", "cut short"},
        {"gzip -dc \"$DATA/official-recorder.battle.gz\" | sed '5s/\"x\"/\"z\"/' > bad",
         "line 5: \"x\" is missing"},
        {"head -c 17000000 /dev/zero | tr '\\0' 1 | gzip -1 > bad", "longer than 16 MB"},
        {"cp \"$DATA/official-recorder.battle.gz\" a; { cat a; gzip -dc < a; } > bad",
         "what follows line 310"},
        {"rm bad; mkdir bad", "Is a directory"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        expect_status(0, CASES[i][0]);
        assert_false(ol_recording_read("bad", (OlRecordSink){0}, &error));
        if (!strstr(error.text, CASES[i][1])) {
            fail_msg("no \"%s\" in: %s", CASES[i][1], error.text);
        }
    }
}

TEST(a_write_that_fails_is_reported) {
    expect_output(2, "touch file; outlast-sim --rounds 1 --record file/in", "Not a directory");
    expect_output(1,
                  "trap '' XFSZ; ulimit -f 8; "
                  "outlast-sim --brains gruwel:2 --rounds 1 --record full",
                  "cannot write full/sim-001.battle.gz: File too large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_classic_game_reads_back_with_its_rule_book_and_skipped_turns),
        cmocka_unit_test(the_official_recorder_is_understood),
        cmocka_unit_test(a_recording_of_release_1_0_0_reads_as_it_did),
        cmocka_unit_test(colours_and_radar_sweeps_are_recorded_in_the_official_fields),
        cmocka_unit_test(a_game_that_lacks_its_start_is_inferred),
        cmocka_unit_test(concatenated_games_are_told_apart_or_refused),
        cmocka_unit_test(an_unpacked_and_resaved_file_reads_alike),
        cmocka_unit_test(no_recording_is_overwritten),
        cmocka_unit_test(a_bad_file_is_refused_with_the_cause),
        cmocka_unit_test(a_write_that_fails_is_reported),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
