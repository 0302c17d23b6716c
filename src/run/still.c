#include "run/still.h"

#include "base/dye.h"
#include "base/sized.h"

#include <stdlib.h>

typedef struct Holder {
    Backend backend;
    Particles particles;
} Holder;

static void holder_destroy(Backend *backend) {
    particles_free(&((Holder *)backend)->particles);
    free(backend);
}

static void holder_read(Backend *backend, FieldId field, size_t first, size_t count, void *values) {
    const char *all = ((Holder *)backend)->particles.field[field];
    if (count > 0)
        memcpy(values, all + field_bytes(field, first), field_bytes(field, count));
}

static uint64_t holder_memory_bytes(Backend *backend) {
    uint64_t bytes = 0;
    for (int field = 0; field < DRAWN_FIELDS; field++)
        bytes += field_bytes((FieldId)field, ((Holder *)backend)->particles.count);
    return bytes;
}

static const BackendOps holder_ops = {
    .destroy = holder_destroy, .read = holder_read, .memory_bytes = holder_memory_bytes};

/* What there is to say of the scene was said when it ran. */
spume_status still_prepare(spume_sim *sim, const spume_scene *scene, Engine **engine,
                           spume_error *error) {
    Listener listener = {.progress = sim->listener.progress, .user = sim->listener.user};
    spume_scene under_way = *scene;
    under_way.skips_start = true;
    return engine_create(&sim->device, &under_way, sim->engine, &listener, engine, error);
}

static void publish(spume_sim *sim) {
    sim_leave(sim, true, SPUME_OK);
}

void still_adopt(spume_sim *sim, Engine *engine) {
    Engine *old = sim->engine;
    if (old) {
        engine->state.backend = old->state.backend;
        engine->state.control.count = old->state.control.count;
        engine->state.control.max_speed = old->state.control.max_speed;
        engine->state.control.compression = old->state.control.compression;
        old->state.backend = NULL;
        engine_destroy(old);
    }
    sim->engine = engine;
    sim->revision = (uint64_t)(system_seconds() * 1e9);
    publish(sim);
}

static spume_status start(spume_sim *sim, const spume_scene *scene, const spume_options *options,
                          spume_error *error) {
    spume_options taken;
    spume_default_options(&taken, sizeof taken);
    sized_take(&taken, sizeof taken, options);
    taken.backend = SPUME_BACKEND_CPU;
    sim->is_still = true;
    sim->listener = (Listener){taken.note, taken.progress, taken.user};
    TRY(device_open(&taken, &sim->listener, &sim->device, error));
    Engine *engine = NULL;
    TRY(still_prepare(sim, scene, &engine, error));
    Holder *holder = calloc(1, sizeof *holder);
    if (holder) {
        holder->backend.ops = &holder_ops;
        engine->state.backend = &holder->backend;
    }
    still_adopt(sim, engine);
    return holder ? SPUME_OK : OUT_OF_MEMORY(error);
}

spume_status still_create(const spume_scene *scene, const spume_options *options, spume_sim **sim,
                          spume_error *error) {
    *sim = calloc(1, sizeof **sim);
    spume_status status = *sim ? start(*sim, scene, options, error) : OUT_OF_MEMORY(error);
    if (status != SPUME_OK) {
        spume_destroy(*sim);
        *sim = NULL;
    }
    return status;
}

static Vec vec_at(const double *v) {
    return vec(v[0], v[1], v[2]);
}

static void place_bodies(Engine *engine, const BodyRow *rows) {
    for (size_t body = 0; body < model_body_count(&engine->model); body++) {
        BodyState *state = bodies_state(engine->state.bodies, body);
        const double *q = rows[body].rotation;
        state->pose = (Pose){vec_at(rows[body].position), {q[0], q[1], q[2], q[3]}};
        state->velocity = vec_at(rows[body].velocity);
        state->spin = vec_scale(vec_at(rows[body].spin), RADIANS_PER_DEGREE);
    }
}

/* As in a live run, floats count from the liquid: near the origin they stay as they are. */
static Vec choose_origin(const ParticleFrame *frame) {
    Bounds bounds = bounds_empty();
    bool are_floats = true;
    for (size_t i = 0; i < frame->count; i++) {
        Vec point = vec_at(frame->position + 3 * i);
        bounds = bounds_with(bounds, point);
        are_floats &= vec_equals(point, vec_of(float4_of(point, 0)));
    }
    return are_floats ? vec(0, 0, 0) : bounds_middle(bounds);
}

static void fill_particles(Engine *engine, const ParticleFrame *frame, Particles *particles) {
    double rest = engine->model.scene->material.density, top_speed = 0, compression = 0;
    Vec origin = engine->state.progress.origin = choose_origin(frame);
    for (size_t i = 0; i < frame->count; i++) {
        const float *v = frame->velocity + 3 * i, *dye = frame->dye + 4 * i;
        particles->position[i] =
            float4_of(vec_sub(vec_at(frame->position + 3 * i), origin),
                      frame->has_radius ? frame->radius[i] : engine->model.settings.params.radius);
        particles->velocity[i] = (Float4){v[0], v[1], v[2], 0};
        particles->id[i] = frame->id[i];
        particles->density[i] = (float)(frame->density[i] / rest);
        particles->pressure[i] = (float)(frame->pressure[i] / rest);
        particles->dye[i] =
            frame->has_dye && dye[3] > 0 ? dye_of(vec(dye[0], dye[1], dye[2])) : NO_DYE;
        top_speed = fmax(top_speed, vec_length(vec_of(particles->velocity[i])));
        compression += fmax(frame->density[i] / rest - 1, 0);
    }
    particles->count = frame->count;
    engine->state.control.count = (uint)frame->count;
    engine->state.control.max_speed = (float)top_speed;
    engine->state.control.compression = (float)(compression / fmax((double)frame->count, 1));
}

spume_status still_show(spume_sim *sim, const ParticleFrame *frame, const BodyRow *bodies,
                        double time, spume_error *error) {
    Engine *engine = sim->engine;
    Particles *particles = &((Holder *)engine->state.backend)->particles;
    TRY(particles_reserve(particles, frame->count, error));
    fill_particles(engine, frame, particles);
    place_bodies(engine, bodies);
    engine->state.progress.time = time;
    engine->state.progress.dyed |= frame->has_dye;
    engine->model.settings.options |= frame->has_dye ? OPTION_DYE : 0;
    publish(sim);
    return SPUME_OK;
}
