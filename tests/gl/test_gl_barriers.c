/* Runs the gpu backend and the renderer under the hazard tracker. */
#include "gl/fake_host.h"
#include "gl/tracker.h"

#include <stdio.h>

#define SMALL_TANK                                                                                 \
    "spacing: 0.02\n"                                                                              \
    "tank: {min: [0, 0, 0], max: [0.24, 0.12, 0.2]}\n"                                             \
    "fluid: [{box: {min: [0, 0, 0], max: [0.12, 0.12, 0.1]}}]\n"

#define BUSY_TANK                                                                                  \
    SMALL_TANK                                                                                     \
    "solids: [{name: ball, sphere: {center: [0.17, 0.06, 0.05], radius: 0.04}, density: 500}]\n"   \
    "emitters: [{position: [0.06, 0.06, 0.17], direction: [0, 0, -1], radius: 0.03, rate: "        \
    "0.02}]\n"                                                                                     \
    "drains: [{box: {min: [0, 0, 0], max: [0.02, 0.12, 0.02]}}]\n"                                 \
    "probes: [{name: P, pressure: [0.06, 0.06, 0.02]}, {name: H, height: [0.06, 0.06]},\n"         \
    "         {name: F, force: ball}]\n"                                                           \
    "output: {probe_rate: 2000}\n"

typedef struct Run {
    const char *scene, *tuning;
} Run;

