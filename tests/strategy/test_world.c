#include "scene.h"
#include "strategy/published/movement/guessed_shots.h"
#include "strategy/world/observe.h"
#include "strategy/world/predict.h"
#include "strategy/world/team.h"
#include "tests/testing.h"

enum { EAST = 20, NORTH = 30, WEST = 40 };
static OlWorld world;

static bool observe(OlObservation tick) { return ol_world_observe(&world, &tick); }
static const OlContact *contact(int id) { return &world.contacts[ol_world_slot(&world, id)]; }

static void start(bool with_mate) {
    const OlGame game = scene_game(with_mate);
    ol_world_init(&world, &game);
}

static void start_among_three(void) {
    start(false);
    observe(WITH_SCANS(scene_tick(1, 3), scene_bot(EAST, 400, 0), scene_bot(NORTH, 0, 400),
                       scene_bot(WEST, -400, 0)));
}

// Turns the radar counter-clockwise from east without seeing anyone.
static void sweep_in_vain(int turns, int enemy_count) {
    for (int step = 1; step <= turns; step++) {
        OlObservation tick = scene_tick(world.turn + 1, enemy_count);
        tick.self.radar_heading = step * OL_MAX_RADAR_TURN;
        observe(tick);
    }
}

TEST(a_bot_keeps_its_slot_from_round_to_round) {
    start_among_three();
    const int slot = ol_world_slot(&world, WEST);
    OlObservation tick = scene_tick(1, 3);
    tick.round = 2;
    observe(WITH_SCANS(tick, scene_bot(WEST, 10, 90)));
    assert_true(world.new_round);
    assert_int_equal(world.tracked_enemies, 1);
    assert_int_equal(world.enemies[0], slot);
    assert_int_equal(contact(WEST)->previous.turn, 0);
    assert_true(contact(EAST)->alive);
}

TEST(the_turn_rate_spans_missed_turns_and_the_back_bearing) {
    start(false);
    OlScan scan = scene_bot(EAST, 400, 0);
    scan.body.heading = OL_PI - 0.1;
    observe(WITH_SCANS(scene_tick(3, 1), scan));
    scan.body.heading = -OL_PI + 0.1;
    observe(WITH_SCANS(scene_tick(7, 1), scan));
    assert_int_equal(world.elapsed, 4);
    assert_near(contact(EAST)->turn_rate, 0.05, 1e-12);
}

TEST(old_ticks_and_ticks_after_our_death_are_ignored) {
    start_among_three();
    assert_true(observe(scene_tick(5, 3)));
    assert_false(observe(scene_tick(5, 3)));
    assert_false(observe(scene_tick(4, 3)));
    OlObservation last = scene_tick(6, 0);
    last.self.energy = -2;
    assert_true(observe(last));
    assert_true(world.dead);
    assert_int_equal(world.enemy_count, 3);
    assert_false(observe(scene_tick(7, 3)));
}

TEST(a_death_event_outweighs_the_same_turns_scan) {
    start_among_three();
    const OlEvent death = {.type = OL_EVENT_BOT_DEATH, .victim = NORTH};
    observe(with_event(WITH_SCANS(scene_tick(2, 2), scene_bot(NORTH, 0, 400)), &death));
    assert_false(contact(NORTH)->alive);
    assert_int_equal(world.tracked_enemies, 2);
}

TEST(our_own_hit_tells_a_kill_from_a_disabling) {
    start_among_three();
    OlEvent hit = {
        .type = OL_EVENT_BULLET_HIT_BOT, .victim = WEST, .bullet.owner = ME, .energy = 0};
    observe(with_event(scene_tick(2, 3), &hit));
    assert_true(contact(WEST)->alive);
    assert_near(contact(WEST)->energy, 0, 0);
    hit.energy = -0.4;
    observe(with_event(scene_tick(3, 2), &hit));
    assert_false(contact(WEST)->alive);
}

