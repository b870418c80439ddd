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
    const OlSimulatedGame game = {ol_tank_royale_rules(800, 600), "classic", 5000,
                                  .hide_deaths = hide_deaths};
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

static struct {
    OlOwnResults round, game;
    int rounds, games, painted_turns, drawn_turns;
    double energy, recorded_score;
    bool drawing;
} droid;

static void droid_observe(void *state, const OlObservation *seen) {
    spy_observe(state, seen);
    droid.energy = ol_max(droid.energy, seen->self.energy);
    droid.drawing = seen->drawing;
}

static void droid_decide(void *state, OlCommand *command) {
    (void)state;
    command->radar_turn = 1;
    command->colours[OL_GUN_COLOUR] = 0x12345600;
    if (droid.drawing) {
        ol_draw_text(command, (OlVec){1, 2}, "droid", 0);
    }
}

static void droid_round_ended(void *state, const OlOwnResults *results) {
    (void)state;
    droid.round = *results;
    droid.rounds++;
}

static void droid_game_ended(void *state, const OlOwnResults *results) {
    (void)state;
    droid.game = *results;
    droid.games++;
}

static void see_displays(void *context, const OlTurnRecord *turn) {
    (void)context;
    for (int i = 0; turn->displays && i < turn->bot_count; i++) {
        const OlBotDisplay *display = &turn->displays[i];
        const bool painted = display->colours[OL_GUN_COLOUR] == 0x123456FF;
        assert_int_equal(painted, turn->bots[i].id == spy.game.my_id);
        droid.painted_turns += painted;
        droid.drawn_turns += painted && display->drawing && strstr(display->drawing, ">droid<");
    }
}

static void see_results(void *context, const OlResults *results) {
    (void)context;
    for (const OlScore *score = results->scores; score < results->scores + results->score_count;
         score++) {
        droid.recorded_score += score->id == spy.game.my_id ? score->total : 0;
    }
}

static void ignore_game(void *context, const OlGameRecord *game) { (void)context, (void)game; }
static void ignore_round(void *context, const OlResults *results) { (void)context, (void)results; }

TEST(a_droid_paints_draws_and_hears_its_results) {
    OlBrainType type = SPY;
    type.observe = droid_observe;
    type.decide = droid_decide;
    type.round_ended = droid_round_ended;
    type.game_ended = droid_game_ended;
    type.droid = true;
    OlEntrants sides = {0};
    assert_true(ol_add_brains(&sides, "gruwel:7", 1, &(OlError){0}));
    *sides.items->brains = (OlPlayer){.brain = &type};
    const OlBattle battle = ol_battle_of_all(&sides, 3, 1);
    for (int watched = 0; watched < 2; watched++) {
        memset(&droid, 0, sizeof droid);
        const OlSimulatedGame game = {ol_tank_royale_rules(800, 600), "classic", 5000,
                                      .drawing = watched};
        assert_true(ol_simulate(
            &game, &battle,
            (OlRecordSink){NULL, ignore_game, see_displays, ignore_round, see_results}));
        assert_true(spy.game.droid && spy.scans == 0 && droid.energy == 120);
        assert_true(droid.rounds == 3 && droid.round.round == 3 && droid.round.turn > 0);
        assert_true(droid.games == 1 && droid.game.turn == 0 && droid.game.survival > 0);
        assert_near(droid.game.score, droid.recorded_score, 0);
        assert_true(droid.painted_turns > 100);
        assert_int_equal(droid.drawn_turns, watched * droid.painted_turns);
    }
    ol_entrants_free(&sides);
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
        cmocka_unit_test(a_droid_paints_draws_and_hears_its_results),
        cmocka_unit_test(variants_get_the_same_starts_and_seeds_get_different_ids),
        cmocka_unit_test(a_list_makes_teams_copies_and_settings),
        cmocka_unit_test(results_come_in_order_and_none_after_the_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
