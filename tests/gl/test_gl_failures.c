/* A GL error or a GPU reset ends a call with its cause, and spoils nothing that was good. */
#include "base/file.h"
#include "base/sized.h"
#include "base/system.h"
#include "gl/fake_host.h"

#include <stdlib.h>

#define CHECKPOINT "test_gl_failures.spume"

static const char SCENE[] =
    "{dimensions: 2, spacing: 0.05, tank: {min: [0, 0], max: [0.5, 0.5]},"
    " fluid: [{box: {min: [0, 0], max: [0.3, 0.2]}}], probes: [{name: P, pressure: [0.1, 0]}]}";

enum { MOST_PARTICLES = 64, MOST_READS = 7, SIDE = 8, CONTEXT_LOST = 0x0507 };

typedef enum Fault { FAULT_ERROR, FAULT_RESET_STATUS, FAULT_CONTEXT_LOST, FAULT_KINDS } Fault;
static const char *const causes[FAULT_KINDS] = {"GL error 0x0502", "was reset", "was reset"};

/* GL's functions have no argument to carry this. The fault is said once, as drivers may. */
static GladGLContext real;
static struct {
    Fault fault;
    int reads_to_go; /* the read that fails is the one that takes this to 0 */
    bool pending;
} driver;

static bool read_fails(void) {
    bool fails = --driver.reads_to_go == 0;
    driver.pending |= fails;
    return fails;
}

static void GLAD_API_PTR read_buffer(GLenum target, GLintptr offset, GLsizeiptr size, void *data) {
    if (!read_fails())
        real.GetBufferSubData(target, offset, size, data);
}

static void GLAD_API_PTR read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                                     GLenum type, void *data) {
    if (!read_fails())
        real.ReadPixels(x, y, width, height, format, type, data);
}

static GLenum GLAD_API_PTR get_error(void) {
    if (!driver.pending || driver.fault == FAULT_RESET_STATUS)
        return real.GetError();
    driver.pending = false;
    return driver.fault == FAULT_ERROR ? GL_INVALID_OPERATION : CONTEXT_LOST;
}

static GLenum GLAD_API_PTR get_reset_status(void) {
    if (!driver.pending || driver.fault != FAULT_RESET_STATUS)
        return GL_NO_ERROR;
    driver.pending = false;
    return GL_INNOCENT_CONTEXT_RESET_ARB;
}

static void wrap(spume_gl *gl, Fault fault) {
    GladGLContext *api = gl_api(gl);
    real = *api;
    driver.fault = fault;
    driver.reads_to_go = 0;
    driver.pending = false;
    api->GetBufferSubData = read_buffer;
    api->ReadPixels = read_pixels;
    api->GetError = get_error;
    api->GetGraphicsResetStatusARB = get_reset_status;
}

static spume_gl *open_context(void) {
    spume_gl *gl;
    EXPECT_OK(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error));
    return gl;
}

/* ---- Calls that read back ------------------------------------------------------------------- */

static spume_status save(spume_sim *sim, spume_error *error) {
    return spume_save(sim, CHECKPOINT, error);
}

static spume_status read_positions(spume_sim *sim, spume_error *error) {
    float positions[3 * MOST_PARTICLES];
    return spume_read(sim, SPUME_FIELD_POSITION, positions, MOST_PARTICLES, error);
}

static spume_status step_and_probe(spume_sim *sim, spume_error *error) {
    return spume_advance_to(sim, 0.05, error); /* two frames, each with its read */
}

static spume_status resample(spume_sim *sim, spume_error *error) {
    return spume_set(sim, "spacing", "0.06", error);
}

static spume_status mirror_elsewhere(spume_sim *sim, spume_error *error) {
    spume_gl *other = open_context();
    spume_buffers buffers;
    spume_status status = spume_get_buffers(sim, other, &buffers, sizeof buffers, error);
    spume_gl_destroy(other);
    return status;
}

