#include "arena/results/fanout.h"
#include "arena/sim/battle.h"
#include "arena/sim/jobs.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A brain that only takes notes. Its radar turns if it was given any setting.
static struct {
    OlGame game;
    bool sweeping;
    int observations, scans, deaths, secrets, decisions;
    OlVec start;
} spy;

static void *spy_create(const OlGame *game, OlSettings settings, uint64_t seed) {
    (void)seed;
    memset(&spy, 0, sizeof spy);
    spy.game = *game;
    spy.sweeping = settings.count > 0;
    return &spy;
}

static void spy_observe(void *state, const OlObservation *seen) {
    (void)state;
    const int me = spy.game.my_id;
    spy.observations++;
    spy.scans += seen->scan_count;
    for (const OlScan *scan = seen->scans; scan < seen->scans + seen->scan_count; scan++) {
        const OlVec offset = ol_sub(scan->body.position, seen->self.body.position);
        const double off_beam = fabs(ol_cross(ol_direction(seen->self.radar_heading), offset));
        spy.secrets += !spy.sweeping && off_beam > OL_BOT_RADIUS + 1e-6;
    }
    if (seen->turn == 1) {
        spy.start = seen->self.body.position;
    }
    spy.secrets += seen->bullet_count + seen->message_count; // it neither fires nor has a team
    for (const OlEvent *event = seen->events; event < seen->events + seen->event_count; event++) {
        spy.deaths += event->type == OL_EVENT_BOT_DEATH;
        spy.secrets += event->type != OL_EVENT_BOT_DEATH && event->victim != me && event->bot != me;
    }
}

static void spy_decide(void *state, OlCommand *command) {
    (void)state;
    spy.decisions++;
    command->radar_turn = spy.sweeping;
}

static void spy_destroy(void *state) { (void)state; }

static const OlBrainType SPY = {.name = "spy",
                                .create = spy_create,
                                .observe = spy_observe,
                                .decide = spy_decide,
                                .destroy = spy_destroy};

static void play_spy(uint64_t seed, int rounds, bool sweeping, bool hide_deaths) {
    OlLineup *lineup = ol_lineup_create("gruwel,gruwel+gruwel,meteor", ol_game_type("classic"));
    const OlSetting sweep = {"sweep", "on"};
    const OlSimBattle battle = {.lineup = lineup,
                                .ours = {.brain = &SPY, .settings = {&sweep, sweeping}},
                                .rules = ol_tank_royale_rules(800, 600),
                                .game_type = "classic",
                                .rounds = rounds,
                                .turn_timeout_us = 5000,
                                .hide_deaths = hide_deaths,
                                .seed = seed};
    const atomic_bool never = false;
    assert_true(ol_sim_play(&battle, ol_fanout_sink(&(OlFanout){0}), &never));
    ol_lineup_destroy(lineup);
}

TEST(a_brain_is_told_only_what_a_server_would_tell_it) {
    play_spy(1, 3, false, false);
    assert_int_equal(spy.game.turn_timeout_us, 5000);
    assert_int_equal(spy.game.teammate_count, 0);
    assert_true(spy.observations > 100 && spy.deaths > 0);
    assert_in_range(spy.observations - spy.decisions, 1, 3); // the dead are not asked
    assert_int_equal(spy.secrets, 0);
    assert_true(spy.scans > 0);

    play_spy(1, 3, true, true);
    assert_true(spy.scans > 50);
    assert_int_equal(spy.secrets + spy.deaths, 0);
}

TEST(variants_get_the_same_starts_and_seeds_get_different_ids) {
    play_spy(2, 2, false, false);
    const OlVec start = spy.start;
    play_spy(2, 2, true, false);
    assert_near(ol_distance(start, spy.start), 0, 0);
    unsigned ids = 0;
    for (uint64_t seed = 3; seed < 9; seed++) {
        play_spy(seed, 1, false, false);
        ids |= 1U << spy.game.my_id;
    }
    assert_true(ids & (ids - 1));
}

TEST(a_list_makes_teams_copies_and_settings) {
    OlLineup *lineup =
        ol_lineup_create("gruwel:team.share=off, meteor+gruwel:2,minrisk:3", ol_game_type("melee"));
    assert_int_equal(lineup->count, 8);
    assert_int_equal(lineup->side_count, 6);
    assert_string_equal(lineup->entrants[0].player.settings.items[0].value, "off");
    assert_string_equal(lineup->entrants[4].name, "gruwel");
    assert_string_equal(lineup->entrants[4].team_name, "meteor+gruwel");
    assert_int_equal(lineup->entrants[4].side, 2);
    assert_string_equal(lineup->entrants[7].team_name, "");
    ol_lineup_destroy(lineup);

    lineup = ol_lineup_create("gruwel,meteor", ol_game_type("twinduel"));
    assert_int_equal(lineup->count, 4);
    assert_string_equal(lineup->entrants[3].team_name, "meteor");
    ol_lineup_destroy(lineup);
}

// Early jobs are slow, so later ones finish first.
static void *slow_work(void *context, int job, const atomic_bool *stop) {
    (void)context, (void)stop;
    usleep(job % 4 ? 0 : 2000);
    int *result = malloc(sizeof *result);
    if (result) {
        *result = job;
    }
    return result;
}

static bool collect_twenty(void *context, int job, void *result) {
    int *in_order = context;
    *in_order += job == *in_order && *(int *)result == job ? 1 : 1000;
    return job < 19;
}

TEST(results_come_in_order_and_none_after_the_stop) {
    int in_order = 0;
    ol_run_jobs(&(OlJobs){&in_order, 100, slow_work, collect_twenty, free}, 7);
    assert_int_equal(in_order, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brain_is_told_only_what_a_server_would_tell_it),
        cmocka_unit_test(variants_get_the_same_starts_and_seeds_get_different_ids),
        cmocka_unit_test(a_list_makes_teams_copies_and_settings),
        cmocka_unit_test(results_come_in_order_and_none_after_the_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
