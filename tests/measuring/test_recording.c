#include "arena/recording/recording.h"
#include "script.h"
#include "shell.h"
#include "tests/testing.h"

#include <string.h>

static char error[512];

static void record(const Script *script, const char *directory) {
    OlRecorder *recorder = ol_recorder_open(directory, "game", error, sizeof error);
    assert_non_null(recorder);
    script_play(script, ol_recorder_sink(recorder));
    assert_true(ol_recorder_close(recorder, error, sizeof error));
}

static cJSON *statistics_of(const char *path) {
    OlStats *stats = ol_stats_create("recording");
    if (!ol_recording_read(path, ol_stats_sink(stats), error, sizeof error)) {
        fail_msg("%s", error);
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
                                  error, sizeof error));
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
        {"rm bad; mkdir bad", "Is a directory"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        expect_status(0, CASES[i][0]);
        assert_false(ol_recording_read("bad", (OlRecordSink){0}, error, sizeof error));
        if (!strstr(error, CASES[i][1])) {
            fail_msg("no \"%s\" in: %s", CASES[i][1], error);
        }
    }
}

TEST(a_write_that_fails_is_reported) {
    expect_output(1, "touch file; outlast-sim --rounds 1 --record file/in", "Not a directory");
    expect_output(1,
                  "trap '' XFSZ; ulimit -f 8; "
                  "outlast-sim --brains gruwel:2 --rounds 1 --record full",
                  "cannot write full/sim-001.battle.gz: File too large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_classic_game_reads_back_with_its_rule_book_and_skipped_turns),
        cmocka_unit_test(the_official_recorder_is_understood),
        cmocka_unit_test(an_unpacked_and_resaved_file_reads_alike),
        cmocka_unit_test(no_recording_is_overwritten),
        cmocka_unit_test(a_bad_file_is_refused_with_the_cause),
        cmocka_unit_test(a_write_that_fails_is_reported),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
