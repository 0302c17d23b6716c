/* cmocka, with checks that print Spume's message. */
#ifndef SPUME_TESTS_HARNESS_EXPECT_H
#define SPUME_TESTS_HARNESS_EXPECT_H

#include <setjmp.h>
#include <spume.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* In both, `call` passes &error. */
#define EXPECT_OK(call)                                                                            \
    do {                                                                                           \
        spume_error error;                                                                         \
        if ((call) != SPUME_OK)                                                                    \
            fail_msg("%s", error.message);                                                         \
    } while (0)

#define EXPECT_FAILURE(call, expected, words)                                                      \
    do {                                                                                           \
        spume_error error;                                                                         \
        assert_int_equal(call, expected);                                                          \
        if (!strstr(error.message, words))                                                         \
            fail_msg("'%s' does not say '%s'", error.message, words);                              \
    } while (0)

/* A NaN fails these three. */
#define EXPECT_BETWEEN(value, low, high) expect_between(#value, value, low, high)
#define EXPECT_NEAR(value, expected, tolerance) expect_near(#value, value, expected, tolerance)
#define EXPECT_PERCENT(value, expected, percent)                                                   \
    expect_near(#value " over " #expected, (value) / (expected), 1, (percent) / 100.0)

static inline void expect_between(const char *what, double value, double low, double high) {
    if (!(value >= low && value <= high))
        fail_msg("%s is %.9g, not %.9g to %.9g", what, value, low, high);
}

static inline void expect_near(const char *what, double value, double expected, double tolerance) {
    expect_between(what, value, expected - tolerance, expected + tolerance);
}

#endif
