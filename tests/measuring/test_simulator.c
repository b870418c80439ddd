#include "arena/results/fanout.h"
#include "arena/run/lineup.h"
#include "arena/run/series.h"
#include "arena/venues/simulator/simulation.h"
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
    OlEntrants sides = {0};
    assert_true(ol_add_brains(&sides, "gruwel,gruwel+gruwel,meteor", 1, &(OlError){0}));
    *sides.items->brains =
        (OlPlayer){.brain = &SPY, .settings = {{"sweep", "on"}}, .setting_count = sweeping};
    const OlSimulatedGame game = {ol_tank_royale_rules(800, 600), "classic", 5000, hide_deaths};
    const OlBattle battle = ol_battle_of_all(&sides, rounds, seed);
    assert_true(ol_simulate(&game, &battle, ol_fanout_sink(&(OlFanout){0})));
    ol_entrants_free(&sides);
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
    OlEntrants sides = {0};
    OlError error;
    assert_true(
        ol_add_brains(&sides, "gruwel:team.share=off, meteor+gruwel:2,minrisk:3", 1, &error));
    assert_int_equal(sides.count, 6);
    assert_string_equal(sides.items[0].brains->settings[0].value, "off");
    assert_string_equal(sides.items[2].name, "meteor+gruwel");
    assert_int_equal(sides.items[2].bot_count, 2);
    assert_string_equal(sides.items[2].brains[1].name, "gruwel");
    assert_int_equal(sides.items[5].bot_count, 1);

    assert_true(ol_add_brains(&sides, "meteor", 5, &error));
    assert_int_equal(sides.items[6].bot_count, 5);
    assert_string_equal(sides.items[6].brains[4].name, "meteor");
    ol_entrants_free(&sides);
}

// Every fourth battle is slow, so later ones finish first.
static OlEnding fight_slowly(const OlRun *run, const OlBattle *battle, OlScorer *scorer,
                             OlBattleOutcome *outcome) {
    (void)run, (void)scorer, (void)outcome;
    usleep(battle->index % 4 ? 0 : 2000);
    return OL_REFUSED;
}

typedef struct Counts {
    int started, in_order;
} Counts;

static bool next_of_a_hundred(void *context, OlBattle *battle) {
    Counts *counts = context;
    *battle = (OlBattle){.index = counts->started};
    return counts->started++ < 100;
}

static bool take_twenty(void *context, const OlBattle *battle, const OlBattleOutcome *outcome) {
    Counts *counts = context;
    counts->in_order +=
        battle->index == counts->in_order && outcome->ending == OL_REFUSED ? 1 : 1000;
    return battle->index < 19;
}

TEST(results_come_in_order_and_none_after_the_stop) {
    OlVenue venue = OL_SIMULATOR;
    venue.fight = fight_slowly;
    const OlRunOptions options = {.jobs = 7, .game = ol_game_type("melee")};
    for (int in_process = 0; in_process < 2; in_process++) {
        Counts counts = {0};
        venue.in_process = in_process;
        fflush(NULL);
        assert_true(ol_fight_series(&(OlRun){.options = &options, .venue = &venue},
                                    (OlSchedule){&counts, next_of_a_hundred, .take = take_twenty}));
        assert_int_equal(counts.in_order, 20);
    }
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
