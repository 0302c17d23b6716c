/* The commands of the program. Each has a file of its own and a row in main.c. */
#ifndef SPUME_APP_COMMAND_H
#define SPUME_APP_COMMAND_H

#include "app/arguments.h"
#include "app/console.h"

#include <cJSON.h>

enum { EXIT_FAILED = 1, EXIT_BAD_INPUT = 2, EXIT_NO_DEVICE = 3 };

typedef struct App {
    Arguments arguments;
    Console console;
    cJSON *json;     /* with --json, the object to fill; it is printed if the command succeeds */
    int exit_status; /* of a command that succeeds; a failure's follows from its status */
} App;

spume_status command_run(App *app, spume_error *error);
spume_status command_render(App *app, spume_error *error);
spume_status command_mesh(App *app, spume_error *error);
spume_status command_view(App *app, spume_error *error);
spume_status command_verify(App *app, spume_error *error);
spume_status command_check(App *app, spume_error *error);
spume_status command_bench(App *app, spume_error *error);
spume_status command_scenes(App *app, spume_error *error);
spume_status command_info(App *app, spume_error *error);

#endif
