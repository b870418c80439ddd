#include "arena/recording/recording.h"
#include "script.h"
#include "tests/harness/shell.h"
#include "tests/testing.h"

#include <string.h>

static void record(const Script *script, const char *name) {
    OlError error;
    OlRecorder *recorder = ol_recorder_open(".", name, &error);
    assert_non_null(recorder);
    script_play(script, ol_recorder_sink(recorder));
    assert_true(ol_recorder_close(recorder, &error));
}

static int occurrences(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

TEST(a_picture_shows_paths_shots_and_deaths_where_they_were) {
    const Script script = script_default();
    record(&script, "plain");
    expect_output(0, "outlast-report plain.battle.gz --round 2 -o plain.svg", "*bob");
    const char *svg = expect_status(0, "cat plain.svg");
    static const char *const PARTS[] = {
        "Round 2: 3 bots, 10 turns", "d=\"M108+100l16+0", "M400+300L132+100", "1 of 2 shots hit",
        "translate(180 100)",        "died at turn 10",   "died at turn 7",   "with 96.0 energy",
    };
    for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++) {
        if (!strstr(svg, PARTS[i])) {
            fail_msg("the picture lacks %s", PARTS[i]);
        }
    }
    assert_int_equal(occurrences(svg, "xmlns"), 1);
    assert_int_equal(occurrences(svg, "href="), occurrences(svg, "href=\"#"));
}

TEST(a_page_has_the_standings_and_every_round) {
    const Script script = script_default();
    record(&script, "whole");
    expect_output(0, "outlast-report whole.battle.gz", "Wrote whole.html");
    const char *html = expect_status(0, "cat whole.html");
    assert_int_equal(occurrences(html, "{\"type\":\"round\""), 2);
    assert_non_null(strstr(html, "<bdi>bob</bdi>"));
}

TEST(names_stay_text) {
    Script script = script_default();
    snprintf(script.bots[0].name, OL_NAME_BYTES, "<script>&\"ë\001\xFF");
    record(&script, "<b>");
    const char *html = expect_status(0, "outlast-report '<b>.battle.gz' >&2 && cat '<b>.html'");
    html = strstr(html, "<!DOCTYPE");
    assert_non_null(strstr(html, "&#60;script&#62;&#38;&#34;&#235;&#65533;&#65533;"));
    assert_non_null(strstr(html, "\\u003cscript>&\\\"ë"));
    assert_int_equal(occurrences(html, "<script>&") + occurrences(html, "<b>.battle"), 0);
}

TEST(an_official_recording_is_drawn_even_if_cut_short) {
    expect_output(0, "outlast-report \"$DATA/official-recorder.battle.gz\" -o a.svg && cat a.svg",
                  "killed at 307 by #1 Ram Fire");
    expect_output(1,
                  "head -c 9000 \"$DATA/official-recorder.battle.gz\" > cut.battle.gz; "
                  "outlast-report cut.battle.gz",
                  "cut short");
    expect_output(0, "cat cut.html", "\n[20,[");
}

TEST(a_mistake_is_named_and_overwrites_nothing) {
    expect_status(0, "cp \"$DATA/official-recorder.battle.gz\" in.gz; outlast-report in.gz -o "
                     "kept.svg; cp kept.svg copy");
    expect_output(1, "outlast-report in.gz --round 2 -o kept.svg", "no round 2; its last is 1");
    expect_output(1, "outlast-report absent.gz -o kept.svg", "No such file");
    expect_output(2, "outlast-report in.gz -o in.gz", "must end in .html or .svg");
    expect_status(0, "cmp kept.svg copy");
}

TEST(a_recording_is_never_written_over) {
    expect_status(
        0, "cp \"$DATA/official-recorder.battle.gz\" a.battle.gz; cp a.battle.gz b.battle.gz; "
           "gzip -dc a.battle.gz > unpacked; ln -s a.battle.gz link.html");
    expect_output(2, "outlast-report --json a.battle.gz b.battle.gz", "holds something else");
    expect_output(2, "outlast-report --json unpacked unpacked", "holds something else");
    expect_output(2, "outlast-report -o link.html b.battle.gz", "holds something else");
    expect_output(2, "outlast-report --json b.html b.battle.gz", "use --output");
    expect_status(0, "cmp a.battle.gz b.battle.gz && gzip -dc a.battle.gz | cmp - unpacked");
}

