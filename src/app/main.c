#include "app/command.h"
#include "base/file.h"
#include "base/sized.h"
#include "base/suggest.h"
#include "base/system_program.h"

typedef struct Command {
    Syntax syntax;
    spume_status (*run)(App *app, spume_error *error);
    const char *summary;
} Command;

static const Command commands[] = {
    {{"run", "SCENE",
      TAKES_SIMULATION | TAKES_VIEW | TAKES(FLAG_STEPS) | TAKES(FLAG_OUT) | TAKES(FLAG_OVERWRITE) |
          TAKES(FLAG_RESUME) | TAKES(FLAG_CHECKPOINT_EVERY) | TAKES(FLAG_SCREENSHOT) |
          TAKES(FLAG_VIDEO)},
     command_run,
     "simulate with no display, and write the output folder"},
    {{"render", "FOLDER",
      TAKES_PLAYBACK | TAKES_VIEW | TAKES(FLAG_DEVICE) | TAKES(FLAG_OUT) | TAKES(FLAG_OVERWRITE) |
          TAKES(FLAG_SCREENSHOT) | TAKES(FLAG_VIDEO)},
     command_render,
     "draw a finished run, with any camera and look"},
    {{"mesh", "FOLDER", TAKES_PLAYBACK}, command_mesh, "write a finished run's surface meshes"},
    {{"view", "[SCENE|FOLDER]",
      (TAKES_SIMULATION & ~TAKES(FLAG_DEVICE)) | TAKES_VIEW | TAKES(FLAG_PAUSED) | TAKES(FLAG_LOG)},
     command_view,
     "open a window on a scene, a saved state or a finished run"},
    {{"verify", "SCENE", TAKES_SIMULATION | TAKES(FLAG_STEPS) | TAKES(FLAG_JSON)},
     command_verify,
     "cross-check a backend (default: gpu) against the reference"},
    {{"check", "SCENE", TAKES_SIMULATION | TAKES(FLAG_JSON)},
     command_check,
     "load a scene without simulating, and describe it"},
    {{"bench", "[SCENE]",
      TAKES_SIMULATION | TAKES_VIEW | TAKES(FLAG_STEPS) | TAKES(FLAG_DURATION) |
          TAKES(FLAG_REPEATS) | TAKES(FLAG_NO_RENDER) | TAKES(FLAG_JSON)},
     command_bench,
     "measure throughput and the time of each pass"},
    {{"scenes", "[NAME]", 0},
     command_scenes,
     "list the built-in scenes, or print one to start from"},
    {{"info", "", TAKES(FLAG_JSON)}, command_info, "describe the version, GL devices and CPU"},
};

static void print_overview(FILE *stream) {
    fputs("Usage: spume COMMAND [FLAGS]\n\nSimulates liquids on the GPU or the CPU.\n\n", stream);
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++)
        fprintf(stream, "  %-6s %-14s %s\n", command->syntax.command, command->syntax.operand,
                command->summary);
    fputs("\nSCENE is a YAML file or a built-in scene, and FOLDER is what run wrote. To start:\n\n"
          "  spume run dam_break --screenshot dam.png\n\n"
          "'spume COMMAND --help' lists a command's flags, and 'spume --version' the version.\n",
          stream);
}

static void print_help(const Command *command) {
    const Syntax *syntax = &command->syntax;
    printf("Usage: spume %s %s%s[FLAGS]\n  %s\n\n", syntax->command, syntax->operand,
           syntax->operand[0] ? " " : "", command->summary);
    arguments_print_help(syntax);
}

static spume_status find_command(const char *name, const Command **found, spume_error *error) {
    Suggestion suggestion = {.typed = name};
    for (*found = commands; *found < commands + COUNT_OF(commands); ++*found) {
        if (strcmp((*found)->syntax.command, name) == 0)
            return SPUME_OK;
        suggestion_offer(&suggestion, (*found)->syntax.command);
    }
    return FAIL(error, SPUME_ERROR_INPUT, "spume: unknown command '%s'%s", name,
                suggestion_advice(&suggestion, "the commands are").text);
}

static spume_status print_json(const cJSON *json, spume_error *error) {
    char *text = cJSON_Print(json);
    if (!text)
        return OUT_OF_MEMORY(error);
    puts(text);
    cJSON_free(text);
    return SPUME_OK;
}

static spume_status perform(App *app, const Command *command, int count, const char **words,
                            spume_error *error) {
    const char *name = command->syntax.command;
    spume_status status = arguments_parse(&command->syntax, count, words, &app->arguments, error);
    if (status != SPUME_OK)
        return FAIL(error, status, "spume %s: %s (see 'spume %s --help')", name, error->message,
                    name);
    const Value *flag = app->arguments.flag;
    if (flag[FLAG_HELP].given) {
        print_help(command);
        return SPUME_OK;
    }
    app->console.quiet = flag[FLAG_QUIET].given;
    if (!flag[FLAG_JSON].given)
        return command->run(app, error);
    app->json = cJSON_CreateObject();
    TRY(app->json ? command->run(app, error) : OUT_OF_MEMORY(error));
    return print_json(app->json, error);
}

/* `words` are those after the program's name. */
static spume_status dispatch(App *app, int count, const char **words, spume_error *error) {
    const Command *command = NULL;
    if (strcmp(words[0], "--version") == 0) {
        printf("spume %s\n", spume_version());
    } else if (strcmp(words[0], "--help") != 0 && strcmp(words[0], "-h") != 0 &&
               strcmp(words[0], "help") != 0) {
        TRY(find_command(words[0], &command, error));
        TRY(perform(app, command, count, words, error));
    } else if (count > 1) {
        TRY(find_command(words[1], &command, error));
        print_help(command);
    } else {
        print_overview(stdout);
    }
    if ((fflush(stdout) != 0 || ferror(stdout)) && !system_reader_has_gone())
        return file_write_failed("standard output", error);
    return SPUME_OK;
}

static int exit_status_for(spume_status failure) {
    if (failure == SPUME_ERROR_INPUT || failure == SPUME_ERROR_LIMIT)
        return EXIT_BAD_INPUT;
    return failure == SPUME_ERROR_DEVICE ? EXIT_NO_DEVICE : EXIT_FAILED;
}

/* A double click gives the program no word, and a drop the paths of what was dropped. */
static bool asks_for_viewer(int count, const char **words) {
    return system_is_from_desktop() && (count == 0 || system_path_is_absolute(words[0]));
}

int main(int argc, char **argv) {
    const char **words = system_begin_program(&argc, argv) + 1;
    int count = argc - 1;
    if (asks_for_viewer(count, words)) {
        system_leave_terminal(count > 0 ? words[0] : NULL);
        *--words = "view";
        count++;
    }
    if (count < 1) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    App app = {0};
    spume_error error = {0};
    spume_status status = dispatch(&app, count, words, &error);
    console_clear(&app.console);
    arguments_free(&app.arguments);
    cJSON_Delete(app.json);
    if (status != SPUME_OK)
        system_show_failure(error.message);
    system_end_if_ctrl_c();
    return status == SPUME_OK ? app.exit_status : exit_status_for(status);
}
