/* The command line's flags. Each is declared once, in arguments.c, and a command names its own. */
#ifndef SPUME_APP_ARGUMENTS_H
#define SPUME_APP_ARGUMENTS_H

#include "base/error.h"

typedef enum Flag {
    FLAG_SET,
    FLAG_BACKEND,
    FLAG_DEVICE,
    FLAG_THREADS,
    FLAG_TUNING,
    FLAG_STEPS,
    FLAG_DURATION,
    FLAG_REPEATS,
    FLAG_OUT,
    FLAG_OVERWRITE,
    FLAG_RESUME,
    FLAG_CHECKPOINT_EVERY,
    FLAG_FRAMES,
    FLAG_SCREENSHOT,
    FLAG_VIDEO,
    FLAG_SIZE,
    FLAG_STYLE,
    FLAG_COLOR,
    FLAG_COLOR_RANGE,
    FLAG_LEGEND,
    FLAG_SECTION,
    FLAG_BACKGROUND,
    FLAG_QUALITY,
    FLAG_NO_RENDER,
    FLAG_PAUSED,
    FLAG_LOG,
    FLAG_JSON,
    FLAG_QUIET,
    FLAG_HELP,
    FLAG_COUNT
} Flag;

_Static_assert(FLAG_COUNT <= 32, "each has a bit");

#define TAKES(flag) (1U << (flag))
#define TAKES_SIMULATION                                                                           \
    (TAKES(FLAG_SET) | TAKES(FLAG_BACKEND) | TAKES(FLAG_DEVICE) | TAKES(FLAG_THREADS) |            \
     TAKES(FLAG_TUNING) | TAKES(FLAG_QUIET))
#define TAKES_PLAYBACK                                                                             \
    (TAKES(FLAG_SET) | TAKES(FLAG_THREADS) | TAKES(FLAG_FRAMES) | TAKES(FLAG_QUIET))
#define TAKES_VIEW                                                                                 \
    (TAKES(FLAG_SIZE) | TAKES(FLAG_STYLE) | TAKES(FLAG_COLOR) | TAKES(FLAG_COLOR_RANGE) |          \
     TAKES(FLAG_LEGEND) | TAKES(FLAG_SECTION) | TAKES(FLAG_BACKGROUND) | TAKES(FLAG_QUALITY))

typedef struct Syntax {
    const char *command;
    const char *operand; /* as help shows it: "SCENE", "[SCENE]" if it is optional, or "" */
    unsigned flags;      /* TAKES(...) */
} Syntax;

/* A flag's checked value; all zero where it was not given. */
typedef struct Value {
    bool given;
    char *text;
    double number;     /* also a choice's index, which is its value in the library's enum */
    int width, height; /* --size */
    double parts[3];   /* the ends of a range, the place of a plane, or a colour */
} Value;

typedef struct Arguments {
    char *operand; /* or NULL */
    Value flag[FLAG_COUNT];
    char **sets; /* each KEY=VALUE, in order */
    size_t set_count;
} Arguments;

/* `words` starts at the command's name. Free the arguments after a failure too. */
spume_status arguments_parse(const Syntax *syntax, int count, const char **words,
                             Arguments *arguments, spume_error *error);
void arguments_free(Arguments *arguments);

/* These two add a copy of `text`, as if it had been typed: as a flag's value, or among the sets. */
spume_status arguments_give(Arguments *arguments, Flag flag, const char *text, spume_error *error);
spume_status arguments_insert_set(Arguments *arguments, size_t index, const char *text,
                                  spume_error *error);

const char *arguments_flag_name(Flag flag);
double arguments_number(const Arguments *arguments, Flag flag, double otherwise);

void arguments_print_help(const Syntax *syntax);

#endif