TEST(only_a_file_of_the_same_kind_is_replaced) {
    expect_status(0,
                  "cp \"$DATA/official-recorder.battle.gz\" k.battle.gz; for i in 1 2; do "
                  "outlast-report k.battle.gz --json k.json && outlast-report k.battle.gz -o k.svg "
                  "|| exit; done; "
                  "mv k.html page.svg; mv k.svg picture.html; echo '<!DOCTYPE html>' > k.html; "
                  "echo '<svg/>' > k.svg; echo '{}' > k.json; cat k.* page.svg picture.html > all");
    static const char *const FLAGS[] = {"", "-o k.svg", "-o page.svg", "-o picture.html",
                                        "-o new.html --json k.json"};
    for (size_t i = 0; i < sizeof FLAGS / sizeof *FLAGS; i++) {
        char command[128];
        snprintf(command, sizeof command, "outlast-report k.battle.gz %s", FLAGS[i]);
        expect_output(2, command, "holds something else");
    }
    expect_status(0, "cat k.* page.svg picture.html | cmp - all && ! test -e new.html");
}

TEST(a_failure_leaves_the_old_files_whole) {
    Script script = script_default();
    record(&script, "good");
    script.aborted = true;
    record(&script, "aborted");
    expect_status(0,
                  "outlast-report good.battle.gz --json good.json; cat good.json good.html > all");
    expect_output(1, "outlast-report aborted.battle.gz --json good.json", "--json wrote nothing");
    expect_output(1, "trap '' XFSZ; ulimit -f 8; outlast-report good.battle.gz", "File too large");
    expect_status(0, "cat good.json good.html | cmp - all");
    expect_output(1, "outlast-report good.battle.gz > /dev/full", "standard output");
}

TEST(a_game_that_lacks_its_start_has_the_servers_points_and_a_note) {
    expect_output(0,
                  "gzip -dc \"$DATA/official-recorder.battle.gz\" | sed 1,100d > late; "
                  "outlast-report late --json late.json",
                  "recorded from turn 100 of round 1");
    cJSON *json = load("late.json");
    assert_near(figure(bot_named(json, "Rammers"), "score"), 362, 0);
    assert_near(figure(bot_named(json, "Track Fire"), "score"), 285, 0);
    cJSON_Delete(json);
    expect_output(0, "sed 's/\"isTeam\":false/\"isTeam\":true/' late > teams; outlast-report teams",
                  "does not say who is in which team");
}

TEST(concatenated_games_are_pooled_only_if_they_are_alike) {
    Script script = script_default();
    record(&script, "one");
    script.rounds = 3;
    record(&script, "two");
    expect_output(0, "cat one.battle.gz two.battle.gz > alike; outlast-report alike --json a.json",
                  "5 rounds in 2 battles");
    const char *text = expect_status(
        0, "cat one.battle.gz \"$DATA/official-recorder.battle.gz\" > mixed; outlast-report mixed");
    assert_non_null(strstr(text, "Game 2, counted apart"));
    assert_int_equal(occurrences(text, " in 1 battle"), 2);
    expect_output(1, "outlast-report mixed --json a.json", "game 2 does not belong");
    expect_output(0, "grep -c '{.type.:.game.,.width' mixed.html", "2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_shows_paths_shots_and_deaths_where_they_were),
        cmocka_unit_test(a_page_has_the_standings_and_every_round),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(an_official_recording_is_drawn_even_if_cut_short),
        cmocka_unit_test(a_mistake_is_named_and_overwrites_nothing),
        cmocka_unit_test(a_recording_is_never_written_over),
        cmocka_unit_test(only_a_file_of_the_same_kind_is_replaced),
        cmocka_unit_test(a_failure_leaves_the_old_files_whole),
        cmocka_unit_test(a_game_that_lacks_its_start_has_the_servers_points_and_a_note),
        cmocka_unit_test(concatenated_games_are_pooled_only_if_they_are_alike),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
