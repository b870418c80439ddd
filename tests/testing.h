// cmocka, with the headers that it needs first and a comparison of doubles.
#ifndef OUTLAST_TESTS_TESTING_H
#define OUTLAST_TESTS_TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        const double actual_ = (actual);                                                           \
        const double expected_ = (expected);                                                       \
        if (!(fabs(actual_ - expected_) <= (tolerance))) {                                         \
            fail_msg("%s is %.17g, not %.17g", #actual, actual_, expected_);                       \
        }                                                                                          \
    } while (0)

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
