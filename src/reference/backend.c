#include "base/system.h"
#include "reference/control.h"
#include "reference/state.h"

#include <stdlib.h>
#include <string.h>

static void destroy(Backend *backend) {
    Reference *r = (Reference *)backend;
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        for (int component = 0; component < 4; component++)
            free(r->field[field][component]);
    free(r->totals);
    neighbours_free(&r->neighbours);
    free(r);
}

static spume_status reserve(Backend *backend, size_t capacity, size_t key_count,
                            spume_error *error) {
    (void)key_count;
    Reference *r = (Reference *)backend;
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        for (unsigned k = 0; field_exists(field, backend->options) && k < fields[field].width;
             k++) {
            double *values = calloc(field_length(field, capacity), sizeof *values);
            if (!values)
                return OUT_OF_MEMORY(error);
            if (r->field[field][k] && field_is_carried(field, backend->options))
                memcpy(values, r->field[field][k], r->control.count * sizeof *values);
            free(r->field[field][k]);
            r->field[field][k] = values;
        }
    void *totals = realloc(r->totals, capacity * sizeof *r->totals);
    if (!totals)
        return OUT_OF_MEMORY(error);
    r->totals = totals;
    r->capacity = capacity;
    return SPUME_OK;
}

static spume_status set_volumes(Backend *backend, const float *values, size_t count,
                                spume_error *error) {
    (void)count, (void)error;
    ((Reference *)backend)->volumes = values;
    return SPUME_OK;
}

static void set_params(Backend *backend, const Params *params) {
    ((Reference *)backend)->params = *params;
}

static void set_scenery(Backend *backend, const Scenery *scenery) {
    Reference *r = (Reference *)backend;
    r->scenery = scenery;
    r->control.wall_speed = scenery->top_speed;
}

static void set_control(Backend *backend, const Control *control) {
    ((Reference *)backend)->control = *control;
}

static void read_control(Backend *backend, Control *control) {
    *control = ((Reference *)backend)->control;
}

static void write_field(Backend *backend, FieldId field, size_t first, size_t count,
                        const void *values) {
    Reference *r = (Reference *)backend;
    size_t width = fields[field].width;
    for (size_t k = 0; k < count * width; k++)
        r->field[field][k % width][first + k / width] =
            field == FIELD_id ? (double)((const uint32_t *)values)[k] : ((const float *)values)[k];
    r->moved |= field == FIELD_position;
}

static void read_field(Backend *backend, FieldId field, size_t first, size_t count, void *values) {
    Reference *r = (Reference *)backend;
    size_t width = fields[field].width;
    for (size_t k = 0; k < count * width; k++) {
        double value = r->field[field][k % width][first + k / width];
        if (field == FIELD_id)
            ((uint32_t *)values)[k] = (uint32_t)value;
        else
            ((float *)values)[k] = (float)value;
    }
}

/* Particles keep their order. A fresh sort rounds them to the floats that a checkpoint holds. */
static void sort(Backend *backend, Gate gate, bool fresh) {
    Reference *r = (Reference *)backend;
    if (!gate_is_open(gate, &r->control))
        return;
    uint kept = 0;
    for (size_t i = 0; i < r->control.count; i++) {
        if (SCALAR(id, i) == REMOVED_ID)
            continue;
        for (FieldId field = 0; field < FIELD_COUNT; field++)
            for (unsigned k = 0;
                 field_is_carried(field, backend->options) && k < fields[field].width; k++) {
                double value = r->field[field][k][i];
                r->field[field][k][kept] = fresh && field != FIELD_id ? (float)value : value;
            }
        kept++;
    }
    r->control.count = kept;
    backend->usage.searches++;
    r->moved = true;
}

static void add_time(Reference *r, int timing, double start) {
    if (r->base.profiling) {
        r->base.usage.seconds[timing] += system_seconds() - start;
        r->base.usage.calls[timing]++;
    }
}

Control reference_decision(const Backend *backend, PassId pass, Control before, double lean) {
    const Reference *r = (const Reference *)backend;
    Decision decision = {.control = before, .params = &r->params, .lean = lean};
    double *totals = decision.totals;
    for (size_t i = 0; pass_has_totals(pass) && i < before.count; i++)
        for (int k = 0; k < 4; k++)
            totals[k] = k < 2 ? fmax(totals[k], r->totals[i][k]) : totals[k] + r->totals[i][k];
    decide(&decision, passes[pass].finish);
    return decision.control;
}

static void store_loads(Reference *r, int set) {
    for (int body = 0; body <= r->scenery->boundary.solid_count; body++) {
        SET_VECTOR(load, (size_t)LOAD_AT(body, set), r->force[body]);
        SET_VECTOR(load, (size_t)LOAD_AT(body, set) + 1, r->torque[body]);
        r->force[body] = r->torque[body] = vec(0, 0, 0);
    }
}

#define PASS_ROW(name, ...) reference_##name,
static void (*const functions[PASS_COUNT])(Reference *r, size_t i) = {PASS_TABLE(PASS_ROW)};

static void run(Backend *backend, PassId pass, Gate gate, size_t points) {
    Reference *r = (Reference *)backend;
    Control *control = &r->control;
    double start = system_seconds();
    if (r->moved && passes[pass].gathers) {
        r->out_of_memory |= !neighbours_find(&r->neighbours, r->field[FIELD_position],
                                             control->count, vec_of(r->params.period).at);
        r->moved = false;
        add_time(r, TIMING_SEARCH, start);
    }
    if (r->out_of_memory || !gate_is_open(gate, control))
        return;

    start = system_seconds();
    size_t count = pass_is_over_points(pass) ? points : control->count;
    size_t summed = pass_has_totals(pass) ? count : 0;
    memset(r->totals, 0, summed * sizeof *r->totals);
    bool adds_loads = pass_load_set(pass) >= 0;
#pragma omp parallel for num_threads(r->threads) if (!adds_loads && count > 2000)
    for (size_t i = 0; i < count; i++)
        functions[pass](r, i);
    if (adds_loads)
        store_loads(r, pass_load_set(pass));
    *control = reference_decision(backend, pass, *control, 0);
    add_time(r, (int)pass, start);
}

static spume_status collect(Backend *backend, Control *control, spume_error *error) {
    Reference *r = (Reference *)backend;
    *control = r->control;
    return r->out_of_memory ? OUT_OF_MEMORY(error) : SPUME_OK;
}

double reference_bytes_per_particle(unsigned options, double neighbours) {
    return 2.0 * (double)fields_bytes_per_particle(options) + 64 + 8 * neighbours;
}

static uint64_t memory_bytes(Backend *backend) {
    Reference *r = (Reference *)backend;
    return (uint64_t)((double)r->capacity * reference_bytes_per_particle(backend->options, 0)) +
           r->neighbours.room * sizeof *r->neighbours.indices;
}

static const BackendOps ops = {.destroy = destroy,
                               .reserve = reserve,
                               .set_volumes = set_volumes,
                               .set_params = set_params,
                               .set_scenery = set_scenery,
                               .set_control = set_control,
                               .write = write_field,
                               .read = read_field,
                               .read_later = read_field,
                               .read_control_later = read_control,
                               .sort = sort,
                               .run = run,
                               .collect = collect,
                               .memory_bytes = memory_bytes};

spume_status reference_create(unsigned options, int threads, Backend **backend,
                              spume_error *error) {
    Reference *r = calloc(1, sizeof *r);
    if (!r)
        return OUT_OF_MEMORY(error);
    r->base = (Backend){.ops = &ops, .options = options};
    r->threads = threads;
    *backend = &r->base;
    return SPUME_OK;
}
