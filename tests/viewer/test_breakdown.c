// The player's figures, on real recordings of each venue, and the page's limit on size.
#include "arena/recording/recording.h"
#include "arena/results/fanout.h"
#include "arena/viewer/breakdown.h"
#include "arena/viewer/page.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>

#define OFFICIAL "../measuring/data/official-recorder.battle.gz"

static OlRoundSummary summary;
static struct Totals {
    double shots, hits, damage_taken, wall_hits;
} totals[OL_MAX_BOTS]; // by side
static OlError error;

static double number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(ol_json_field(object, key));
}

// Of a list of numbers, or with a key, of that field of each item.
static double sum(const cJSON *list, const char *key) {
    double total = 0;
    const cJSON *item;
    cJSON_ArrayForEach(item, list) { total += key ? number(item, key) : item->valuedouble; }
    return total;
}

static void game_started(void *context, const OlGameRecord *game) {
    ol_summary_start_game(context, game);
    memset(totals, 0, sizeof totals);
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    ol_summary_add_turn(context, turn);
}

static void round_ended(void *context, const OlResults *results) {
    (void)results;
    for (int i = 0; i < summary.roster.bot_count; i++) {
        const OlPolyline *line = &summary.bots[i].energy;
        const OlEnergyBudget *b = &summary.bots[i].budget;
        assert_near(line->points[0].y + b->gained - b->fired - b->bullets - b->walls -
                        b->collisions - b->other,
                    line->points[line->count - 1].y, 1e-6);
        cJSON *json = ol_breakdown(&summary, i);
        struct Totals *side = &totals[summary.roster.bot_sides[i]];
        side->shots += sum(ol_json_field(ol_json_field(json, "byPower"), "shots"), NULL);
        side->hits += sum(ol_json_field(ol_json_field(json, "byDistance"), "hits"), NULL);
        side->damage_taken += sum(ol_json_field(json, "hitBy"), "damage");
        side->wall_hits += number(json, "wallHits");
        cJSON_Delete(json);
    }
    ol_summary_clear(context);
}

TEST(breakdowns_add_up_to_the_statistics_and_to_the_energy_left) {
    static const char *const PATHS[] = {OFFICIAL, "../measuring/data/outlast-1.0.0.battle.gz",
                                        "../classic/data/marksman.battle.gz"};
    for (size_t i = 0; i < sizeof PATHS / sizeof *PATHS; i++) {
        OlStats *stats = ol_stats_create("recording");
        OlFanout fanout = {
            {{&summary, game_started, turn_played, round_ended, NULL}, ol_stats_sink(stats)}};
        assert_true(ol_recording_read(PATHS[i], ol_fanout_sink(&fanout), &error));
        cJSON *json = ol_stats_to_json(stats);
        const cJSON *bots = ol_json_field(json, "bots");
        assert_true(sum(bots, "hits") > 0);
        const cJSON *bot;
        cJSON_ArrayForEach(bot, bots) {
            int side = 0;
            while (strcmp(summary.roster.sides[side].name,
                          ol_json_field(bot, "name")->valuestring) != 0) {
                side++;
            }
            assert_near(totals[side].shots, number(bot, "shots"), 0);
            assert_near(totals[side].hits, number(bot, "hits"), 0);
            assert_near(totals[side].damage_taken, number(bot, "damage_taken"), 0.01);
            assert_near(totals[side].wall_hits, number(bot, "wall_hits"), 0);
        }
        cJSON_Delete(json);
        ol_stats_destroy(stats);
    }
}

