#include "physics/flow.h"

#include <stdlib.h>

Flow *flow_open(spume_backend backend, const char *scene, const char *const *changes) {
    spume_scene *description = NULL;
    EXPECT_OK(spume_scene_open(scene, &description, &error));
    for (; *changes; changes += 2)
        EXPECT_OK(spume_scene_set(description, changes[0], changes[1], &error));
    spume_options options;
    spume_default_options(&options, sizeof options);
    options.backend = backend;
    options.threads = 1;
    Flow *flow = calloc(1, sizeof *flow);
    assert_non_null(flow);
    EXPECT_OK(spume_create(description, &options, &flow->sim, &error));
    spume_scene_destroy(description);
    spume_get_settings(flow->sim, &flow->settings, sizeof flow->settings);
    flow_advance(flow, 0);
    return flow;
}

void flow_advance(Flow *flow, double time) {
    spume_sim *sim = flow->sim;
    EXPECT_OK(spume_advance_to(sim, time, &error));
    EXPECT_OK(spume_read(sim, SPUME_FIELD_POSITION, flow->position, MOST_PARTICLES, &error));
    EXPECT_OK(spume_read(sim, SPUME_FIELD_VELOCITY, flow->velocity, MOST_PARTICLES, &error));
    EXPECT_OK(spume_read(sim, SPUME_FIELD_PRESSURE, flow->pressure, MOST_PARTICLES, &error));
    spume_get_state(sim, &flow->state, sizeof flow->state);
    flow->count = flow->state.particles;
}

void flow_close(Flow *flow) {
    spume_destroy(flow->sim);
    free(flow);
}

static double mean_component(const float vectors[][3], size_t count, int axis, int power) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += pow(vectors[i][axis], power);
    return sum / (double)count;
}

double flow_centre(const Flow *flow, int axis) {
    return mean_component(flow->position, flow->count, axis, 1);
}

double flow_velocity(const Flow *flow, int axis) {
    return mean_component(flow->velocity, flow->count, axis, 1);
}

double flow_kinetic_energy(const Flow *flow) {
    double sum = 0;
    for (int axis = X; axis <= Z; axis++)
        sum += mean_component(flow->velocity, flow->count, axis, 2);
    return sum / 2;
}

double flow_energy(const Flow *flow) {
    return flow_kinetic_energy(flow) - flow->settings.gravity[Z] * flow_centre(flow, Z);
}

double flow_reach(const Flow *flow, int axis) {
    double reach = -INFINITY;
    for (size_t i = 0; i < flow->count; i++)
        reach = fmax(reach, flow->position[i][axis]);
    return reach + flow->settings.spacing / 2;
}

double flow_drop_radius(const Flow *flow) {
    double ratio = (double)flow->count / HALF_TURN;
    return flow->settings.spacing *
           (flow->settings.dimensions == 2 ? sqrt(ratio) : cbrt(0.75 * ratio));
}

double flow_erf_error(const Flow *flow, double speed) {
    double thickness = 2 * sqrt(flow->settings.viscosity * flow->state.time);
    double squares = 0;
    int count = 0;
    for (size_t i = 0; i < flow->count; i++) {
        double x = flow->position[i][X] / thickness;
        double z = flow->position[i][Z] / thickness;
        if (fabs(x) < 1 && fabs(z) < 2) {
            squares += pow(flow->velocity[i][X] / speed - erf(z), 2);
            count++;
        }
    }
    return sqrt(squares / count);
}

void flow_mean_probes(Flow *flow, double start, double end, double means[MOST_COLUMNS]) {
    size_t columns = spume_get_column_count(flow->sim);
    assert_in_range(columns, 2, MOST_COLUMNS);
    flow_advance(flow, end);
    memset(means, 0, MOST_COLUMNS * sizeof *means);
    double row[MOST_COLUMNS];
    int rows = 0;
    while (spume_take_samples(flow->sim, row, 1) == 1) {
        if (row[0] < start)
            continue;
        rows++;
        for (size_t column = 0; column < columns; column++)
            means[column] += (row[column] - means[column]) / rows;
    }
    assert_true(rows > 0);
}

double flow_period(Flow *flow, double (*signal)(const Flow *), double expected) {
    double interval = expected / 25;
    double last = signal(flow);
    double first_crossing = 0;
    for (int sample = 1, crossings = 0; sample <= 50; sample++) {
        flow_advance(flow, sample * interval);
        double value = signal(flow);
        if (value * last < 0) {
            double time = (sample - value / (value - last)) * interval;
            if (++crossings == 3)
                return time - first_crossing;
            if (crossings == 1)
                first_crossing = time;
        }
        last = value;
    }
    return INFINITY;
}
