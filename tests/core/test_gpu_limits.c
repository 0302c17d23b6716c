/* The gpu backend on devices whose limits are lower than this one's, and past its own thresholds.
 */
#include "api/sim.h"
#include "backend/grid.h"
#include "base/vector.h"
#include "gl/context.h"
#include "gpu/state.h"
#include "harness/case.h"
#include "harness/measure.h"

static spume_gl *open_gl(void) {
    spume_gl *gl = NULL;
    EXPECT_OK(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error));
    return gl;
}

static const Gpu *gpu_of(const spume_sim *sim) {
    return (const Gpu *)sim->engine->state.backend;
}

static spume_sim *short_run(spume_gl *gl, const char *tuning) {
    spume_sim *sim = case_create(
        (Case){"dam_break", "spacing=0.04", SPUME_BACKEND_GPU, .tuning = tuning, .gl = gl});
    take_steps(sim, 40);
    return sim;
}

static void lists_go_past_the_texel_limit(void **state) {
    (void)state;
    enum { TEXELS = 1 << 15 };
    spume_gl *gl = open_gl();
    spume_sim *unlimited = short_run(gl, NULL);
    gl->info.texture_buffer_texels = TEXELS;
    spume_sim *limited = short_run(gl, NULL);
    const Gpu *gpu = gpu_of(limited);
    assert_true(state_of(limited).particles * gpu->list_rows > 2 * (size_t)TEXELS);
    for (int buffer = 0; buffer < BUFFER_PARAMS; buffer++)
        assert_true(gpu->buffers[buffer].bytes <= TEXELS * gpu_buffer_type(buffer).element_bytes);
    assert_same_bytes(unlimited, limited);
    spume_destroy(unlimited);
    spume_destroy(limited);
    spume_gl_destroy(gl);
}

static void slices_change_nothing_and_need_no_barriers(void **state) {
    (void)state;
    spume_gl *gl = open_gl();
    spume_sim *whole = short_run(gl, NULL);
    spume_sim *heavy_sliced = short_run(gl, "pairs=20000");
    spume_sim *all_sliced = short_run(gl, "pairs=300");
    assert_same_bytes(whole, heavy_sliced);
    assert_same_bytes(whole, all_sliced);
    assert_int_equal(state_of(all_sliced).barriers, state_of(whole).barriers);
    assert_true(state_of(heavy_sliced).dispatches > state_of(whole).dispatches);
    assert_true(state_of(all_sliced).dispatches > state_of(heavy_sliced).dispatches);

    /* Only a pass over neighbours is cut by their pairs. */
    Backend *backend = heavy_sliced->engine->state.backend;
    uint64_t before = backend->usage.dispatches;
    EXPECT_OK(gl_enter(gl, &error));
    backend->ops->run(backend, PASS_stir, GATE_OPEN, 0);
    gl_leave(gl);
    assert_int_equal(backend->usage.dispatches - before, 1);
    spume_destroy(whole);
    spume_destroy(heavy_sliced);
    spume_destroy(all_sliced);
    spume_gl_destroy(gl);
}

/* ---- A backend on its own, with every field that can be carried ----------------------------- */

static const unsigned EVERY_OPTION = ~ALWAYS & ~OPTION_ADAPTIVE & ~OPTION_PERIODIC;

static Backend *open_backend(spume_gl *gl, unsigned options, const char *tuning_text,
                             size_t count) {
    Tuning tuning;
    Backend *backend = NULL;
    Params params = {.dimensions = 3, .radius = 1, .max_step = 1, .fixed_step = 1};
    grid_choose(vec(10, 10, 10), 3, count, &params);
    EXPECT_OK(gl_enter(gl, &error));
    EXPECT_OK(tuning_parse(tuning_text, &tuning, &error));
    EXPECT_OK(gpu_create(gl, options, 3, 30, &tuning, &backend, &error));
    EXPECT_OK(backend->ops->set_volumes(backend, NULL, 0, &error));
    EXPECT_OK(backend->ops->reserve(backend, count, params.key_mask + 1, &error));
    backend->ops->set_params(backend, &params);
    backend->ops->set_control(backend, &(Control){.count = (uint)count, .cell = 1});
    return backend;
}

static void close_backend(spume_gl *gl, Backend *backend) {
    backend->ops->destroy(backend);
    gl_leave(gl);
    spume_gl_destroy(gl);
}

