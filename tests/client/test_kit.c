// The installed world model, radar, gun and steering, through their public headers alone.
#include "tests/testing.h"

#include <outlast/brain.h>
#include <outlast/circular_gun.h>
#include <outlast/radar.h>
#include <outlast/random.h>
#include <outlast/steering.h>

enum { ME = 1, MATE = 2, NEAR = 7, FAR = 9 };

static OlWorldModel *model;
static OlCircularGun *gun;
static OlCommand command;
static OlObservation seen;

static int start_game(void **state) {
    (void)state;
    const OlGame game = {.rules = ol_tank_royale_rules(1000, 1000),
                         .my_id = ME,
                         .teammate_ids = {MATE},
                         .teammate_count = 1};
    model = ol_world_model_create(&game);
    gun = ol_circular_gun_create((OlSettings){0});
    seen = (OlObservation){
        .round = 1, .self = {.body.position = {100, 500}, .energy = 100}, .enemy_count = 2};
    ol_command_clear(&command);
    return !model || !gun;
}

static int end_game(void **state) {
    (void)state;
    ol_circular_gun_destroy(gun);
    ol_world_model_destroy(model);
    return 0;
}

static void observe(const OlScan *scans, int count) {
    seen.turn++;
    seen.scans = scans;
    seen.scan_count = count;
    ol_world_model_observe(model, &seen);
}

// We stand at 100, 500, with gun and radar pointing east.
static const OlScan EVERYONE[] = {{FAR, {{800, 200}, OL_PI / 2, 8}, 50},
                                  {NEAR, {{400, 500}, 0, 0}, 80},
                                  {MATE, {{100, 900}, 0, 0}, 100}};

TEST(it_remembers_bots_until_they_die_or_the_round_ends) {
    assert_int_equal(ol_world_model_nearest_enemy(model), OL_NOBODY);
    observe(EVERYONE, 3);
    observe(NULL, 0);
    OlTrackedBot bots[OL_MAX_BOTS];
    assert_int_equal(ol_world_model_teammates(model, bots), 1);
    assert_int_equal(bots[0].id, MATE);
    assert_int_equal(ol_world_model_enemies(model, bots), 2);
    assert_true(bots[0].id == FAR && bots[0].age == 1 && bots[0].energy == 50);
    assert_int_equal(ol_world_model_nearest_enemy(model), NEAR);
    OlVec position;
    assert_true(ol_world_model_predict(model, FAR, 9, &position));
    assert_near(position.y, 200 + 10 * 8, 1e-6);

    seen.events = &(OlEvent){.type = OL_EVENT_BOT_DEATH, .victim = NEAR};
    seen.event_count = seen.enemy_count = 1;
    observe(NULL, 0);
    assert_int_equal(ol_world_model_nearest_enemy(model), FAR);
    assert_false(ol_world_model_predict(model, NEAR, 0, &position));

    seen.round++;
    seen.event_count = 0;
    observe(NULL, 0);
    assert_int_equal(ol_world_model_enemies(model, bots), 0);
}

TEST(a_teammate_learns_what_we_share) {
    observe(EVERYONE, 3);
    ol_world_model_share(model, NEAR, &command);
    assert_int_equal(command.message_count, 1);
    command.messages[0].peer = ME;
    OlWorldModel *theirs =
        ol_world_model_create(&(OlGame){.rules = ol_tank_royale_rules(1000, 1000),
                                        .my_id = MATE,
                                        .teammate_ids = {ME},
                                        .teammate_count = 1});
    ol_world_model_observe(theirs, &(OlObservation){.round = 1,
                                                    .turn = 2,
                                                    .self = {EVERYONE[2].body, .energy = 100},
                                                    .enemy_count = 2,
                                                    .messages = command.messages,
                                                    .message_count = 1});
    assert_int_equal(ol_world_model_nearest_enemy(theirs), NEAR);
    ol_world_model_destroy(theirs);
}

TEST(the_gun_fires_only_at_a_tracked_target_on_a_clear_line) {
    observe(EVERYONE, 3);
    ol_circular_gun_fire(gun, model, NEAR, 9, &command);
    assert_near(command.fire_power, OL_MAX_POWER, 0);
    ol_circular_gun_fire(gun, model, NEAR, 0, &command);
    assert_near(command.fire_power, 0, 0);

    ol_circular_gun_fire(gun, model, FAR, 3, &command); // it leads a bot that drives north
    assert_true(command.fire_power == 0 && command.gun_turn > 0);
    ol_circular_gun_fire(gun, model, OL_NOBODY, 3, &command);
    assert_true(command.fire_power == 0 && command.gun_turn == 0);

    observe((OlScan[]){EVERYONE[1], {MATE, {{250, 500}, 0, 0}, 100}}, 2);
    ol_circular_gun_fire(gun, model, NEAR, 3, &command);
    assert_near(command.fire_power, 0, 0);
}

TEST(the_radar_searches_and_then_holds_its_lock_against_body_and_gun) {
    observe(NULL, 0);
    ol_radar_scan_all(model, &command);
    assert_near(fabs(command.radar_turn), OL_MAX_RADAR_TURN, 0);

    observe(EVERYONE, 3);
    ol_radar_lock(model, NEAR, &command);
    const double at_rest = command.radar_turn;
    assert_in_range(fabs(at_rest) / OL_DEGREE, 1, 15);
    command.body_turn = command.gun_turn = OL_PI; // cut to 10 and 20 degrees
    ol_radar_lock(model, NEAR, &command);
    assert_near(command.radar_turn, at_rest - 30 * OL_DEGREE, 1e-9);
}

