/* The members of a view that the user chooses: all but its size. */
#ifndef SPUME_APP_VIEWER_SESSION_LOOK_H
#define SPUME_APP_VIEWER_SESSION_LOOK_H

#include "app/arguments.h"

#include <cJSON.h>

bool look_equals(const spume_view *a, const spume_view *b);

/* NULL if memory runs out. */
cJSON *look_describe(const spume_view *look);
/* Takes over what `described` has, unless one of the flags has set it. `path` is for messages. */
spume_status look_read(spume_view *look, const cJSON *described, const Arguments *arguments,
                       const char *path, spume_error *error);

/* Reads a member that is `count` numbers from -limit to limit. One that is absent changes nothing.
 */
spume_status json_read_numbers(const cJSON *object, const char *name, double *numbers, int count,
                               double limit, const char *path, spume_error *error);

#endif
