// The search for nearest neighbours against brute force, and playing a path forward.
#include "strategy/flagship/predict/movement_log.h"
#include "tests/testing.h"

#include <outlast/random.h>
#include <stdlib.h>

enum { CAPACITY = 224, SPACING = 3, PATHS = 500, UNFINISHED = 14 };

static OlTrail trail;
static OlSituation logged[PATHS];

static OlSituation random_situation(OlRandom *random, OlVec position) {
    OlSituation situation = {.frame = {position, {1, 0}, 1}};
    for (int key = 0; key < OL_SITUATION_KEYS; key++) {
        situation.key[key] = (float)ol_random_index(random, OL_KEY_UNIT) / OL_KEY_UNIT;
    }
    return situation;
}

// A bot drives east at 4 a turn, in random situations, until the log has wrapped round.
static OlMovementLog fill_log(OlRandom *random) {
    OlMovementLog log;
    assert_true(ol_movement_log_init(&log, CAPACITY));
    trail = (OlTrail){0};
    for (int i = 0; i < PATHS; i++) {
        const int turn = 1 + i * SPACING;
        ol_trail_add(&trail, turn, (OlBody){{4.0 * turn, 100}, 0, 4});
        logged[i] = random_situation(random, ol_trail_end(&trail).position);
        ol_movement_log_add(&log, &trail, &logged[i]);
    }
    return log;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

TEST(the_neighbours_are_the_nearest_of_the_paths_that_are_kept_and_long_enough) {
    OlRandom random = {1};
    OlMovementLog log = fill_log(&random);
    for (int query = 0; query < 50; query++) {
        const OlSituation now = random_situation(&random, (OlVec){0, 0});
        const OlMetric metric = query / 2 % OL_METRICS;
        double distances[CAPACITY - UNFINISHED] = {0};
        for (int i = 0; i < CAPACITY - UNFINISHED; i++) {
            for (int key = 0; key < OL_SITUATION_KEYS; key++) {
                distances[i] += pow(ol_key_weight(metric, key) *
                                        (logged[PATHS - CAPACITY + i].key[key] - now.key[key]),
                                    2);
            }
        }
        qsort(distances, CAPACITY - UNFINISHED, sizeof *distances, ascending);
        OlNeighbours found;
        ol_find_neighbours(&log, query % 2 ? ol_best_kernels() : &OL_SCALAR_KERNELS, &now, metric,
                           &found);
        assert_int_equal(found.count, OL_NEIGHBOURS);
        for (int i = 0; i < OL_NEIGHBOURS; i++) {
            assert_near(found.distances[i], distances[i], 1e-4);
        }
    }
    ol_movement_log_free(&log);
}

TEST(a_path_is_played_forward_from_where_the_bot_is_now) {
    OlRandom random = {2};
    OlMovementLog log = fill_log(&random);
    OlNeighbours found;
    ol_find_neighbours(&log, ol_best_kernels(), &logged[PATHS - 100], OL_BY_PATTERN, &found);
    assert_near(found.distances[0], 0, 1e-9);
    // Now it heads north, 300 east of the muzzle: a bullet at 20 takes about 15 turns.
    const OlVec met =
        ol_play_forward(found.paths[0], (OlFrame){{500, 200}, {0, 1}, 1}, (OlVec){200, 200}, 0, 20);
    assert_near(met.x, 500, 1e-9);
    assert_near(met.y, 200 + 4 * 14.8, 1);
    ol_movement_log_free(&log);
}

TEST(the_mean_path_lies_between_the_neighbours_and_nearer_to_the_nearer) {
    OlLoggedPath ahead = {.waypoints = OL_WAYPOINTS}, aside = {.waypoints = OL_SPREAD_WAYPOINT};
    for (int i = 0; i <= OL_WAYPOINTS; i++) {
        ahead.points[i][0] = (int16_t)(40 * i);
        aside.points[i][1] = (int16_t)(i <= aside.waypoints ? 30 * i : 0);
    }
    OlNeighbours found[OL_METRICS] = {{1, {&ahead}, {0}}, {1, {&aside}, {0}}};
    const OlFrame northward = {{500, 200}, {0, 1}, 1};
    OlMeanPath mean = ol_mean_path(found);
    assert_near(mean.spread, hypot(160, 120) / 2, 1);
    // The short path stays at its end.
    const OlVec there = ol_follow_path(&mean.path, northward, 8 * OL_WAYPOINT_TURNS);
    assert_near(there.x, 500 - 60, 1.5);
    assert_near(there.y, 200 + 160, 1.5);

    found[1].distances[0] = 1;
    mean = ol_mean_path(found);
    assert_near(ol_follow_path(&mean.path, northward, 8 * OL_WAYPOINT_TURNS).y, 200 + 320, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_neighbours_are_the_nearest_of_the_paths_that_are_kept_and_long_enough),
        cmocka_unit_test(a_path_is_played_forward_from_where_the_bot_is_now),
        cmocka_unit_test(the_mean_path_lies_between_the_neighbours_and_nearer_to_the_nearer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
