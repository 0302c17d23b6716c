/* cmocka, with checks that print Spume's message. */
#ifndef SPUME_TESTS_GL_EXPECT_H
#define SPUME_TESTS_GL_EXPECT_H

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

#endif