TEST(an_unannounced_death_follows_from_the_count) {
    start_among_three();
    observe(scene_tick(2, 2));
    observe(WITH_SCANS(scene_tick(3, 2), scene_bot(EAST, 400, 0)));
    assert_int_equal(world.tracked_enemies, 3);
    observe(WITH_SCANS(scene_tick(4, 2), scene_bot(WEST, -400, 0)));
    assert_false(contact(NORTH)->alive);
    assert_int_equal(world.tracked_enemies, 2);
}

TEST(an_unannounced_death_follows_from_an_empty_sweep) {
    start_among_three();
    sweep_in_vain(3, 2);
    assert_false(contact(NORTH)->alive);
    assert_true(contact(EAST)->alive); // it may have slipped behind the start of the sweep
    assert_true(contact(WEST)->alive);
}

TEST(while_the_count_holds_a_vanished_bot_is_lost_but_not_dead) {
    start_among_three();
    sweep_in_vain(12, 3);
    assert_true(contact(NORTH)->alive);
    assert_int_equal(world.tracked_enemies, 0);
}

TEST(a_report_shares_the_sender_its_scans_and_its_target) {
    static OlCommand command;
    OlGame theirs = scene_game(true);
    theirs.my_id = MATE;
    theirs.teammate_ids[0] = ME;
    ol_world_init(&world, &theirs);
    observe(WITH_SCANS(scene_tick(4, 1), {EAST, {{123.456, 654.321}, -2.5, -7.25}, 33.3}));
    ol_team_report(&world, EAST, &command);
    assert_int_equal(command.message_count, 1);

    start(true);
    OlObservation tick = scene_tick(5, 1);
    tick.messages = command.messages;
    tick.message_count = 1;
    command.messages[0].peer = MATE;
    observe(tick);
    assert_int_equal(world.tracked_teammates, 1);
    assert_int_equal(contact(MATE)->target_id, EAST);
    assert_int_equal(contact(EAST)->latest.turn, 4);
    assert_near(ol_seen_at(contact(EAST)).y, 654.321, 1e-6);
    assert_near(contact(EAST)->latest.body.heading, -2.5, 1e-6);
    assert_near(contact(EAST)->latest.body.speed, -7.25, 1e-6);
    assert_near(contact(EAST)->energy, 33.3, 1e-6);
}

TEST(foreign_stale_and_cut_messages_add_nobody) {
    const OlTeamMessage messages[] = {
        {MATE, "{\"x\": 1}"},
        {MATE, "outlast1"},
        {MATE, "outlast12 1 1 20 20 1 1 1 1 1"},
        {MATE, "outlast1 2 1 20 20 1 1 1 1 1"},
        {MATE, "outlast1 1 9 20 20 1 1 1 1 1"},
        {MATE, "outlast1 1 1 20 20 1 1 1"},
        {MATE, "outlast1 1 1 20 99999999999999999999999 1 1 1 1 1"},
        {WEST, "outlast1 1 1 20 20 1 1 1 1 1"},
    };
    start(true);
    OlObservation tick = scene_tick(2, 1);
    tick.messages = messages;
    tick.message_count = COUNT(messages);
    observe(tick);
    assert_int_equal(world.contact_count, 1);
}

TEST(a_shot_endangers_a_teammate_on_its_line_or_heading_for_it) {
    const OlVec muzzle = {500, 500};
    start(true);
    OlScan mate = scene_bot(MATE, 300, 0);
    observe(WITH_SCANS(scene_tick(1, 1), mate));
    assert_true(ol_shot_endangers_teammate(&world, muzzle, 0, 2));
    assert_false(ol_shot_endangers_teammate(&world, muzzle, OL_PI, 2));
    assert_false(ol_shot_endangers_teammate(&world, muzzle, 0.55, 2));
    mate.body.heading = OL_PI / 2;
    mate.body.speed = 8;
    observe(WITH_SCANS(scene_tick(2, 1), mate));
    assert_true(ol_shot_endangers_teammate(&world, muzzle, 0.55, 2));
}