TEST(it_draws_only_when_someone_looks) {
    observe(EVERYONE, 3);
    ol_world_model_draw(model, NEAR, &command);
    assert_int_equal(command.shape_count, 0);
    seen.drawing = true;
    observe(EVERYONE, 3);
    ol_world_model_draw(model, NEAR, &command);
    assert_true(command.shape_count >= 3);
}

TEST(a_droid_forgets_nobody_for_want_of_scans) {
    for (int droid = 0; droid < 2; droid++) {
        ol_world_model_destroy(model);
        model = ol_world_model_create(
            &(OlGame){.rules = ol_tank_royale_rules(1000, 1000), .droid = droid});
        observe(EVERYONE, 2);
        for (int turn = 0; turn < 40; turn++) {
            seen.self.radar_heading = ol_wrap(seen.self.radar_heading + OL_MAX_GUN_TURN);
            observe(NULL, 0);
        }
        assert_int_equal(ol_world_model_nearest_enemy(model), droid ? NEAR : OL_NOBODY);
    }
}

static void obey(const OlRules *rules, OlBotState *self) {
    const OlBody body = ol_drive(rules, self->body, command.target_speed, command.body_turn);
    const double gun = body.heading - self->body.heading +
                       ol_clamp(command.gun_turn, -OL_MAX_GUN_TURN, OL_MAX_GUN_TURN);
    self->radar_heading +=
        gun + ol_clamp(command.radar_turn, -OL_MAX_RADAR_TURN, OL_MAX_RADAR_TURN);
    self->gun_heading += gun;
    self->body = body;
}

TEST(it_stops_on_a_point_while_gun_and_radar_hold_their_headings) {
    OlRules books[] = {ol_tank_royale_rules(800, 800), ol_classic_rules(800, 800),
                       ol_tank_royale_rules(800, 800), ol_tank_royale_rules(800, 800)};
    books[2].instant_stop = books[3].instant_stop = books[2].halving_reverse = false;
    books[2].brakes_through_zero = books[3].halving_stop = books[3].halving_ends_at_zero = true;
    OlRandom random = {1};
    for (int trial = 0; trial < 400; trial++) {
        const OlRules *rules = &books[trial % 4];
        OlBotState self = {
            .body = {{400, 400}, ol_random_between(&random, -OL_PI, OL_PI), trial % 17 - 8}};
        const OlVec goal = ol_project(self.body.position, trial, trial * 0.9);
        int turns = 0;
        for (; !ol_drive_to(rules, &self, goal, &command); turns++) {
            assert_in_range(turns, 0, 40 + trial / 8);
            const bool gun = ol_point_gun(rules, &self, 1, &command);
            const bool radar = ol_point_radar(rules, &self, -2, &command);
            obey(rules, &self);
            assert_int_equal(gun, fabs(ol_wrap(self.gun_heading - 1)) < 1e-9);
            assert_int_equal(radar, fabs(ol_wrap(self.radar_heading + 2)) < 1e-9);
            assert_true(turns < 10 || (gun && radar));
        }
        assert_near(ol_distance(self.body.position, goal), 0, 0.01);
    }
}

static void *create_painter(const OlGame *game, OlSettings settings, uint64_t seed) {
    (void)settings, (void)seed;
    assert_true(game->droid);
    return test_calloc(1, sizeof(int));
}

static void count_tick(void *ticks, const OlObservation *observation) {
    *(int *)ticks = observation->turn;
}

static void paint_once(void *ticks, OlCommand *answer) {
    if (*(int *)ticks == 1) {
        answer->colours[OL_GUN_COLOUR] = 0x123456FF;
    }
}

static void destroy_painter(void *ticks) { test_free(ticks); }

TEST(a_colour_lasts_and_stays_with_its_brain) {
    static const OlBrainType PAINTER = {.name = "painter",
                                        .create = create_painter,
                                        .observe = count_tick,
                                        .decide = paint_once,
                                        .destroy = destroy_painter,
                                        .droid = true};
    OlBrain *first = ol_brain_create(&PAINTER, &(OlGame){0}, (OlSettings){0}, 1);
    OlBrain *second = ol_brain_create(&PAINTER, &(OlGame){0}, (OlSettings){0}, 1);
    for (int turn = 1; turn <= 2; turn++) {
        ol_brain_observe(first, &(OlObservation){.turn = turn});
        ol_brain_decide(first, &command);
        assert_int_equal(command.colours[OL_GUN_COLOUR], 0x123456FF);
        ol_brain_observe(second, &(OlObservation){.turn = 5});
        ol_brain_decide(second, &command);
        assert_int_equal(command.colours[OL_GUN_COLOUR], 0);
    }
    ol_brain_destroy(first);
    ol_brain_destroy(second);
}

#define IN_GAME(test) cmocka_unit_test_setup_teardown(test, start_game, end_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_GAME(it_remembers_bots_until_they_die_or_the_round_ends),
        IN_GAME(a_teammate_learns_what_we_share),
        IN_GAME(the_gun_fires_only_at_a_tracked_target_on_a_clear_line),
        IN_GAME(the_radar_searches_and_then_holds_its_lock_against_body_and_gun),
        IN_GAME(it_draws_only_when_someone_looks),
        IN_GAME(a_droid_forgets_nobody_for_want_of_scans),
        cmocka_unit_test(it_stops_on_a_point_while_gun_and_radar_hold_their_headings),
        cmocka_unit_test(a_colour_lasts_and_stays_with_its_brain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
