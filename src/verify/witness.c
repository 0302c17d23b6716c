#include "verify/witness.h"

#include "base/noise.h"
#include "reference/reference.h"
#include "verify/controls.h"
#include "verify/matching.h"
#include "verify/surfaces.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Floats carry seven digits, and a pass sums dozens of terms that mostly cancel. */
static const double TOLERANCE = 1e-4;
/* Of a pass that ends in a decision, and of any other. */
enum { DECISION_REHEARSALS = 300, PLAIN_REHEARSALS = 12 };

typedef struct Witness {
    Backend base;
    Backend *tested, *reference;
    Engine *engine;
    Findings *findings;
    Control control;
    Params params;
    int runs_left[PASS_COUNT];
    bool to_rehearse[PASS_COUNT];
    double extent; /* of the liquid, from the origin */
    float *values[2];
    uint32_t *ids;
    spume_error error;
} Witness;

static void destroy(Backend *backend) {
    Witness *w = (Witness *)backend;
    w->tested->ops->destroy(w->tested);
    if (w->reference)
        w->reference->ops->destroy(w->reference);
    free(w->values[0]);
    free(w);
}

static spume_status reserve_own(Witness *w, size_t capacity, spume_error *error) {
    size_t length = capacity + MAX_POINTS + field_length(FIELD_load, 0);
    float *block = realloc(w->values[0], 9 * length * sizeof *block);
    if (!block)
        return OUT_OF_MEMORY(error);
    w->values[0] = block;
    w->values[1] = block + 4 * length;
    w->ids = (uint32_t *)(block + 8 * length);
    return w->reference->ops->reserve(w->reference, capacity, 0, error);
}

static spume_status reserve(Backend *backend, size_t capacity, size_t keys, spume_error *error) {
    Witness *w = (Witness *)backend;
    TRY(w->tested->ops->reserve(w->tested, capacity, keys, error));
    return reserve_own(w, capacity, error);
}

static void set_params(Backend *backend, const Params *params) {
    Witness *w = (Witness *)backend;
    w->params = *params;
    w->tested->ops->set_params(w->tested, params);
    w->reference->ops->set_params(w->reference, params);
}

static void set_scenery(Backend *backend, const Scenery *scenery) {
    Witness *w = (Witness *)backend;
    w->tested->ops->set_scenery(w->tested, scenery);
    w->reference->ops->set_scenery(w->reference, scenery);
}

static void set_control(Backend *backend, const Control *control) {
    Backend *tested = ((Witness *)backend)->tested;
    tested->ops->set_control(tested, control);
}

static void write_field(Backend *backend, FieldId field, size_t first, size_t count,
                        const void *values) {
    Backend *tested = ((Witness *)backend)->tested;
    tested->ops->write(tested, field, first, count, values);
}

static void read_field(Backend *backend, FieldId field, size_t first, size_t count, void *values) {
    Backend *tested = ((Witness *)backend)->tested;
    tested->ops->read(tested, field, first, count, values);
}

static void read_later(Backend *backend, FieldId field, size_t first, size_t count, void *values) {
    Backend *tested = ((Witness *)backend)->tested;
    tested->ops->read_later(tested, field, first, count, values);
}

static spume_status collect(Backend *backend, Control *control, spume_error *error) {
    Witness *w = (Witness *)backend;
    if (w->error.status != SPUME_OK)
        return FAIL(error, w->error.status, "%s", w->error.message);
    return w->tested->ops->collect(w->tested, control, error);
}

static bool read_control(Witness *w) {
    return w->error.status == SPUME_OK &&
           w->tested->ops->collect(w->tested, &w->control, &w->error) == SPUME_OK;
}

static size_t entries_of(const Witness *w, FieldId field, size_t points) {
    const size_t counts[] = {w->control.count, points,
                             LOAD_AT(model_body_count(&w->engine->model), 0)};
    return counts[field_domain(field)];
}

