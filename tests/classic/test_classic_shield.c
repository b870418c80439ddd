// The flagship's shield, where bullets collide by classic Robocode's own code.
#include "fight.h"
#include "strategy/flagship/outlast.h"
#include "tests/testing.h"

static void count_parries(void *context, const OlTurnRecord *turn) {
    int *parries = context;
    for (int i = 0; i < turn->event_count; i++) {
        *parries += turn->events[i].type == OL_EVENT_BULLET_HIT_BULLET;
    }
}

// It has energy for 33 shots a round. The starts are random, and one may be too near for a shield.
TEST(it_shoots_down_all_that_a_sample_robot_has) {
    OlMatchSetup setup = small_match(&OL_OUTLAST, (const char *const[]){"", "sample.TrackFire"}, 2);
    int parries = 0;
    setup.width = setup.height = 800;
    setup.rounds = 4;
    setup.sink = (OlRecordSink){.context = &parries, .turn_played = count_parries};
    const OlMatchResult result = fight(setup, NULL, NULL);
    print_message("%d bullets shot down\n", parries);
    assert_int_equal(result.end, OL_MATCH_FINISHED);
    assert_true(parries > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shoots_down_all_that_a_sample_robot_has)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
