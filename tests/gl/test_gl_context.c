#include "gl/program.h"
#include "gl/timer.h"
#include "harness/expect.h"

#include "base/system_linux/egl.h"

static spume_gl *open_context(void) {
    spume_gl *gl;
    EXPECT_OK(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error));
    return gl;
}

static GLint bound_buffer(spume_gl *gl) {
    GLint name = -1;
    gl_api(gl)->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &name);
    return name;
}

static void a_device_has_at_least_the_guaranteed_limits(void **state) {
    (void)state;
    spume_gl *gl = open_context();
    spume_gl_info info;
    spume_gl_get_info(gl, &info, sizeof info);
    assert_true(info.storage_block_bytes >= 1 << 24);
    assert_true(info.compute_storage_blocks >= 8);
    assert_true(info.work_group_size >= 1024);
    assert_true(info.software || !strstr(info.renderer, "llvmpipe"));
    spume_gl_destroy(gl);
}

static void a_device_past_the_last_is_refused(void **state) {
    (void)state;
    spume_gl *gl;
    EXPECT_FAILURE(spume_gl_open(spume_gl_device_count(), &gl, &error), SPUME_ERROR_DEVICE,
                   "there is no GL device");
}

static void adopting_needs_a_current_context(void **state) {
    (void)state;
    spume_gl *gl;
    spume_gl_loader loader = (spume_gl_loader)system_egl_function("eglGetProcAddress");
    EXPECT_FAILURE(spume_gl_adopt(loader, &gl, &error), SPUME_ERROR_DEVICE, "no GL context");
    EXPECT_FAILURE(spume_gl_adopt(NULL, &gl, &error), SPUME_ERROR_INPUT, "loader");
}

static void a_context_outlasts_others_that_come_and_go(void **state) {
    (void)state;
    spume_gl *first = open_context();
    EXPECT_OK(gl_enter(first, &error));
    GLuint buffer;
    gl_api(first)->GenBuffers(1, &buffer);
    gl_api(first)->BindBuffer(GL_ARRAY_BUFFER, buffer);

    for (int cycle = 0; cycle < 100; cycle++) {
        spume_gl *other = open_context();
        EXPECT_OK(gl_enter(other, &error));
        assert_int_equal(bound_buffer(other), 0);
        gl_leave(other);
        spume_gl_destroy(other);
        assert_int_equal(bound_buffer(first), buffer);
    }
    gl_leave(first);
    assert_null(gl_api(first)->GetString(GL_VERSION));
    spume_gl_destroy(first);
}

static void a_gl_error_is_reported_once(void **state) {
    (void)state;
    spume_gl *gl = open_context();
    EXPECT_OK(gl_enter(gl, &error));
    gl_api(gl)->Enable(GL_FLOAT);
    EXPECT_FAILURE(gl_check(gl, "testing", &error), SPUME_ERROR_DEVICE, "0x0500 while testing");
    EXPECT_OK(gl_check(gl, "testing", &error));
    gl_leave(gl);
    spume_gl_destroy(gl);
}

static void a_shader_error_names_its_file_and_line(void **state) {
    (void)state;
    spume_gl *gl = open_context();
    GLuint program;
    EXPECT_FAILURE(program_compute(gl, "none.comp", "\n\n#include \"lost.glsl\"", &program, &error),
                   SPUME_ERROR_DEVICE, "none.comp: prelude");
    assert_int_equal(program, 0);
    spume_gl_destroy(gl);
}

static void a_timer_keeps_every_span(void **state) {
    (void)state;
    enum { SPANS = 600, BYTES = 1 << 18 };
    spume_gl *gl = open_context();
    const GladGLContext *api = gl_api(gl);
    EXPECT_OK(gl_enter(gl, &error));
    GLuint buffer;
    api->GenBuffers(1, &buffer);
    api->BindBuffer(GL_ARRAY_BUFFER, buffer);
    api->BufferData(GL_ARRAY_BUFFER, BYTES, NULL, GL_DYNAMIC_COPY);

    double seconds[SPANS] = {0};
    GlTimer *timer = gl_timer_create(gl);
    for (int i = 0; i < SPANS; i++) {
        gl_timer_begin(timer, &seconds[i]);
        api->ClearBufferData(GL_ARRAY_BUFFER, GL_R32F, GL_RED, GL_FLOAT, NULL);
        gl_timer_end(timer);
    }
    gl_timer_collect(timer);
    for (int i = 0; i < SPANS; i++)
        assert_true(seconds[i] > 0);
    gl_timer_destroy(timer);
    gl_leave(gl);
    spume_gl_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_has_at_least_the_guaranteed_limits),
        cmocka_unit_test(a_device_past_the_last_is_refused),
        cmocka_unit_test(adopting_needs_a_current_context),
        cmocka_unit_test(a_context_outlasts_others_that_come_and_go),
        cmocka_unit_test(a_gl_error_is_reported_once),
        cmocka_unit_test(a_shader_error_names_its_file_and_line),
        cmocka_unit_test(a_timer_keeps_every_span),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