/* The reference takes the tested backend's order, so that equal indices have equal ids. */
static void share_input(Witness *w, FieldSet input, size_t points) {
    w->reference->ops->set_control(w->reference, &w->control);
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        if (!(input & FIELD_BIT(field)) || !field_exists(field, w->base.options))
            continue;
        size_t count = entries_of(w, field, points);
        w->tested->ops->read(w->tested, field, 0, count, w->values[0]);
        w->reference->ops->write(w->reference, field, 0, count, w->values[0]);
    }
}

/* The size of a quantity against which rounding errors are of one order in every scene. */
static double natural_scale(const Witness *w, Quantity quantity) {
    const Settings *settings = &w->engine->model.settings;
    double dx = settings->params.spacing;
    double dt = fmaxf(w->control.dt, w->control.last_dt);
    /* Pressure is a small difference of densities, times a stiffness. */
    double stiffness = settings_have(settings, OPTION_INCOMPRESSIBLE) && dt > 0
                           ? 0.1 / (settings->params.lattice_diagonal * dt * dt)
                           : 0.1 * settings->params.stiffness;
    switch (quantity) {
    case QUANTITY_LENGTH:
        return dx;
    case QUANTITY_PER_LENGTH:
        return 1 / dx;
    case QUANTITY_PER_AREA:
        return 1 / (dx * dx);
    case QUANTITY_PER_TIME:
        return 0.1 * settings->expected_speed / dx;
    case QUANTITY_SPEED:
        return 0.1 * settings->expected_speed;
    case QUANTITY_ACCELERATION:
        return 0.1 * settings->expected_speed * settings->expected_speed / dx;
    case QUANTITY_PRESSURE:
        return stiffness;
    default:
        return 1;
    }
}

/* A float position is exact only to a share of its distance from the origin, so in a scene that is
 * many spacings wide, so is a distance to a wall. */
static double tolerance_here(const Witness *w) {
    return TOLERANCE * fmax(1, w->extent / (25 * w->engine->model.scene->spacing));
}

/* A wall stops a particle at the speed that uses up its room within the step. That room is known
 * only as well as a position, so the last digits of the speed are rounding, for such a particle
 * alone. */
static void excuse_rounding_at_walls(Witness *w, size_t count) {
    Float4 *tested = (Float4 *)w->values[0];
    const Float4 *reference = (const Float4 *)w->values[1];
    double allowed = tolerance_here(w) * natural_scale(w, QUANTITY_SPEED);
    double rounding = 3 * FLT_EPSILON * w->extent / w->control.dt;
    for (size_t i = 0; i < count; i++) {
        double apart = vec_length(vec_sub(vec_of(tested[i]), vec_of(reference[i])));
        if (!(apart > allowed && apart < rounding))
            continue;
        Float4 end;
        w->reference->ops->read(w->reference, FIELD_position, i, 1, &end);
        Vec place = vec_add(vec_of(end), w->engine->state.progress.origin);
        if (surface_clearance(w->engine, place) < 2 * w->params.wall_gap)
            tested[i] = float4_of(vec_of(reference[i]), tested[i].w);
    }
}

