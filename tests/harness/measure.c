#include "harness/measure.h"

spume_state state_of(const spume_sim *sim) {
    spume_state state;
    spume_get_state(sim, &state, sizeof state);
    return state;
}

spume_settings settings_of(const spume_sim *sim) {
    spume_settings settings;
    spume_get_settings(sim, &settings, sizeof settings);
    return settings;
}

spume_pose pose_of(const spume_sim *sim, int solid) {
    spume_solid found;
    EXPECT_OK(spume_get_solid(sim, solid, &found, sizeof found, &error));
    return found.pose;
}

spume_state advance_to(spume_sim *sim, double time) {
    EXPECT_OK(spume_advance_to(sim, time, &error));
    return state_of(sim);
}

spume_state take_steps(spume_sim *sim, uint64_t steps) {
    spume_goal goal;
    spume_default_goal(&goal, sizeof goal);
    goal.steps = steps;
    EXPECT_OK(spume_advance(sim, &goal, &error));
    return state_of(sim);
}

spume_goal goal_at(double time) {
    spume_goal goal;
    spume_default_goal(&goal, sizeof goal);
    goal.time = time;
    goal.exact = false;
    return goal;
}

void mean_probes(spume_sim *sim, double start, double end, double means[MOST_COLUMNS]) {
    size_t columns = spume_get_column_count(sim);
    assert_in_range(columns, 2, MOST_COLUMNS);
    advance_to(sim, end);
    memset(means, 0, MOST_COLUMNS * sizeof *means);
    int rows = 0;
    for (double row[MOST_COLUMNS]; spume_take_samples(sim, row, 1);) {
        if (row[0] < start)
            continue;
        rows++;
        for (size_t column = 0; column < columns; column++)
            means[column] += (row[column] - means[column]) / rows;
    }
    assert_true(rows > 0);
}

double period_of(spume_sim *sim, double (*signal)(spume_sim *), double expected) {
    double interval = expected / 25;
    double last = signal(sim);
    double first_crossing = 0;
    for (int sample = 1, crossings = 0; sample <= 50; sample++) {
        advance_to(sim, sample * interval);
        double value = signal(sim);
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

/* With room for a vector for each particle, whatever the field. The rest is zero. */
float *field_of(spume_sim *sim, spume_field field) {
    size_t count = state_of(sim).particles;
    float *values = calloc(3 * count + 1, sizeof *values);
    assert_non_null(values);
    EXPECT_OK(spume_read(sim, field, values, count, &error));
    return values;
}

Triple *positions_of(spume_sim *sim) {
    return (Triple *)field_of(sim, SPUME_FIELD_POSITION);
}

Triple *velocities_of(spume_sim *sim) {
    return (Triple *)field_of(sim, SPUME_FIELD_VELOCITY);
}

static double mean_power(spume_sim *sim, spume_field field, int axis, int power) {
    size_t count = state_of(sim).particles;
    float *values = field_of(sim, field);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += pow(values[3 * i + axis], power);
    free(values);
    return sum / (double)count;
}

double centre_of(spume_sim *sim, int axis) {
    return mean_power(sim, SPUME_FIELD_POSITION, axis, 1);
}

double velocity_of(spume_sim *sim, int axis) {
    return mean_power(sim, SPUME_FIELD_VELOCITY, axis, 1);
}

double kinetic_energy_of(spume_sim *sim) {
    double sum = 0;
    for (int axis = X; axis <= Z; axis++)
        sum += mean_power(sim, SPUME_FIELD_VELOCITY, axis, 2);
    return sum / 2;
}

double energy_of(spume_sim *sim) {
    return kinetic_energy_of(sim) - settings_of(sim).gravity[Z] * centre_of(sim, Z);
}

double reach_of(spume_sim *sim, int axis) {
    Triple *position = positions_of(sim);
    double reach = -INFINITY;
    for (size_t i = 0, count = state_of(sim).particles; i < count; i++)
        reach = fmax(reach, position[i][axis]);
    free(position);
    return reach + settings_of(sim).spacing / 2;
}

double drop_radius_of(const spume_sim *sim) {
    spume_settings settings = settings_of(sim);
    double ratio = (double)state_of(sim).particles / acos(-1);
    return settings.spacing * (settings.dimensions == 2 ? sqrt(ratio) : cbrt(0.75 * ratio));
}

double erf_error_of(spume_sim *sim, double speed) {
    spume_state state = state_of(sim);
    Triple *position = positions_of(sim), *velocity = velocities_of(sim);
    double thickness = 2 * sqrt(settings_of(sim).viscosity * state.time);
    double squares = 0;
    int count = 0;
    for (size_t i = 0; i < state.particles; i++) {
        double x = position[i][X] / thickness;
        double z = position[i][Z] / thickness;
        if (fabs(x) < 1 && fabs(z) < 2) {
            squares += pow(velocity[i][X] / speed - erf(z), 2);
            count++;
        }
    }
    free(position);
    free(velocity);
    return sqrt(squares / count);
}

void assert_same_bytes(spume_sim *a, spume_sim *b) {
    assert_int_equal(state_of(a).particles, state_of(b).particles);
    assert_int_equal(state_of(a).steps, state_of(b).steps);
    for (spume_field field = SPUME_FIELD_ID; field <= SPUME_FIELD_RADIUS; field++) {
        float *left = field_of(a, field);
        float *right = field_of(b, field);
        if (memcmp(left, right, state_of(a).particles * sizeof(Triple)) != 0)
            fail_msg("field %d differs", field);
        free(left);
        free(right);
    }
}

uint64_t hash_of(spume_sim *sim) {
    spume_state state = state_of(sim);
    uint64_t hash = hash_bytes(state.steps, &state.time, sizeof state.time);
    for (spume_field field = SPUME_FIELD_ID; field <= SPUME_FIELD_RADIUS; field++) {
        float *values = field_of(sim, field);
        hash = hash_bytes(hash, values, state.particles * sizeof(Triple));
        free(values);
    }
    return hash;
}

/* FNV-1a. */
uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3U;
    return hash;
}
