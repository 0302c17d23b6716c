/* The one way in which tests make a simulation. */
#ifndef SPUME_TESTS_HARNESS_CASE_H
#define SPUME_TESTS_HARNESS_CASE_H

#include "harness/expect.h"

#define BUSY SCENES "/busy.yaml"
#define BUSY_2D SCENES "/busy_2d.yaml"
#define RIVER SCENES "/river.yaml"
#define RING_2D SCENES "/ring_2d.yaml"
#define POND SCENES "/pond.yaml"

typedef struct Case {
    const char *source;    /* a file or a built-in scene; NULL for `text` */
    const char *settings;  /* changes to the scene: "key=value;key=value" */
    spume_backend backend; /* 0 is gpu if there is a `gl`, and otherwise cpu */
    int threads;           /* 0 is 1 */
    const char *tuning;
    spume_gl *gl;
    const char *text; /* YAML; NULL for an empty scene */
    char *warnings;   /* room for LONGEST_TEXT, to which each is added as a line; or NULL */
} Case;

/* These fail the test on an error. */
spume_sim *case_create(Case about);
spume_scene *case_scene(Case about);

/* For a case that should be refused. */
spume_status case_try(Case about, spume_sim **sim, spume_error *error);

/* As printf, into a string that lasts to the end of the enclosing block. */
#define FORMATTED(...) format_into((char[LONGEST_TEXT]){0}, __VA_ARGS__)

enum { LONGEST_TEXT = 2048 };

__attribute__((format(printf, 2, 3))) const char *format_into(char text[LONGEST_TEXT],
                                                              const char *format, ...);

/* From 0 to 1, the same on every machine. */
double random_unit(uint64_t *seed);

#endif