static float value_of(FieldId field, uint32_t id, unsigned part) {
    uint64_t seed = 1 + ((uint64_t)id * FIELD_COUNT + field) * 4 + part;
    random_unit(&seed);
    return (float)(10 * random_unit(&seed));
}

static void a_sort_carries_more_fields_than_there_are_blocks(void **state) {
    (void)state;
    enum { COUNT = 1000 };
    static uint32_t ids[COUNT];
    static float values[4 * COUNT];
    spume_gl *gl = open_gl();
    gl->info.compute_storage_blocks = 3;
    Backend *backend = open_backend(gl, EVERY_OPTION, NULL, COUNT);
    assert_true(gpu_sort_batches((Gpu *)backend) >= 3);
    for (uint32_t i = 0; i < COUNT; i++)
        ids[i] = i;
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        unsigned width = fields[field].width;
        for (unsigned k = 0; k < width * COUNT; k++)
            values[k] = value_of(field, k / width, k % width);
        if (field_is_carried(field, EVERY_OPTION))
            backend->ops->write(backend, field, 0, COUNT, field == FIELD_id ? (void *)ids : values);
    }
    backend->ops->sort(backend, GATE_OPEN, true);
    Control control;
    EXPECT_OK(backend->ops->collect(backend, &control, &error));

    backend->ops->read(backend, FIELD_id, 0, COUNT, ids);
    size_t moved = 0;
    for (uint32_t i = 0; i < COUNT; i++)
        moved += ids[i] != i;
    assert_true(moved > COUNT / 2);
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        if (field == FIELD_id || !field_is_carried(field, EVERY_OPTION))
            continue;
        unsigned width = fields[field].width;
        backend->ops->read(backend, field, 0, COUNT, values);
        for (unsigned k = 0; k < width * COUNT; k++)
            assert_true(values[k] == value_of(field, ids[k / width], k % width));
    }
    close_backend(gl, backend);
}

static void a_program_with_too_many_blocks_is_refused(void **state) {
    (void)state;
    spume_gl *gl = open_gl();
    gl->info.compute_storage_blocks = 3;
    Backend *backend = open_backend(gl, 0, NULL, 256);
    backend->ops->run(backend, PASS_drift, GATE_OPEN, 0);
    Control control;
    EXPECT_FAILURE(backend->ops->collect(backend, &control, &error), SPUME_ERROR_LIMIT,
                   "program for drift needs");
    close_backend(gl, backend);
}

/* The densities are also more than is staged at once. */
static void totals_add_up_over_many_spans(void **state) {
    (void)state;
    enum { COUNT = 17 * 64 * PARTIALS_PER_SPAN + 1000 };
    float *densities = malloc(COUNT * sizeof *densities);
    float *read = calloc(COUNT, sizeof *read);
    assert_true(densities && read);
    double sum = 0;
    for (size_t i = 0; i < COUNT; i++) {
        densities[i] = 1 + (float)i / COUNT;
        sum += densities[i] - 1;
    }
    spume_gl *gl = open_gl();
    Backend *backend = open_backend(gl, 0, "group=64,neighbours=grid", COUNT);
    backend->ops->write(backend, FIELD_density, 0, COUNT, densities);
    backend->ops->write(backend, FIELD_velocity, COUNT - 1, 1, &(Float4){3, 0, 4, 0});
    backend->ops->run(backend, PASS_measure, GATE_OPEN, 0);
    Control control;
    EXPECT_OK(backend->ops->collect(backend, &control, &error));
    assert_true(fabs(control.compression / (sum / COUNT) - 1) < 1e-6);
    assert_true(fabsf(control.max_speed - 5) < 1e-5f);
    backend->ops->read(backend, FIELD_density, 0, COUNT, read);
    assert_memory_equal(read, densities, COUNT * sizeof *read);
    close_backend(gl, backend);
    free(densities);
    free(read);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_go_past_the_texel_limit),
        cmocka_unit_test(slices_change_nothing_and_need_no_barriers),
        cmocka_unit_test(a_sort_carries_more_fields_than_there_are_blocks),
        cmocka_unit_test(a_program_with_too_many_blocks_is_refused),
        cmocka_unit_test(totals_add_up_over_many_spans)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