// The shooter, an enemy close behind it, and one 500 units ahead that hits a wall and is missed.
TEST(a_miss_counts_at_the_distance_of_the_enemy_that_it_was_aimed_at) {
    const OlParticipant bots[] = {{.id = 1, .team_id = OL_NO_TEAM},
                                  {.id = 2, .team_id = OL_NO_TEAM},
                                  {.id = 3, .team_id = OL_NO_TEAM}};
    ol_summary_start_game(&summary, &(OlGameRecord){.participants = bots, .participant_count = 3});
    for (int turn = 1; turn <= 60; turn++) {
        const OlBullet bullet = {1, 1, {100 + 11 * (turn - 2), 100}, 0, 3};
        const OlEvent events[] = {{OL_EVENT_BULLET_FIRED, .bullet = bullet},
                                  {OL_EVENT_BOT_HIT_WALL, .victim = 3}};
        const OlBotRecord states[] = {
            {1, {.body.position = {100, 100}, .energy = turn < 2 ? 100 : 97}},
            {2, {.body.position = {50, 100}, .energy = 100}},
            {3, {.body.position = {596, 163}, .energy = turn < 2 ? 100 : 98}}};
        ol_summary_add_turn(&summary, &(OlTurnRecord){1, turn, states, 3, &bullet, turn >= 2,
                                                      events, turn == 2 ? 2 : 0, NULL});
    }
    assert_near(summary.bots[0].shots[0].distance, 500, 0.1);
    assert_near(summary.bots[0].budget.fired, 3, 0);
    assert_near(summary.bots[2].budget.walls, 2, 0);
    ol_summary_clear(&summary);
}

// Bots 1 and 2 both hit their teammate 3 on the turn of its death, and leave it these energies.
static int killer_when(bool classic, double first, double second) {
    const OlParticipant bots[] = {{.id = 1, .team_id = 1, .name = "one"},
                                  {.id = 2, .team_id = 1, .name = "two"},
                                  {.id = 3, .team_id = 1}};
    ol_summary_start_game(&summary, &(OlGameRecord){.rules.square_bots = classic,
                                                    .participants = bots,
                                                    .participant_count = 3});
    const OlEvent events[] = {
        {OL_EVENT_BULLET_FIRED, .bullet.owner = 1},
        {OL_EVENT_BULLET_HIT_BOT, .victim = 3, .bullet.owner = 1, .damage = 4, .energy = first},
        {OL_EVENT_BULLET_HIT_BOT, .victim = 3, .bullet.owner = 2, .damage = 4, .energy = second},
        {OL_EVENT_BOT_DEATH, .victim = 3}};
    ol_summary_add_turn(&summary, &(OlTurnRecord){1, 1, .events = events, .event_count = 4});
    assert_string_equal(summary.names[1], "two");
    assert_true(summary.bots[0].shot_count == 1 && summary.bots[0].hit_count == 0);
    const int killer = ol_summary_killer(&summary.bots[2]);
    ol_summary_clear(&summary);
    return killer;
}

TEST(the_killer_is_who_took_the_last_energy) {
    assert_int_equal(killer_when(false, -1, -5), 0);
    assert_int_equal(killer_when(false, -5, -1), 1);
    assert_int_equal(killer_when(false, 0, -4), 1);
    assert_int_equal(killer_when(false, -5, -9), OL_NO_KILLER); // a wall came first
    assert_int_equal(killer_when(true, 0, 0), OL_SEVERAL_KILLERS);
}

TEST(a_full_page_ends_early_says_so_and_keeps_the_standings) {
    OlPage *page = ol_page_create((OlPageSetup){.most_bytes = 5000});
    OlRecordedGames *games = ol_games_create();
    OlFanout fanout = {{ol_page_sink(page), ol_games_sink(games)}};
    assert_true(ol_recording_read(OFFICIAL, ol_fanout_sink(&fanout), &error));
    assert_int_equal(ol_page_finish(page), 1);
    char *html = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&html, &size);
    ol_page_write(page, "title", false, games, out);
    fclose(out);
    assert_non_null(strstr(html, "The page is full, so it ends before turn "));
    assert_true(strstr(html, "\n[20,[") && !strstr(html, "\n[300,["));
    assert_non_null(strstr(html, "data-value=\"362\""));
    free(html);
    ol_games_destroy(games);
    ol_page_destroy(page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(breakdowns_add_up_to_the_statistics_and_to_the_energy_left),
        cmocka_unit_test(a_miss_counts_at_the_distance_of_the_enemy_that_it_was_aimed_at),
        cmocka_unit_test(the_killer_is_who_took_the_last_energy),
        cmocka_unit_test(a_full_page_ends_early_says_so_and_keeps_the_standings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
