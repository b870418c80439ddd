// The flagship on servers whose physics is, or is not, what it was told. And what it draws.
#include "strategy/flagship/outlast.h"
#include "tests/strategy/scene.h"
#include "tests/testing.h"

#include <string.h>

enum { SIDE = 540 }; // of an arena so tight that walls call for stops

static OlCommand command;

typedef struct Outcome {
    int warnings, stops_before, stops_after; // instant stops asked for, around the first warning
    int most_shapes;
    OlBody end;
} Outcome;

// An enemy fires away while we move by `real`.
static Outcome drive(OlRules told, OlRules real, bool drawing) {
    OlGame game = scene_game(false);
    game.rules = told;
    const OlSettings moving = {&(OlSetting){"duel.shield", "off"}, 1};
    OlBrain *brain = ol_brain_create(&OL_OUTLAST, &game, moving, 1);
    Outcome outcome = {.end.position = {500, 500}};
    OlScan enemy = scene_bot(5, -200, -200);
    for (int turn = 1; turn < 900; turn++) {
        enemy.energy -= turn % 15 == 0;
        OlObservation tick = with_scans(scene_tick(turn, 1), &enemy, 1);
        tick.self.body = outcome.end;
        tick.self.gun_heat = 0.3;
        tick.drawing = drawing;
        ol_brain_observe(brain, &tick);
        ol_brain_decide(brain, &command);
        outcome.warnings += strstr(command.log, "no instant stops") != NULL;
        *(outcome.warnings ? &outcome.stops_after : &outcome.stops_before) +=
            command.target_speed == 0 && fabs(outcome.end.speed) > OL_BRAKING;
        outcome.most_shapes = (int)ol_max(outcome.most_shapes, command.shape_count);
        outcome.end = ol_drive(&real, outcome.end, command.target_speed, command.body_turn);
        outcome.end.position =
            ol_stop_at_walls(&real, tick.self.body.position, outcome.end.position);
    }
    ol_brain_destroy(brain);
    return outcome;
}

TEST(it_stops_at_once_where_it_can) {
    const OlRules rules = ol_tank_royale_rules(SIDE, SIDE);
    const Outcome outcome = drive(rules, rules, false);
    assert_int_equal(outcome.warnings, 0);
    assert_true(outcome.stops_before > 0);
}

TEST(so_it_does_under_an_unknown_behaviour_version) {
    OlRules rules = ol_tank_royale_rules(SIDE, SIDE);
    rules.unconfirmed = true;
    const Outcome outcome = drive(rules, rules, false);
    assert_int_equal(outcome.warnings, 0);
    assert_true(outcome.stops_before > 0);
}

TEST(stops_that_do_not_happen_are_said_once_and_given_up) {
    OlRules real = ol_tank_royale_rules(SIDE, SIDE);
    real.instant_stop = false;
    const Outcome outcome = drive(ol_tank_royale_rules(SIDE, SIDE), real, false);
    assert_int_equal(outcome.warnings, 1);
    assert_int_equal(outcome.stops_after, 0);
}

TEST(drawing_changes_no_move) {
    const OlRules rules = ol_tank_royale_rules(SIDE, SIDE);
    const Outcome watched = drive(rules, rules, true), unwatched = drive(rules, rules, false);
    assert_true(watched.most_shapes > 64);
    assert_int_equal(unwatched.most_shapes, 0);
    assert_near(ol_distance(watched.end.position, unwatched.end.position), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stops_at_once_where_it_can),
        cmocka_unit_test(so_it_does_under_an_unknown_behaviour_version),
        cmocka_unit_test(stops_that_do_not_happen_are_said_once_and_given_up),
        cmocka_unit_test(drawing_changes_no_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
