/* Simulations leave no object behind in a GL context that outlives them. */
#include "gl/gl.h"
#include "harness/case.h"
#include "harness/measure.h"

enum { CYCLES = 100, HIGHEST_NAME = 50000 }; /* drivers count names up from 1 */

static int count_objects(spume_gl *gl) {
    const GladGLContext *api = gl_api(gl);
    int count = 0;
    EXPECT_OK(gl_enter(gl, &error));
    api->UseProgram(0); /* a deleted program lasts while it is in use */
    for (GLuint name = 1; name < HIGHEST_NAME; name++)
        count += api->IsBuffer(name) + api->IsTexture(name) + api->IsProgram(name) +
                 api->IsShader(name) + api->IsQuery(name) + api->IsVertexArray(name) +
                 api->IsFramebuffer(name) + api->IsSampler(name);
    gl_leave(gl);
    return count;
}

static spume_sim *use_gl(spume_gl *gl, spume_backend backend) {
    spume_sim *sim = case_create((Case){POND, "solver.method=wcsph", backend, .gl = gl});
    spume_goal goal = goal_at(1e-3);
    spume_buffers buffers;
    EXPECT_OK(spume_profile(sim, true, &error));
    EXPECT_OK(spume_begin(sim, &goal, &error));
    EXPECT_OK(spume_wait(sim, &error));
    EXPECT_OK(spume_get_buffers(sim, gl, &buffers, sizeof buffers, &error));
    return sim;
}

static void cycles_leave_no_object(void **unused) {
    (void)unused;
    spume_gl *gl = NULL;
    EXPECT_OK(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error));
    int before = count_objects(gl);
    spume_sim *sim = use_gl(gl, SPUME_BACKEND_GPU);
    assert_true(count_objects(gl) > before);
    spume_destroy(sim);
    for (int cycle = 1; cycle < CYCLES; cycle++)
        spume_destroy(use_gl(gl, cycle % 10 == 0 ? SPUME_BACKEND_GPU : SPUME_BACKEND_CPU));
    assert_int_equal(count_objects(gl), before);
    spume_gl_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(cycles_leave_no_object)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
