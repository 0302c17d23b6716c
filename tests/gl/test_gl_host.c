/* Spume inside a host's context: its state is kept, and nothing is left behind. */
#include "gl/fake_host.h"

#include "base/sized.h"

#include <stdlib.h>

static const char scene[] = "spacing: 0.02\n"
                            "tank: {min: [0, 0, 0], max: [0.2, 0.1, 0.16]}\n"
                            "fluid: [{box: {min: [0, 0, 0], max: [0.1, 0.1, 0.1]}}]\n"
                            "solids: [{sphere: {center: [0.15, 0.05, 0.03], radius: 0.03}}]\n";

enum { UNITS = 20, SLOTS = 8, PICTURE_BYTES = 4 * HOST_WIDTH * HOST_HEIGHT };

static const GLenum switches[] = {GL_BLEND,
                                  GL_SCISSOR_TEST,
                                  GL_DEPTH_TEST,
                                  GL_STENCIL_TEST,
                                  GL_CULL_FACE,
                                  GL_FRAMEBUFFER_SRGB,
                                  GL_RASTERIZER_DISCARD,
                                  GL_COLOR_LOGIC_OP,
                                  GL_DEPTH_CLAMP,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_CLIP_DISTANCE0,
                                  GL_PRIMITIVE_RESTART,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE};

static const GLenum buffer_targets[] = {GL_ARRAY_BUFFER,          GL_COPY_READ_BUFFER,
                                        GL_COPY_WRITE_BUFFER,     GL_DISPATCH_INDIRECT_BUFFER,
                                        GL_DRAW_INDIRECT_BUFFER,  GL_ELEMENT_ARRAY_BUFFER,
                                        GL_PIXEL_PACK_BUFFER,     GL_PIXEL_UNPACK_BUFFER,
                                        GL_SHADER_STORAGE_BUFFER, GL_TEXTURE_BUFFER,
                                        GL_UNIFORM_BUFFER};

static const GLenum queries[] = {GL_ARRAY_BUFFER_BINDING,
                                 GL_COPY_READ_BUFFER_BINDING,
                                 GL_COPY_WRITE_BUFFER_BINDING,
                                 GL_DISPATCH_INDIRECT_BUFFER_BINDING,
                                 GL_DRAW_INDIRECT_BUFFER_BINDING,
                                 GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                 GL_PIXEL_PACK_BUFFER_BINDING,
                                 GL_PIXEL_UNPACK_BUFFER_BINDING,
                                 GL_SHADER_STORAGE_BUFFER_BINDING,
                                 GL_TEXTURE_BUFFER,
                                 GL_UNIFORM_BUFFER_BINDING,
                                 GL_CURRENT_PROGRAM,
                                 GL_VERTEX_ARRAY_BINDING,
                                 GL_DRAW_FRAMEBUFFER_BINDING,
                                 GL_READ_FRAMEBUFFER_BINDING,
                                 GL_RENDERBUFFER_BINDING,
                                 GL_READ_BUFFER,
                                 GL_DRAW_BUFFER0,
                                 GL_ACTIVE_TEXTURE,
                                 GL_SCISSOR_BOX,
                                 GL_DEPTH_FUNC,
                                 GL_DEPTH_WRITEMASK,
                                 GL_DEPTH_RANGE,
                                 GL_DEPTH_CLEAR_VALUE,
                                 GL_COLOR_CLEAR_VALUE,
                                 GL_FRONT_FACE,
                                 GL_CULL_FACE_MODE,
                                 GL_POLYGON_MODE,
                                 GL_STENCIL_FUNC,
                                 GL_PACK_ALIGNMENT,
                                 GL_PACK_ROW_LENGTH,
                                 GL_PACK_SKIP_ROWS,
                                 GL_UNPACK_ALIGNMENT};

static const GLenum indexed_queries[] = {GL_SHADER_STORAGE_BUFFER_BINDING,
                                         GL_SHADER_STORAGE_BUFFER_START,
                                         GL_SHADER_STORAGE_BUFFER_SIZE,
                                         GL_UNIFORM_BUFFER_BINDING,
                                         GL_UNIFORM_BUFFER_START,
                                         GL_UNIFORM_BUFFER_SIZE,
                                         GL_COLOR_WRITEMASK,
                                         GL_BLEND_SRC_RGB,
                                         GL_BLEND_DST_ALPHA,
                                         GL_BLEND_EQUATION_RGB,
                                         GL_VIEWPORT};

