/* Scenes and measurements that the tests of the core share. */
#ifndef SPUME_TESTS_CORE_CASES_H
#define SPUME_TESTS_CORE_CASES_H

#include "base/sized.h"
#include "base/text.h"
#include "base/vector.h"
#include "gl/expect.h"

#define BUSY DATA "/busy.yaml"
#define BUSY_2D DATA "/busy_2d.yaml"

typedef struct Case {
    const char *source;   /* a file or built-in scene; NULL for an empty one */
    const char *settings; /* "key=value;key=value" */
    spume_backend backend;
    int threads; /* 0 is 1 */
    const char *tuning;
    spume_gl *gl;
} Case;

spume_status case_try(Case about, spume_sim **sim, spume_error *error);
spume_sim *case_create(Case about);

/* Settings for exactly `count` particles: full rows of 16, and a shorter one on top. */
const char *settings_for_count(int dimensions, int count, char *buffer, size_t size);

spume_state state_of(const spume_sim *sim);
void take_steps(spume_sim *sim, uint64_t steps);
/* To free(). */
float *field_of(spume_sim *sim, spume_field field);
Vec mean_of(spume_sim *sim, spume_field field);
/* Kinetic and potential energy per unit mass, under standard gravity. */
double energy_of(spume_sim *sim);
void assert_same_bytes(spume_sim *a, spume_sim *b);

typedef struct Verdict {
    bool ok;
    /* Lists of names. */
    char passes[2048];
    char failed[8192], blamed[8192]; /* rows as pass.field: all, and those that name a particle */
    char exercised[1024], unexercised[1024];

    uint64_t particles; /* of the scene's own liquid */
    double trajectory_tolerance;
} Verdict;

bool has_name(const char *list, const char *name);

Verdict verdict_of(Case about);
void assert_verifies(Case about);
/* All solvers and options in 2D and 3D, asserting that between them they run every pass. */
void assert_every_pass_verifies(spume_backend backend, spume_gl *gl);
void assert_awkward_counts_verify(spume_backend backend, spume_gl *gl);
/* A tap that starts late, and a flume too long for floats. */
void assert_awkward_scenes_verify(spume_backend backend);

/* From 0 to 1. */
double random_unit(uint64_t *seed);

#endif