static spume_status mirror_while_stepping(spume_sim *sim, spume_error *error) {
    TRY(spume_begin(sim, &(spume_goal){.size = sizeof(spume_goal), .time = 1, .steps = 1}, error));
    spume_status status = mirror_elsewhere(sim, error);
    spume_status waited = spume_wait(sim, status == SPUME_OK ? error : NULL);
    return status == SPUME_OK ? waited : status;
}

static char *read_checkpoint(size_t *bytes) {
    char *data;
    EXPECT_OK(file_read(CHECKPOINT, 1 << 20, &data, bytes, &error));
    return data;
}

/* Fails the call's read of that number. False if it has fewer. */
static bool fail_read(spume_status (*call)(spume_sim *, spume_error *), int read) {
    Fault fault = (Fault)(read % FAULT_KINDS);
    spume_gl *gl = open_context();
    wrap(gl, fault);
    spume_sim *sim = case_create((Case){.text = SCENE, .gl = gl});
    size_t bytes[2];
    EXPECT_OK(save(sim, &error));
    char *good = read_checkpoint(&bytes[0]);
    EXPECT_OK(spume_advance_to(sim, 0.001, &error));

    driver.reads_to_go = read;
    spume_error failure = {0};
    spume_status status = call(sim, &failure);
    bool reached = driver.reads_to_go <= 0;
    assert_int_equal(status, reached ? SPUME_ERROR_DEVICE : SPUME_OK);
    if (reached) {
        assert_non_null(strstr(failure.message, causes[fault]));
        EXPECT_FAILURE(save(sim, &error), SPUME_ERROR_DEVICE, "was lost");
        EXPECT_FAILURE(read_positions(sim, &error), SPUME_ERROR_DEVICE, "was lost");
        char *kept = read_checkpoint(&bytes[1]);
        assert_int_equal(bytes[0], bytes[1]);
        assert_memory_equal(good, kept, bytes[0]);
        assert_int_equal(system_path_kind(CHECKPOINT FILE_PARTIAL_SUFFIX, NULL), PATH_NOTHING);
        free(kept);
    }
    free(good);
    remove(CHECKPOINT);
    spume_destroy(sim);
    spume_gl_destroy(gl);
    return reached;
}

static void a_failed_read_ends_its_call_and_keeps_the_checkpoint(void **state) {
    (void)state;
    spume_status (*const calls[])(spume_sim *, spume_error *) = {
        save, read_positions, step_and_probe, resample, mirror_elsewhere, mirror_while_stepping};
    for (size_t k = 0; k < COUNT_OF(calls); k++) {
        int read = 1;
        while (read <= MOST_READS && fail_read(calls[k], read))
            read++;
        assert_true(read > 2);
    }
}

static void a_picture_that_was_not_read_is_a_failure(void **state) {
    (void)state;
    spume_sim *sim = case_create((Case){.text = SCENE});
    spume_view view;
    spume_default_view(&view, sizeof view);
    view.width = view.height = SIDE;
    view.style = SPUME_STYLE_PARTICLES;
    view.quality = SPUME_QUALITY_BASIC;
    for (Fault fault = 0; fault < FAULT_KINDS; fault++) {
        spume_gl *gl = open_context();
        wrap(gl, fault);
        spume_renderer *renderer;
        uint8_t pixels[4 * SIDE * SIDE];
        EXPECT_OK(spume_renderer_create(gl, &renderer, &error));
        driver.reads_to_go = 1;
        EXPECT_FAILURE(spume_render_image(renderer, sim, &view, pixels, sizeof pixels, &error),
                       SPUME_ERROR_DEVICE, causes[fault]);
        /* An error passes, but a reset is for good. */
        assert_int_equal(spume_render_image(renderer, sim, &view, pixels, sizeof pixels, NULL),
                         fault == FAULT_ERROR ? SPUME_OK : SPUME_ERROR_DEVICE);
        spume_renderer_destroy(renderer);
        spume_gl_destroy(gl);
    }
    spume_destroy(sim);
}

/* ---- Contexts ------------------------------------------------------------------------------- */