// Drives a circle with the real physics, and flies a bullet at where the predictor says.
TEST(the_predictor_hits_a_circling_bot_under_both_rule_books) {
    const OlRules books[] = {ol_tank_royale_rules(1000, 1000), ol_classic_rules(1000, 1000)};
    for (int book = 0; book < 2; book++) {
        start(false);
        world.rules = books[book];
        OlBody body = {{200, 700}, 1, 8};
        for (int turn = 1; turn <= 6; turn++) {
            body = ol_drive(&world.rules, body, 8, -0.05);
            observe(turn == 1 || turn == 4 ? WITH_SCANS(scene_tick(turn, 1), {EAST, body, 100})
                                           : scene_tick(turn, 1));
        }
        const OlVec muzzle = {500, 400};
        const OlIntercept aim = ol_predict_intercept(&world, contact(EAST), muzzle, 0, 11);
        for (int move = 0; move < aim.moves; move++) {
            body = ol_drive(&world.rules, body, 8, -0.05);
        }
        assert_near(ol_distance(aim.point, body.position), 0, 1e-9);
        const double heading = ol_bearing(muzzle, aim.point);
        assert_true(ol_bullet_meets_bot(&world.rules, ol_project(muzzle, heading, 11 * aim.moves),
                                        ol_project(muzzle, heading, 11 * (aim.moves + 1)),
                                        body.position));
    }
}

TEST(the_predictor_stops_at_a_wall_and_does_not_lead_the_disabled) {
    start(false);
    observe(WITH_SCANS(scene_tick(1, 2), {EAST, {{950, 100}, 0, 8}, 100},
                       {WEST, {{100, 100}, 0, 8}, 0}));
    const OlIntercept walled =
        ol_predict_intercept(&world, contact(EAST), (OlVec){500, 500}, 0, 11);
    assert_true(walled.meets_wall);
    assert_int_equal(walled.moves, 4);
    assert_near(walled.point.x, 982, 1e-9);
    assert_near(ol_predict_position(&world, contact(WEST), 20).x, 100, 0);
}

TEST(a_small_loss_of_energy_is_taken_for_a_shot_until_it_has_passed) {
    static OlGuessedShots shots;
    const double energies[] = {100, 90, 88};
    start(false);
    for (int turn = 1; turn <= 40; turn++) {
        OlScan enemy = scene_bot(EAST, 280, 0);
        enemy.energy = energies[turn < 3 ? turn - 1 : 2];
        observe(WITH_SCANS(scene_tick(turn, 1), enemy));
        ol_guess_shots(&shots, &world);
        assert_int_equal(shots.count, turn >= 3 && turn <= 23);
        if (turn == 3) {
            assert_near(shots.items[0].power, 2, 1e-12);
            assert_near(shots.items[0].direct.x, -1, 1e-12);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_keeps_its_slot_from_round_to_round),
        cmocka_unit_test(the_turn_rate_spans_missed_turns_and_the_back_bearing),
        cmocka_unit_test(old_ticks_and_ticks_after_our_death_are_ignored),
        cmocka_unit_test(a_death_event_outweighs_the_same_turns_scan),
        cmocka_unit_test(our_own_hit_tells_a_kill_from_a_disabling),
        cmocka_unit_test(an_unannounced_death_follows_from_the_count),
        cmocka_unit_test(an_unannounced_death_follows_from_an_empty_sweep),
        cmocka_unit_test(while_the_count_holds_a_vanished_bot_is_lost_but_not_dead),
        cmocka_unit_test(a_report_shares_the_sender_its_scans_and_its_target),
        cmocka_unit_test(foreign_stale_and_cut_messages_add_nobody),
        cmocka_unit_test(a_shot_endangers_a_teammate_on_its_line_or_heading_for_it),
        cmocka_unit_test(the_predictor_hits_a_circling_bot_under_both_rule_books),
        cmocka_unit_test(the_predictor_stops_at_a_wall_and_does_not_lead_the_disabled),
        cmocka_unit_test(a_small_loss_of_energy_is_taken_for_a_shot_until_it_has_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