static const GLenum unit_queries[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_BUFFER,
                                      GL_SAMPLER_BINDING};

typedef struct Snapshot {
    GLboolean switches[COUNT_OF(switches)];
    GLfloat values[COUNT_OF(queries)][4];
    GLint indexed[COUNT_OF(indexed_queries)][SLOTS][4];
    GLint units[UNITS][COUNT_OF(unit_queries)];
} Snapshot;

static void take_snapshot(const GladGLContext *api, Snapshot *state) {
    memset(state, 0, sizeof *state);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        state->switches[i] = api->IsEnabled(switches[i]);
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        api->GetFloatv(queries[i], state->values[i]);
    for (size_t i = 0; i < COUNT_OF(indexed_queries); i++)
        for (GLuint slot = 0; slot < SLOTS; slot++)
            api->GetIntegeri_v(indexed_queries[i], slot, state->indexed[i][slot]);
    GLint active;
    api->GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        api->ActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < COUNT_OF(unit_queries); i++)
            api->GetIntegerv(unit_queries[i], &state->units[unit][i]);
    }
    api->ActiveTexture(active);
    assert_int_equal(api->GetError(), GL_NO_ERROR);
}

static GLuint make_buffer(const GladGLContext *api, GLenum target) {
    GLuint buffer;
    api->GenBuffers(1, &buffer);
    api->BindBuffer(target, buffer);
    api->BufferData(target, 4096, NULL, GL_STATIC_DRAW);
    return buffer;
}

static void bind_own_objects(const GladGLContext *api) {
    const char *source = "#version 430 core\nvoid main() { gl_Position = vec4(0); }";
    api->UseProgram(api->CreateShaderProgramv(GL_VERTEX_SHADER, 1, &source));
    GLuint names[3];
    api->GenVertexArrays(1, names);
    api->BindVertexArray(names[0]);
    for (GLuint slot = 0; slot < SLOTS; slot++) {
        api->BindBufferRange(GL_SHADER_STORAGE_BUFFER, slot, make_buffer(api, GL_ARRAY_BUFFER), 256,
                             512);
        api->BindBufferBase(GL_UNIFORM_BUFFER, slot, make_buffer(api, GL_ARRAY_BUFFER));
    }
    for (size_t i = 0; i < COUNT_OF(buffer_targets); i++)
        make_buffer(api, buffer_targets[i]);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        api->GenTextures(2, names);
        api->GenSamplers(1, &names[2]); /* which wants mipmaps, and so reads black */
        api->ActiveTexture(GL_TEXTURE0 + unit);
        api->BindTexture(GL_TEXTURE_2D, names[0]);
        api->BindTexture(GL_TEXTURE_BUFFER, names[1]);
        api->BindSampler(unit, names[2]);
    }
}