static void compare_field(Witness *w, PassId pass, Gate gate, FieldId field, size_t count) {
    w->tested->ops->read(w->tested, field, 0, count, w->values[0]);
    w->reference->ops->read(w->reference, field, 0, count, w->values[1]);
    const Field *about = &fields[field];
    for (size_t i = 0; field == FIELD_id && i < 2 * count; i++) {
        float *value = &w->values[i % 2][i / 2];
        uint32_t id;
        memcpy(&id, value, sizeof id);
        *value = id == w->ids[i / 2] ? 0.0f : 1.0f; /* whether it was removed */
    }
    /* Behind a shut gate, a field keeps whatever it held, which need not be a number. */
    for (size_t k = 0; !gate_is_open(gate, &w->control) && k < count * about->width; k++)
        if (!isfinite(w->values[0][k]) && !isfinite(w->values[1][k]))
            w->values[0][k] = w->values[1][k] = 0;
    if (field == FIELD_velocity && pass_moves_particles(pass) && w->control.dt > 0)
        excuse_rounding_at_walls(w, count);
    Values values = {w->values[0],
                     w->values[1],
                     count,
                     about->width,
                     about->width == 4 ? 3 : 1,
                     field_domain(field) == DOMAIN_PARTICLES ? w->ids : NULL};
    findings_compare(w->findings, passes[pass].name, about->name, values,
                     natural_scale(w, about->xyz), about->xyz != QUANTITY_LENGTH,
                     about->xyz == QUANTITY_EXACT ? 0 : tolerance_here(w));
    if (about->w == QUANTITY_EXACT)
        return;
    values = (Values){w->values[0] + 3, w->values[1] + 3, count, 4, 1, values.ids};
    findings_compare(w->findings, passes[pass].name, about->name, values,
                     natural_scale(w, about->w), true, tolerance_here(w));
}

static void compare_loads(Witness *w, PassId pass) {
    const char *name = passes[pass].name;
    /* A net load may be a small difference of large ones, so the scale is one particle's. */
    double scale = 10 * natural_scale(w, QUANTITY_ACCELERATION) * sqrt(w->control.count + 1.0);
    size_t entries = entries_of(w, FIELD_load, 0);
    w->tested->ops->read(w->tested, FIELD_load, 0, entries, w->values[0]);
    w->reference->ops->read(w->reference, FIELD_load, 0, entries, w->values[1]);
    size_t first = 4 * (size_t)LOAD_AT(0, pass_load_set(pass));
    Values force = {w->values[0] + first,
                    w->values[1] + first,
                    model_body_count(&w->engine->model),
                    4 * (size_t)LOAD_AT(1, 0),
                    3,
                    NULL};
    Values torque = {force.tested + 4, force.reference + 4, force.count, force.stride, 3, NULL};
    findings_compare(w->findings, name, "force", force, scale, true, tolerance_here(w));
    findings_compare(w->findings, name, "torque", torque,
                     scale * vec_length(w->engine->model.scene->tank.shape.half), true,
                     tolerance_here(w));
}

/* Within rounding of a threshold, a decision may rightly go either way. */
static void compare_controls(Witness *w, PassId pass, Gate gate, const Control *controls) {
    Outcome outcome = {&w->params, w->control, controls[0], controls[1]};
    bool decided = gate_is_open(gate, &outcome.before);
    for (int side = -1; decided && side <= 1 && !controls_agree(&outcome, tolerance_here(w));
         side += 2) {
        Outcome leaning = outcome;
        leaning.reference =
            reference_decision(w->reference, pass, outcome.before, side * TOLERANCE);
        if (controls_agree(&leaning, tolerance_here(w)))
            outcome = leaning;
    }
    controls_compare(w->findings, passes[pass].name, &outcome, tolerance_here(w));
}

static bool is_written(const Witness *w, PassId pass, FieldId field) {
    return (passes[pass].writes & FIELD_BIT(field)) && field_exists(field, w->base.options);
}

/* From w->control. Returns the control block that the reference comes to. */
static Control compare_run(Witness *w, PassId pass, Gate gate, size_t points) {
    const Pass *about = &passes[pass];
    size_t count = w->control.count;
    share_input(w, about->reads | about->gathers | about->writes | F(load), points);
    w->tested->ops->read(w->tested, FIELD_id, 0, count, w->ids);
    Control controls[2];
    Backend *sides[2] = {w->tested, w->reference};
    for (int side = 0; side < 2; side++) {
        sides[side]->ops->run(sides[side], pass, gate, points);
        if (sides[side]->ops->collect(sides[side], &controls[side], &w->error) != SPUME_OK)
            return w->control;
    }
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        if (is_written(w, pass, field))
            compare_field(w, pass, gate, field, entries_of(w, field, points));
    if (pass_load_set(pass) >= 0)
        compare_loads(w, pass);
    compare_controls(w, pass, gate, controls);
    return controls[1];
}