static FakeHost open_tracked(void) {
    FakeHost host = fake_host_open();
    fake_host_framebuffer(&host, GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
    tracker_start(host.adopted);
    return host;
}

static void close_tracked(FakeHost *host) {
    const char *hazard = tracker_find_hazard((Omission){0});
    hazard = hazard ? hazard : tracker_find_unstaged_transfer();
    if (hazard)
        fail_msg("%s", hazard);
    assert_in_range(tracker_most_storage_blocks(), 1, 8);
    tracker_stop();
    fake_host_close(host);
}

static spume_goal steps(uint64_t count) {
    spume_goal goal;
    spume_default_goal(&goal, sizeof goal);
    goal.time = 1;
    goal.steps = count;
    return goal;
}

static void step(spume_sim *sim, uint64_t count) {
    spume_goal goal = steps(count);
    EXPECT_OK(spume_advance(sim, &goal, &error));
}

static void draw(spume_renderer *renderer, spume_sim *sim, spume_style style) {
    spume_view view;
    spume_default_view(&view, sizeof view);
    view.width = view.height = 32;
    view.style = style;
    EXPECT_OK(spume_render(renderer, sim, &view, &error));
    EXPECT_OK(spume_render_liquid(renderer, sim, &view, host_view, host_projection, &error));
}

static void read_fields(spume_sim *sim) {
    enum { CAPACITY = 4096 };
    static float values[3 * CAPACITY];
    for (spume_field field = SPUME_FIELD_ID; field <= SPUME_FIELD_RADIUS; field++)
        EXPECT_OK(spume_read(sim, field, values, CAPACITY, &error));
}

static void use_the_tools(spume_sim *sim) {
    enum { ADDED = 10 };
    float positions[ADDED][3] = {{0}};
    for (int i = 0; i < ADDED; i++) {
        positions[i][0] = 0.02f + 0.021f * (float)i;
        positions[i][2] = 0.14f;
        positions[i][1] = 0.02f;
    }
    EXPECT_OK(spume_stir(sim, (double[]){0.06, 0, 0.05}, 0.1, (double[]){0.2, 0, 0}, 0.5, &error));
    step(sim, 1);
    EXPECT_OK(spume_add_liquid(sim, positions[0], NULL, ADDED, NULL, &error));
    step(sim, 1);
    EXPECT_OK(
        spume_remove_liquid(sim, (double[]){0, -1, 0}, (double[]){0.04, 1, 0.04}, NULL, &error));
    step(sim, 1);
    EXPECT_OK(spume_save(sim, "barriers.spume", &error));
    EXPECT_OK(spume_restore(sim, "barriers.spume", &error));
    assert_int_equal(remove("barriers.spume"), 0);
    double force[3];
    double torque[3];
    EXPECT_OK(spume_read_force(sim, SPUME_TANK, force, torque, &error));
}

static void a_run_has_no_hazard(void **state) {
    const Run *run = *state;
    FakeHost host = open_tracked();
    spume_sim *sim =
        case_create((Case){.text = run->scene, .gl = host.adopted, .tuning = run->tuning});
    spume_renderer *renderer;
    EXPECT_OK(spume_renderer_create(host.adopted, &renderer, &error));
    draw(renderer, sim, SPUME_STYLE_PARTICLES);
    step(sim, 30);
    draw(renderer, sim, SPUME_STYLE_PARTICLES);
    read_fields(sim);
    use_the_tools(sim);

    spume_goal goal = steps(4);
    EXPECT_OK(spume_begin(sim, &goal, &error));
    for (bool done = false; !done;) {
        draw(renderer, sim, SPUME_STYLE_PARTICLES);
        EXPECT_OK(spume_poll(sim, &done, &error));
    }
    draw(renderer, sim, SPUME_STYLE_PARTICLES);
    spume_renderer_destroy(renderer);
    spume_destroy(sim);
    close_tracked(&host);
}

static void the_tracker_notices_each_deleted_barrier(void **state) {
    (void)state;
    FakeHost host = open_tracked();
    spume_sim *sim = case_create(
        (Case){.text = SMALL_TANK "solids: [{box: {min: [0.2, 0, 0], max: [0.24, 0.1, 0.1]}}]",
               .gl = host.adopted});
    size_t first = tracker_barrier_count() + 1;
    step(sim, 3);
    size_t last = tracker_barrier_count();
    spume_renderer *renderer;
    EXPECT_OK(spume_renderer_create(host.adopted, &renderer, &error));
    draw(renderer, sim, SPUME_STYLE_WATER);

    assert_true(last >= first + 10);
    for (size_t barrier = first; barrier <= last; barrier++)
        if (!tracker_find_hazard((Omission){.barrier = barrier}))
            fail_msg("barrier %zu of %zu is not missed", barrier, last);
    const GLbitfield kinds[] = {GL_SHADER_STORAGE_BARRIER_BIT,      GL_UNIFORM_BARRIER_BIT,
                                GL_TEXTURE_FETCH_BARRIER_BIT,       GL_BUFFER_UPDATE_BARRIER_BIT,
                                GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT, GL_COMMAND_BARRIER_BIT};
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
        if (!tracker_find_hazard((Omission){.bits = kinds[kind]}))
            fail_msg("barrier bit 0x%x is not missed", kinds[kind]);
    spume_renderer_destroy(renderer);
    spume_destroy(sim);
    close_tracked(&host);
}

static void the_tracker_notices_an_unstaged_read_back(void **state) {
    (void)state;
    FakeHost host = open_tracked();
    spume_sim *sim = case_create((Case){.text = SMALL_TANK, .gl = host.adopted});
    spume_buffers buffers;
    EXPECT_OK(spume_get_buffers(sim, host.adopted, &buffers, sizeof buffers, &error));
    assert_null(tracker_find_unstaged_transfer());
    GladGLContext *api = gl_api(host.adopted);
    uint32_t id;
    api->BindBuffer(GL_COPY_READ_BUFFER, buffers.id);
    api->GetBufferSubData(GL_COPY_READ_BUFFER, 0, sizeof id, &id);
    api->BindBuffer(GL_COPY_READ_BUFFER, 0);
    assert_non_null(tracker_find_unstaged_transfer());
    spume_destroy(sim);
    tracker_stop();
    fake_host_close(&host);
}

#define RUN(name, scene, tuning)                                                                   \
    {                                                                                              \
        name, a_run_has_no_hazard, NULL, NULL, &(Run) {                                            \
            scene, tuning                                                                          \
        }                                                                                          \
    }

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tracker_notices_each_deleted_barrier),
        cmocka_unit_test(the_tracker_notices_an_unstaged_read_back),
        RUN("wcsph", BUSY_TANK, NULL),
        RUN("slices", BUSY_TANK, "group=64,pairs=64"),
        RUN("pcisph", BUSY_TANK "solver: {method: pcisph}", NULL),
        RUN("dfsph", BUSY_TANK "solver: {method: dfsph}", NULL),
    };
    const struct CMUnitTest variants[] = {
        RUN("storage reads", BUSY_TANK "solver: {method: dfsph}", "reads=storage"),
        RUN("grid", BUSY_TANK "solver: {density: continuity}", "neighbours=grid"),
        RUN("tiles", SMALL_TANK "solver: {adaptive_radius: true}", "neighbours=tile"),
        RUN("honey", BUSY_TANK "solver: {method: dfsph}\nmaterial: {viscosity: 1}", "batch=1"),
        RUN("tension", BUSY_TANK "material: {surface_tension: 0.07}", "reads=storage"),
    };
    if (argc > 1 && strcmp(argv[1], "variants") == 0)
        return cmocka_run_group_tests(variants, NULL, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
