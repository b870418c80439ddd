// What a path costs with a rammer after it.
#include "strategy/flagship/movement/pursuit.h"
#include "tests/testing.h"

static OlPaths paths = {.steps = 40};

static void lay(int path, OlVec start, OlVec velocity) {
    for (int step = 0; step <= paths.steps; step++) {
        paths.x[step][path] = (float)(start.x + velocity.x * step);
        paths.y[step][path] = (float)(start.y + velocity.y * step);
    }
}

TEST(fleeing_is_cheapest_and_a_corner_is_no_refuge) {
    enum { AWAY, STILL, THROUGH, INTO_CORNER };
    const OlRules rules = ol_classic_rules(1000, 1000);
    const OlVec here = {700, 700};
    lay(AWAY, here, (OlVec){0, -8});
    lay(STILL, here, (OlVec){0, 0});
    lay(THROUGH, here, (OlVec){-5.6, 5.6});
    lay(INTO_CORNER, here, (OlVec){5.6, 5.6});
    ol_add_pursuit(&paths, &rules, (OlBody){{600, 800}, -OL_PI / 4, 8}, 1);
    assert_true(paths.cost[STILL] > 2 * paths.cost[AWAY]);
    assert_true(paths.cost[THROUGH] > 2 * paths.cost[AWAY]);
    assert_true(paths.cost[INTO_CORNER] > paths.cost[AWAY] + 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fleeing_is_cheapest_and_a_corner_is_no_refuge)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