/* Copies the fields that a pass writes to `store`, or back from it. */
static void move_output(Witness *w, PassId pass, char *store, bool back) {
    size_t count = w->control.count;
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        if (!is_written(w, pass, field))
            continue;
        if (back)
            w->tested->ops->write(w->tested, field, 0, count, store);
        else
            w->tested->ops->read(w->tested, field, 0, count, store);
        store += field_bytes(field, count);
    }
}

static void rehearse(Witness *w, PassId pass) {
    const Control control = w->control;
    const Params params = w->params;
    char *output = malloc(fields_bytes_per_particle(w->base.options) * (control.count + 1));
    if (!output) {
        (void)OUT_OF_MEMORY(&w->error);
        return;
    }
    move_output(w, pass, output, false);
    bool decides = passes[pass].finish != FINISH_NONE && pass_load_set(pass) < 0;
    Control lately = control;
    for (uint32_t trial = 0; trial < (decides ? DECISION_REHEARSALS : PLAIN_REHEARSALS); trial++) {
        Control varied = control;
        Params thresholds = params;
        controls_vary(&varied, &thresholds, &lately, trial);
        Gate gate = trial == 0 ? GATE_STEPPING : trial == 1 ? GATE_SOLVING : GATE_OPEN;
        if (gate != GATE_OPEN) { /* shut, while the other is open */
            varied.stepping = gate != GATE_STEPPING;
            varied.solving = gate != GATE_SOLVING;
        }
        set_params(&w->base, &thresholds);
        set_control(&w->base, &varied);
        if (!read_control(w))
            break;
        lately = compare_run(w, pass, gate, 0);
        move_output(w, pass, output, true);
    }
    free(output);
    set_params(&w->base, &params);
    set_control(&w->base, &control);
}

static Float4 off_a_tie(const Witness *w, Float4 position) {
    double rounding = tolerance_here(w) * w->params.spacing;
    Float4 moved = position;
    for (uint32_t k = 0; k < 8 && reference_nearest_margin(w->reference, vec_of(moved)) < rounding;
         k++) {
        Vec nudge = noise_vector(w->params.dimensions, k, 30 * rounding);
        moved = float4_of(vec_add(vec_of(position), nudge), position.w);
    }
    return moved;
}

/* A particle's nearest solid is compared exactly, so the question must have one answer: where
 * rounding would choose, both backends are asked about a place beside the particle. */
static void compare_locating(Witness *w, Gate gate) {
    Backend *tested = w->tested;
    size_t count = w->control.count;
    Float4 *kept = malloc((count + 1) * sizeof *kept);
    if (!kept) {
        (void)OUT_OF_MEMORY(&w->error);
        return;
    }
    Float4 *moved = (Float4 *)w->values[0];
    tested->ops->read(tested, FIELD_position, 0, count, kept);
    for (size_t i = 0; i < count; i++)
        moved[i] = off_a_tie(w, kept[i]);
    tested->ops->write(tested, FIELD_position, 0, count, moved);
    compare_run(w, PASS_locate, gate, 0);
    tested->ops->write(tested, FIELD_position, 0, count, kept);
    tested->ops->run(tested, PASS_locate, gate, 0);
    free(kept);
}

static void run(Backend *backend, PassId pass, Gate gate, size_t points) {
    Witness *w = (Witness *)backend;
    if (w->runs_left[pass] == 0 || !read_control(w) || !gate_is_open(gate, &w->control)) {
        w->tested->ops->run(w->tested, pass, gate, points);
        return;
    }
    w->runs_left[pass]--;
    if (w->to_rehearse[pass] && !pass_is_over_points(pass))
        rehearse(w, pass);
    w->to_rehearse[pass] = false;
    if (!read_control(w))
        return;
    if (pass == PASS_locate && w->engine->model.scene->solid_count > 0)
        compare_locating(w, gate);
    else
        compare_run(w, pass, gate, points);
}