static void a_context_asks_to_hear_of_resets(void **state) {
    (void)state;
    spume_gl *gl = open_context();
    GLint strategy = 0;
    EXPECT_OK(gl_enter(gl, &error));
    gl_api(gl)->GetIntegerv(GL_RESET_NOTIFICATION_STRATEGY_ARB, &strategy);
    assert_int_equal(strategy, GL_LOSE_CONTEXT_ON_RESET_ARB);
    assert_non_null(gl_api(gl)->GetGraphicsResetStatusARB);
    gl_leave(gl);
    spume_gl_destroy(gl);
}

static void a_reset_between_a_hosts_calls_is_named(void **state) {
    (void)state;
    for (Fault fault = FAULT_RESET_STATUS; fault < FAULT_KINDS; fault++) {
        FakeHost host = fake_host_open();
        wrap(host.adopted, fault);
        driver.pending = true;
        EXPECT_FAILURE(gl_enter(host.adopted, &error), SPUME_ERROR_DEVICE, "was reset");
        fake_host_close(&host);
    }
}

static void an_error_of_spumes_is_not_cleared_as_the_hosts(void **state) {
    (void)state;
    FakeHost host = fake_host_open();
    EXPECT_OK(gl_enter(host.adopted, &error));
    gl_api(host.adopted)->Enable(GL_FLOAT);
    gl_leave(host.adopted);
    EXPECT_OK(gl_enter(host.adopted, &error));
    EXPECT_FAILURE(gl_check(host.adopted, "testing", &error), SPUME_ERROR_DEVICE, "0x0500");
    EXPECT_OK(gl_check(host.adopted, "testing", &error));
    gl_leave(host.adopted);
    fake_host_close(&host);
}

/* ---- Staging -------------------------------------------------------------------------------- */

static void GLAD_API_PTR read_staging_only(GLenum target, GLintptr offset, GLsizeiptr size,
                                           void *data) {
    GLint usage = 0;
    real.GetBufferParameteriv(target, GL_BUFFER_USAGE, &usage);
    assert_int_equal(usage, GL_STREAM_READ);
    read_buffer(target, offset, size, data);
}

static void the_mirror_reads_no_buffer_that_is_drawn_from(void **state) {
    (void)state;
    spume_gl *gl = open_context();
    spume_gl *other = open_context();
    wrap(gl, FAULT_ERROR);
    spume_sim *sim = case_create((Case){.text = SCENE, .gl = gl});
    EXPECT_OK(spume_begin(sim, &(spume_goal){.size = sizeof(spume_goal), .time = 0.01}, &error));
    gl_api(gl)->GetBufferSubData = read_staging_only;
    driver.reads_to_go = 0;
    spume_buffers buffers;
    EXPECT_OK(spume_get_buffers(sim, other, &buffers, sizeof buffers, &error));
    assert_true(driver.reads_to_go < 0);

    uint32_t ids[MOST_PARTICLES];
    size_t sum = 0;
    EXPECT_OK(gl_enter(other, &error));
    gl_api(other)->BindBuffer(GL_COPY_READ_BUFFER, buffers.id);
    gl_api(other)->GetBufferSubData(GL_COPY_READ_BUFFER, 0,
                                    (GLsizeiptr)(buffers.count * sizeof *ids), ids);
    gl_leave(other);
    for (size_t k = 0; k < buffers.count; k++)
        sum += ids[k];
    assert_int_equal(sum, buffers.count * (buffers.count - 1) / 2);
    spume_destroy(sim);
    spume_gl_destroy(other);
    spume_gl_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_read_ends_its_call_and_keeps_the_checkpoint),
        cmocka_unit_test(a_picture_that_was_not_read_is_a_failure),
        cmocka_unit_test(a_context_asks_to_hear_of_resets),
        cmocka_unit_test(a_reset_between_a_hosts_calls_is_named),
        cmocka_unit_test(an_error_of_spumes_is_not_cleared_as_the_hosts),
        cmocka_unit_test(the_mirror_reads_no_buffer_that_is_drawn_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
