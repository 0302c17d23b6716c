/* Scenes from text, and files in a scratch folder, for the tests. */
#ifndef SPUME_TESTS_SCENES_H
#define SPUME_TESTS_SCENES_H

#include "base/sized.h"
#include "harness/files.h"
#include "schema/resolve.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, #value)

void check_near(double value, double expected, double tolerance, const char *what);
void assert_contains(const char *text, const char *part);

/* These fail the test on an error. `notes`, which may be NULL, gets a line for each note. */
Scene *resolve_description(const spume_scene *description, Text *notes);
PRINTF_LIKE(2, 3) Scene *resolve_text(Text *notes, const char *format, ...);
/* The error of a scene called pool.yaml; the test fails if there is none. */
PRINTF_LIKE(1, 2) spume_error refusal_of(const char *format, ...);

/* A cmocka group's setup and teardown: the tests run in a new, empty folder. */
int enter_scratch(void **state);
int leave_scratch(void **state);

#endif