/* A solid's distance is worked out from its centre, so one that the liquid may touch counts too. */
static void measure_extent(Witness *w, const Particles *particles) {
    double liquid = 0;
    for (size_t i = 0; i < particles->count; i++)
        liquid = fmax(liquid, vec_length(vec_of(particles->position[i])));
    w->extent = liquid;
    const Scenery *scenery = &w->engine->state.scenery;
    for (int body = 1; body <= scenery->boundary.solid_count; body++) {
        double away = vec_length(vec_of(scenery->colliders[body].center));
        if (away - scenery->colliders[body].pivot.w < liquid + w->params.radius)
            w->extent = fmax(w->extent, away);
    }
}

/* A sort may only reorder and drop. The passes that follow show whether it found the neighbours. */
static spume_status compare_sorted(Witness *w, Particles *sorted) {
    Backend *sides[2] = {w->tested, w->reference};
    Control controls[2];
    for (int side = 0; side < 2; side++) {
        TRY(sides[side]->ops->collect(sides[side], &controls[side], &w->error));
        TRY(particles_download(&sorted[side], sides[side], controls[side].count, &w->error));
    }
    Outcome outcome = {&w->params, w->control, controls[0], controls[1]};
    controls_compare(w->findings, "sort", &outcome, 0);
    bool same;
    TRY(match_by_id(w->findings, "sort", &sorted[0], &sorted[1], &same, &w->error));
    for (FieldId field = 0; same && field < FIELD_COUNT; field++)
        if (field != FIELD_id && field_is_carried(field, w->base.options))
            findings_compare(w->findings, "sort", fields[field].name,
                             matched_values(&sorted[0], &sorted[1], field, fields[field].width), 1,
                             false, 0);
    measure_extent(w, &sorted[1]);
    return SPUME_OK;
}

static void sort(Backend *backend, Gate gate, bool fresh) {
    Witness *w = (Witness *)backend;
    if (!read_control(w))
        return;
    share_input(w, FIELD_BIT(STATE_FIELDS) - 1, 0);
    w->tested->ops->sort(w->tested, gate, fresh);
    w->reference->ops->sort(w->reference, gate, fresh);
    Particles sorted[2] = {0};
    compare_sorted(w, sorted);
    particles_free(&sorted[0]);
    particles_free(&sorted[1]);
}

static const BackendOps ops = {.destroy = destroy,
                               .reserve = reserve,
                               .set_params = set_params,
                               .set_scenery = set_scenery,
                               .set_control = set_control,
                               .write = write_field,
                               .read = read_field,
                               .read_later = read_later,
                               .sort = sort,
                               .run = run,
                               .collect = collect};

spume_status witness_attach(Engine *engine, Findings *findings, spume_error *error) {
    Witness *w = calloc(1, sizeof *w);
    if (!w)
        return OUT_OF_MEMORY(error);
    w->base = (Backend){.ops = &ops, .options = engine->state.backend->options};
    w->tested = engine->state.backend;
    w->engine = engine;
    w->findings = findings;
    w->params = engine->model.settings.params;
    engine->state.backend = engine->runner.backend = &w->base;
    TRY(reference_create(w->base.options, engine->state.device->tuning.threads, &w->reference,
                         error));
    TRY(w->reference->ops->set_volumes(w->reference, engine->model.volumes,
                                       engine->model.volume_count, error));
    return reserve_own(w, engine->state.progress.capacity, error);
}

void witness_watch(Engine *engine, int runs) {
    for (PassId pass = 0; pass < PASS_COUNT; pass++)
        ((Witness *)engine->state.backend)->runs_left[pass] = runs;
}

void witness_rehearse(Engine *engine, bool on) {
    for (PassId pass = 0; pass < PASS_COUNT; pass++)
        ((Witness *)engine->state.backend)->to_rehearse[pass] = on;
}
