#include "tests/testing.h"

#include <outlast/geometry.h>
#include <outlast/random.h>

enum { SAMPLES = 20000 };

TEST(direction_matches_the_c_library) {
    OlRandom random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const double angle = ol_random_between(&random, -1, 1) * (i % 2 ? 7 : 1e5);
        assert_near(ol_direction(angle).x, cos(angle), 1e-15);
        assert_near(ol_direction(angle).y, sin(angle), 1e-15);
    }
}

TEST(angle_matches_the_c_library) {
    OlRandom random = {2};
    for (int i = 0; i < SAMPLES; i++) {
        const double x = ol_random_between(&random, -1000, 1000);
        const double y = ol_random_between(&random, -1000, 1000) * (i % 3 ? 1 : 1e-6);
        assert_near(ol_angle((OlVec){x, y}), atan2(y, x), 1e-15);
    }
    assert_near(ol_angle((OlVec){0, 0}), 0, 0);
    assert_near(ol_angle((OlVec){0, -2}), -OL_PI / 2, 0);
    assert_near(ol_angle((OlVec){-2, 0}), OL_PI, 0);
}

TEST(exp_matches_the_c_library) {
    for (int i = -800; i <= 800; i++) {
        assert_near(ol_exp(i * 0.037) / exp(i * 0.037), 1, 1e-14);
    }
    assert_true(isfinite(ol_exp(1e300)) && ol_exp(-1e300) >= 0);
}

TEST(wrap_keeps_the_direction) {
    assert_near(ol_wrap(3), 3, 0);
    assert_near(ol_wrap(1.5 * OL_PI), -0.5 * OL_PI, 1e-15);
    assert_near(ol_wrap(-20 * OL_PI - 1), -1, 1e-13);
}

TEST(a_segment_meets_only_what_it_reaches) {
    const OlVec from = {0, 0}, to = {10, 0};
    assert_true(ol_segment_meets_circle(from, to, (OlVec){5, 2}, 2));
    assert_false(ol_segment_meets_circle(from, to, (OlVec){5, 2.01}, 2));
    assert_false(ol_segment_meets_circle(from, to, (OlVec){11.9, 1.9}, 2));
    assert_true(ol_segment_meets_square(from, to, (OlVec){11.9, 1.9}, 2));
    assert_true(ol_segment_meets_circle(from, from, (OlVec){1, 1}, 2));
    // Their bounding boxes overlap, but the diagonal passes the corner.
    assert_false(ol_segment_meets_square(from, (OlVec){10, 10}, (OlVec){8, 3}, 2));
    assert_true(ol_segment_meets_square(from, (OlVec){10, 10}, (OlVec){7, 4}, 2));
}

TEST(the_generator_is_splitmix64) {
    OlRandom random = {0};
    assert_true(ol_random_bits(&random) == 0xE220A8397B1DCDAFU);
    assert_true(ol_random_bits(&random) == 0x6E789E6AA1B965F4U);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(direction_matches_the_c_library),
        cmocka_unit_test(angle_matches_the_c_library),
        cmocka_unit_test(exp_matches_the_c_library),
        cmocka_unit_test(wrap_keeps_the_direction),
        cmocka_unit_test(a_segment_meets_only_what_it_reaches),
        cmocka_unit_test(the_generator_is_splitmix64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
