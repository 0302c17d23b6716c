#include "trial.h"

spume_backend trial_backend = SPUME_BACKEND_CPU;

spume_sim *trial_start(void **state, const char *format, ...) {
    char written[2048];
    va_list values;
    va_start(values, format);
    text_vformat(written, sizeof written, format, values);
    va_end(values);
    Text text = {0};
    text_append(&text, "dimensions: %d\nsolver: {method: %s}\n", DIMENSIONS, (const char *)*state);
    for (const char *at = written; *at; at++) {
        if (*at == '<' && DIMENSIONS == 2)
            at = strchr(at, '>');
        else if (*at != '<' && *at != '>')
            text_append(&text, "%c", *at);
    }
    spume_options options;
    spume_default_options(&options, sizeof options);
    options.backend = trial_backend;
    options.threads = 1;
    spume_scene *scene = NULL;
    spume_sim *sim = NULL;
    spume_error error;
    if (spume_scene_parse(text.data, "trial", &scene, &error) ||
        spume_create(scene, &options, &sim, &error))
        fail_msg("%s", error.message);
    spume_scene_destroy(scene);
    text_free(&text);
    return sim;
}

spume_state trial_advance(spume_sim *sim, double time) {
    spume_error error;
    spume_state state;
    if (spume_advance_to(sim, time, &error))
        fail_msg("%s", error.message);
    spume_get_state(sim, &state, sizeof state);
    return state;
}

void trial_means(spume_sim *sim, double start, double end, double *means) {
    size_t columns = spume_get_column_count(sim), rows = 0;
    double row[16];
    assert_true(columns <= COUNT_OF(row));
    trial_advance(sim, end);
    memset(means, 0, columns * sizeof *means);
    while (spume_take_samples(sim, row, 1)) {
        rows += row[0] >= start;
        for (size_t i = 0; row[0] >= start && i < columns; i++)
            means[i] += (row[i] - means[i]) / (double)rows;
    }
    assert_true(rows > 0);
}

Vec *trial_read(spume_sim *sim, spume_field field, size_t *count) {
    spume_state state;
    spume_get_state(sim, &state, sizeof state);
    *count = state.particles;
    float *values = malloc((*count + 1) * sizeof(float[3]));
    Vec *vectors = malloc((*count + 1) * sizeof(Vec));
    assert_true(values && vectors);
    assert_int_equal(spume_read(sim, field, values, *count, NULL), SPUME_OK);
    for (size_t i = 0; i < *count; i++)
        vectors[i] = vec(values[3 * i], values[3 * i + 1], values[3 * i + 2]);
    free(values);
    return vectors;
}

Pose trial_pose(const spume_sim *sim, int solid) {
    spume_solid found;
    assert_int_equal(spume_get_solid(sim, solid, &found, sizeof found, NULL), SPUME_OK);
    const double *p = found.pose.position, *q = found.pose.rotation;
    return (Pose){vec(p[0], p[1], p[2]), {q[0], q[1], q[2], q[3]}};
}
