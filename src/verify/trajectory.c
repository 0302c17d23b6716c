#include "verify/trajectory.h"

#include "sim/advance.h"
#include "verify/matching.h"
#include "verify/witness.h"

#include <float.h>
#include <limits.h>
#include <string.h>

enum { STEPS = 50 };

static const double TOLERANCE = 1e-3; /* in spacings */

typedef struct Ends {
    Particles tested, reference, retraced;
} Ends;

/* The flow is chaotic, so it is followed for only a few spacings, whatever the solver's step. */
static spume_status take_steps(Engine *engine, const Particles *particles, Findings *witnessed,
                               spume_error *error) {
    Params *params = &engine->model.settings.params;
    params->max_step = (float)fmin(params->max_step * (params->fixed_step ? 1 : 0.7),
                                   0.06 * params->spacing / engine->model.settings.expected_speed);
    params->fixed_step = 1;
    TRY(engine_upload(engine, particles, error));
    if (witnessed) {
        TRY(witness_attach(engine, witnessed, error));
        witness_watch(engine, INT_MAX);
    }
    TRY(engine_refresh(engine, error));
    return engine_advance(engine, &(spume_goal){.time = INFINITY, .steps = STEPS}, error);
}

/* With `witnessed`, every run of every pass is compared on the way. */
static spume_status follow(const Trajectory *trajectory, const Device *device, Findings *witnessed,
                           Particles *end, spume_error *error) {
    const Engine *start = trajectory->start;
    Engine *engine;
    TRY(engine_create(device, start->model.description, start, NULL, &engine, error));
    spume_status status = take_steps(engine, trajectory->particles, witnessed, error);
    if (status == SPUME_OK)
        status = state_download(&engine->state, end, error);
    engine_destroy(engine);
    return status;
}

/* Each step rounds a position to a float. Only far out in a very long scene does that come to more
 * than the tolerance, and only there does it take its place. */
static spume_comparison compare_end(const Trajectory *trajectory, const Ends *ends, size_t i) {
    const Scene *scene = trajectory->start->model.scene;
    Vec reference = vec_of(ends->reference.position[i]);
    Vec apart = offset_within(vec_sub(vec_of(ends->tested.position[i]), reference), scene->period);
    int worst = 0;
    for (int axis = 1; axis < 3; axis++)
        if (isnan(apart.at[axis]) || fabs(apart.at[axis]) > fabs(apart.at[worst]))
            worst = axis;
    double rounding = STEPS * FLT_EPSILON * vec_length(reference) / scene->spacing;
    spume_comparison row = comparison_of(reference.at[worst] + apart.at[worst], reference.at[worst],
                                         scene->spacing, fmax(TOLERANCE, rounding));
    row.worst_id = ends->tested.id[i];
    return row;
}

static bool are_identical(const Particles *a, const Particles *b) {
    return a->count == b->count && memcmp(a->id, b->id, field_bytes(FIELD_id, a->count)) == 0 &&
           memcmp(a->position, b->position, field_bytes(FIELD_position, a->count)) == 0;
}

/* Looks for the cause of a miss. Either the findings then name a pass, or the same run, to the last
 * bit, `agrees` with the reference in every pass of every step. */
static spume_status retrace(const Trajectory *trajectory, const Device *tested, Ends *ends,
                            Findings *findings, bool *agrees, spume_error *error) {
    TRY(follow(trajectory, tested, findings, &ends->retraced, error));
    TRY(sort_by_id(&ends->retraced, error));
    *agrees = findings_are_ok(findings) && are_identical(&ends->tested, &ends->retraced);
    return SPUME_OK;
}

static spume_status compare_ends(Trajectory *trajectory, const Device *tested, Ends *ends,
                                 Findings *findings, spume_error *error) {
    const Device reference = {.kind = SPUME_BACKEND_REFERENCE, .tuning = tested->tuning};
    TRY(follow(trajectory, tested, NULL, &ends->tested, error));
    TRY(follow(trajectory, &reference, NULL, &ends->reference, error));
    bool same;
    TRY(match_by_id(findings, "trajectory", &ends->tested, &ends->reference, &same, error));
    size_t count = same ? ends->tested.count : 0, misses = 0;
    for (size_t i = 0; i < count; i++)
        misses += !compare_end(trajectory, ends, i).ok;

    bool passes_agree = false;
    if (misses > 0 && findings_are_ok(findings))
        TRY(retrace(trajectory, tested, ends, findings, &passes_agree, error));
    trajectory->strays = passes_agree ? misses : 0;
    for (size_t i = 0; i < count; i++)
        findings_add(findings, "trajectory", "position", compare_end(trajectory, ends, i));
    return SPUME_OK;
}

spume_status trajectory_compare(Trajectory *trajectory, const Device *tested, Findings *findings,
                                spume_error *error) {
    Ends ends = {0};
    spume_status status = compare_ends(trajectory, tested, &ends, findings, error);
    particles_free(&ends.tested);
    particles_free(&ends.reference);
    particles_free(&ends.retraced);
    return status;
}
