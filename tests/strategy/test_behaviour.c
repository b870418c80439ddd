// Whole games on the engine. Seeds are fixed, so each gives the same result everywhere.
#include "arena/run/lineup.h"
#include "arena/venues/simulator/simulation.h"
#include "conduct.h"
#include "steady.h"
#include "strategy/published/published.h"
#include "strategy/world/observe.h"
#include "tests/testing.h"

#include <stdio.h>

static const char *const BRAINS[] = {"minrisk",
                                     "minrisk:minrisk.generator=cardinal",
                                     "minrisk:minrisk.generator=rectangles",
                                     "antigravity",
                                     "gruweltje",
                                     "gruwel",
                                     "meteor",
                                     NULL};

typedef struct Game {
    const char *type, *ours, *others;
    int rounds;
    double side;                       // of the arena, if not the type's
    const OlBrainType *test_brains[2]; // for the first two bots, if not NULL
} Game;

static void play(Game game, OlRecordSink sink) {
    char list[256];
    snprintf(list, sizeof list, "%s,%s", game.ours, game.others);
    const OlGameType *type = ol_game_type(game.type);
    OlEntrants sides = {0};
    assert_true(ol_add_brains(&sides, list, type->team_size, &(OlError){0}));
    for (int i = 0; i < 2; i++) {
        if (game.test_brains[i]) {
            sides.items[i].brains->brain = game.test_brains[i];
        }
    }
    const OlSimulatedGame simulated = {
        .rules = game.side ? ol_tank_royale_rules(game.side, game.side)
                           : ol_tank_royale_rules(type->width, type->height),
        .type = game.type,
        .hide_deaths = true,
    };
    const OlBattle battle = ol_battle_of_all(&sides, game.rounds, 1);
    assert_true(ol_simulate(&simulated, &battle, sink));
    ol_entrants_free(&sides);
}

TEST(the_circular_gun_hits_a_steady_target) {
    const OlBrainType *const targets[] = {&STEADY_CIRCLE, &STEADY_LINES};
    for (int i = 0; i < 2; i++) {
        Accuracy accuracy = {0};
        play((Game){"1v1", "minrisk", "meteor", .rounds = 60, .test_brains[1] = targets[i]},
             accuracy_sink(&accuracy));
        print_message("%s: %d of %d\n", targets[i]->name, accuracy.hits, accuracy.shots);
        assert_true(accuracy.shots >= 50);
        assert_true(accuracy.hits >= 0.95 * accuracy.shots);
    }
}

TEST(the_head_on_gun_does_not) {
    Accuracy accuracy = {0};
    play((Game){"1v1", "meteor", "meteor", .rounds = 10, .test_brains[1] = &STEADY_CIRCLE},
         accuracy_sink(&accuracy));
    assert_true(accuracy.shots >= 50 && accuracy.hits < 0.5 * accuracy.shots);
}

TEST(no_brain_stands_still_or_hits_a_wall_in_any_arena) {
    for (const char *const *brain = BRAINS; *brain; brain++) {
        const Game games[] = {
            {"melee", *brain, "gruwel:3,gruweltje:3,meteor:3", .rounds = 4},
            {"classic", *brain, "gruwel:3,meteor:3", .rounds = 10, .side = 400},
            {"classic", *brain, "gruwel,meteor", .rounds = 2, .side = 5000},
            {"1v1", *brain, "meteor", .rounds = 6},
        };
        Conduct conduct = {0};
        for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
            play(games[i], conduct_sink(&conduct));
        }
        print_message("%s: still for %d turns at most\n", *brain, conduct.longest_still);
        assert_in_range(conduct.longest_still, 1, 99);
        assert_int_equal(conduct.wall_hits, 0);
        assert_true(conduct.hits > 100);
    }
}

TEST(teammates_are_spared_with_or_without_sharing) {
    const char *const teams[] = {"minrisk", "minrisk:team.share=off", "gruwel",
                                 "gruwel:team.share=off", "meteor:team.share=off"};
    for (size_t i = 0; i < sizeof teams / sizeof *teams; i++) {
        Conduct conduct = {0};
        play((Game){"twinduel", teams[i], "gruweltje", .rounds = 20}, conduct_sink(&conduct));
        print_message("%s: %d of %d hits friendly\n", teams[i], conduct.friendly_hits,
                      conduct.hits);
        // A teammate can still swerve into a bullet that left with a clear path.
        assert_true(conduct.hits > 100 && conduct.friendly_hits <= conduct.hits / 100);
    }
}

// A spy passes every tick on to a real brain, and keeps a world of its own from them.
static struct {
    const OlBrainType *brain;
    OlWorld world;
    int turns, blind_turns;    // since the round's first scan; and those without a scan
    int haunted, most_haunted; // turns in a row with a dead enemy still tracked
    int buried_alive;
} spied;

static void *spy_create(const OlGame *game, OlSettings settings, uint64_t seed) {
    ol_world_init(&spied.world, game);
    return spied.brain->create(game, settings, seed);
}

static void spy_observe(void *state, const OlObservation *observation) {
    const OlWorld *world = &spied.world;
    spied.brain->observe(state, observation);
    if (!ol_world_observe(&spied.world, observation) || world->dead) {
        return;
    }
    spied.turns += world->tracked_enemies > 0;
    spied.blind_turns += world->tracked_enemies > 0 && observation->scan_count == 0;
    spied.haunted = world->tracked_enemies > world->enemy_count ? spied.haunted + 1 : 0;
    spied.most_haunted = spied.haunted > spied.most_haunted ? spied.haunted : spied.most_haunted;
    int buried = 0;
    for (int slot = 0; slot < world->contact_count; slot++) {
        buried += !world->contacts[slot].alive;
    }
    spied.buried_alive += world->turn > 20 && world->contact_count - buried < world->enemy_count;
}

static void spy_on(const OlBrainType *brain, const char *type, const char *others) {
    OlBrainType spy = *brain;
    spy.create = spy_create;
    spy.observe = spy_observe;
    spied.brain = brain;
    spied.turns = spied.blind_turns = spied.most_haunted = spied.buried_alive = 0;
    Conduct conduct = {0};
    play((Game){type, brain->name, others, .rounds = 10, .test_brains[0] = &spy},
         conduct_sink(&conduct));
    assert_true(spied.turns > 2000);
}

TEST(a_lock_holds_through_every_manoeuvre) {
    spy_on(&OL_METEOR, "1v1", "gruwel");
    assert_int_equal(spied.blind_turns, 0);
    spy_on(&OL_MINRISK, "1v1", "gruwel");
    assert_in_range(spied.blind_turns, 0, 10); // a round's first swing of the gun may cost one
}

TEST(unannounced_deaths_are_soon_pinned_on_the_right_bot) {
    spy_on(&OL_MINRISK, "melee", "gruwel:9");
    assert_in_range(spied.most_haunted, 1, 24);
    assert_int_equal(spied.buried_alive, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_circular_gun_hits_a_steady_target),
        cmocka_unit_test(the_head_on_gun_does_not),
        cmocka_unit_test(no_brain_stands_still_or_hits_a_wall_in_any_arena),
        cmocka_unit_test(teammates_are_spared_with_or_without_sharing),
        cmocka_unit_test(a_lock_holds_through_every_manoeuvre),
        cmocka_unit_test(unannounced_deaths_are_soon_pinned_on_the_right_bot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
