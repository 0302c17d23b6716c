#include "library/liquid.h"

#include <stdlib.h>

static const char *const scene_text =
    "spacing: 0.04\n"
    "tank: {min: [0, 0, 0], max: [0.64, 0.2, 0.48]}\n"
    "fluid: [{box: {min: [0, 0, 0], max: [0.4, 0.2, 0.2]}}]\n"
    "solids: [{name: buoy, sphere: {center: [0.2, 0.1, 0.24], radius: 0.07}, density: 500}]\n"
    "emitters: [{position: [0.52, 0.1, 0.4], direction: [0, 0, -1], radius: 0.05, rate: 0.012}]\n"
    "drains: [{box: {min: [0, 0, 0], max: [0.04, 0.2, 0.04]}}]\n"
    "probes: [{name: P, pressure: [0.2, 0.1, 0]}]\n";

spume_sim *liquid_create(spume_backend backend, spume_gl *gl, const char *method) {
    spume_options options;
    spume_default_options(&options, sizeof options);
    options.backend = backend;
    options.gl = gl;
    options.threads = 1;
    const double gravity[3] = {0.25, 0, -9.81};
    spume_scene *scene = NULL;
    spume_sim *sim = NULL;
    EXPECT_OK(spume_scene_parse(scene_text, "liquid.yaml", &scene, &error));
    EXPECT_OK(spume_scene_set(scene, "solver.method", method, &error));
    EXPECT_OK(spume_scene_set_numbers(scene, "gravity", gravity, 3, &error));
    EXPECT_OK(spume_create(scene, &options, &sim, &error));
    spume_scene_destroy(scene);
    return sim;
}

spume_state liquid_state(const spume_sim *sim) {
    spume_state state;
    spume_get_state(sim, &state, sizeof state);
    return state;
}

/* FNV-1a. */
uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3U;
    return hash;
}

uint64_t liquid_hash(spume_sim *sim) {
    spume_state state = liquid_state(sim);
    uint64_t hash = hash_bytes(state.steps, &state.time, sizeof state.time);
    for (spume_field field = SPUME_FIELD_ID; field <= SPUME_FIELD_RADIUS; field++) {
        float(*values)[3] = calloc(state.particles, sizeof *values);
        EXPECT_OK(spume_read(sim, field, values, state.particles, &error));
        hash = hash_bytes(hash, values, state.particles * sizeof *values);
        free(values);
    }
    return hash;
}

spume_goal goal_at(double time) {
    spume_goal goal;
    spume_default_goal(&goal, sizeof goal);
    goal.time = time;
    goal.exact = false;
    return goal;
}
