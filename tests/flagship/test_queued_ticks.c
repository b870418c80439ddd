// When ticks queue up, the flagship observes each of them and decides only on the last.
#include "brain.h"
#include "tests/testing.h"

static OlCommand command;

static void observe(OlOutlast *outlast, int round, int turn) {
    OlObservation tick = scene_tick(turn, 1);
    tick.round = round;
    OL_OUTLAST.observe(outlast, &tick);
}

static void decide(OlOutlast *outlast) {
    ol_command_clear(&command);
    OL_OUTLAST.decide(outlast, &command);
}

TEST(the_plan_moves_on_by_every_turn_that_went_by) {
    OlOutlast *outlast = create_flagship();
    observe(outlast, 1, 1);
    decide(outlast);
    OlRoute *plan = &outlast->parts->movement.plan;
    *plan = (OlRoute){{{0, 8, 3}, {1, 8, 20}, {2, 8, 30}}};
    for (int turn = 2; turn <= 6; turn++) {
        observe(outlast, 1, turn);
    }
    assert_near(plan->legs[0].course, 1, 0);
    assert_near(plan->legs[0].until, 15, 0);
    OL_OUTLAST.destroy(outlast);
}

TEST(a_round_starts_afresh_though_its_first_tick_gets_no_decision) {
    OlOutlast *outlast = create_flagship();
    observe(outlast, 1, 500);
    decide(outlast);
    observe(outlast, 2, 1);
    observe(outlast, 2, 2);
    decide(outlast);
    const OlMovement *movement = &outlast->parts->movement;
    assert_int_equal(movement->stay.since, 1);
    for (int cell = 0; cell < OL_SEARCH_CELLS * OL_SEARCH_CELLS; cell++) {
        assert_in_range(movement->search.seen_turns[cell], 0, 2);
    }
    OL_OUTLAST.destroy(outlast);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plan_moves_on_by_every_turn_that_went_by),
        cmocka_unit_test(a_round_starts_afresh_though_its_first_tick_gets_no_decision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