/* Each of these would spoil Spume's work if it were left in force. */
static void set_awkward_state(const GladGLContext *api) {
    bind_own_objects(api);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        api->Enable(switches[i]);
    api->BlendFunc(GL_DST_COLOR, GL_ZERO);
    api->BlendEquation(GL_MAX);
    api->BlendFunci(1, GL_ZERO, GL_ONE);
    api->ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    api->Scissor(3, 5, 7, 11);
    api->ViewportIndexedf(1, 2, 3, 4, 5);
    api->DepthFunc(GL_NEVER);
    api->DepthMask(GL_FALSE);
    api->DepthRange(0.25, 0.5);
    api->StencilFunc(GL_NEVER, 1, 1);
    api->FrontFace(GL_CW);
    api->CullFace(GL_FRONT_AND_BACK);
    api->PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    api->ClearColor(0.1f, 0.2f, 0.3f, 0.4f);
    api->ReadBuffer(GL_NONE);
    api->PixelStorei(GL_PACK_ROW_LENGTH, 7);
    api->PixelStorei(GL_PACK_SKIP_ROWS, 3);
    api->PixelStorei(GL_PACK_ALIGNMENT, 8);
    api->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

#define EXPECT_SAME_STATE(call)                                                                    \
    do {                                                                                           \
        call;                                                                                      \
        take_snapshot(host->api, &after);                                                          \
        assert_memory_equal(&before, &after, sizeof before);                                       \
    } while (0)

/* The life of a simulation and a renderer, checking the host's state after each call. */
static void live_one_life(const FakeHost *host, uint8_t pixels[PICTURE_BYTES]) {
    Snapshot before;
    Snapshot after;
    take_snapshot(host->api, &before);
    spume_view view;
    spume_default_view(&view, sizeof view);
    view.width = HOST_WIDTH;
    view.height = HOST_HEIGHT;
    spume_sim *sim;
    spume_renderer *renderer;
    EXPECT_SAME_STATE(sim = case_create((Case){.text = scene, .gl = host->adopted}));
    EXPECT_SAME_STATE(EXPECT_OK(spume_renderer_create(host->adopted, &renderer, &error)));
    EXPECT_SAME_STATE(EXPECT_OK(spume_profile(sim, true, &error)));
    EXPECT_SAME_STATE(EXPECT_OK(spume_renderer_profile(renderer, true, &error)));
    EXPECT_SAME_STATE(EXPECT_OK(spume_advance_to(sim, 0.003, &error)));
    EXPECT_SAME_STATE(
        EXPECT_OK(spume_render_image(renderer, sim, &view, pixels, PICTURE_BYTES, &error)));
    EXPECT_SAME_STATE(EXPECT_OK(spume_render(renderer, sim, &view, &error)));
    EXPECT_SAME_STATE(
        EXPECT_OK(spume_render_liquid(renderer, sim, &view, host_view, host_projection, &error)));
    spume_goal goal;
    spume_default_goal(&goal, sizeof goal);
    goal.time = 0.005;
    EXPECT_SAME_STATE(EXPECT_OK(spume_begin(sim, &goal, &error)));
    EXPECT_SAME_STATE(EXPECT_OK(spume_wait(sim, &error)));
    EXPECT_SAME_STATE(spume_renderer_destroy(renderer));
    EXPECT_SAME_STATE(spume_destroy(sim));
}

static void the_hosts_state_neither_changes_nor_matters(void **state) {
    (void)state;
    static uint8_t plain[PICTURE_BYTES];
    static uint8_t awkward[PICTURE_BYTES];
    FakeHost host = fake_host_open();
    fake_host_framebuffer(&host, GL_RGBA8, GL_DEPTH24_STENCIL8, 0);
    live_one_life(&host, plain);
    set_awkward_state(host.api);
    live_one_life(&host, awkward);
    assert_memory_equal(plain, awkward, PICTURE_BYTES);
    fake_host_close(&host);
}

static int count_objects(const GladGLContext *api) {
    int count = 0;
    for (GLuint name = 1; name < 1 << 18; name++)
        count += api->IsBuffer(name) + api->IsTexture(name) + api->IsFramebuffer(name) +
                 api->IsRenderbuffer(name) + api->IsVertexArray(name) + api->IsProgram(name) +
                 api->IsShader(name) + api->IsQuery(name) + api->IsSampler(name);
    return count;
}

/* Fences have no names to scan for. */
static const GladGLContext *real;
static int fences;

static GLsync GLAD_API_PTR make_fence(GLenum condition, GLbitfield flags) {
    fences++;
    return real->FenceSync(condition, flags);
}

static void GLAD_API_PTR delete_fence(GLsync fence) {
    fences -= fence != NULL;
    real->DeleteSync(fence);
}

static int cycles = 2;

static void nothing_is_left_behind(void **state) {
    (void)state;
    static uint8_t pixels[PICTURE_BYTES];
    FakeHost host = fake_host_open();
    fake_host_framebuffer(&host, GL_RGBA8, GL_DEPTH24_STENCIL8, 0);
    real = host.api;
    gl_api(host.adopted)->FenceSync = make_fence;
    gl_api(host.adopted)->DeleteSync = delete_fence;
    int own = count_objects(host.api);
    assert_int_equal(own, 3);
    for (int cycle = 0; cycle < cycles; cycle++)
        live_one_life(&host, pixels);

    /* A simulation on the CPU keeps copies in the context that draws it. */
    spume_sim *sim = case_create((Case){.text = scene});
    spume_buffers buffers;
    EXPECT_OK(spume_get_buffers(sim, host.adopted, &buffers, sizeof buffers, &error));
    assert_true(host.api->IsBuffer(buffers.position));
    spume_destroy(sim);

    assert_int_equal(count_objects(host.api), own);
    assert_int_equal(fences, 0);
    fake_host_close(&host);
}

/* The argument is the number of cycles. */
int main(int argc, char **argv) {
    if (argc > 1)
        cycles = (int)strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_state_neither_changes_nor_matters),
        cmocka_unit_test(nothing_is_left_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
