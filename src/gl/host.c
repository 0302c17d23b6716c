#include "gl/host.h"

#include "base/sized.h"

#include <stdlib.h>

enum { VIEWPORTS = 16 };

/* A binding point and the name that queries it. */
typedef struct Binding {
    GLenum target, query;
} Binding;

typedef struct IndexedBinding {
    GLenum target, query, start, size;
    GLuint count;
} IndexedBinding;

/* Spume works with all of these off. */
static const GLenum switches[] = {
    GL_CLIP_DISTANCE0,      GL_CLIP_DISTANCE1,      GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,      GL_CLIP_DISTANCE4,      GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,      GL_CLIP_DISTANCE7,      GL_COLOR_LOGIC_OP,
    GL_CULL_FACE,           GL_DEPTH_CLAMP,         GL_DEPTH_TEST,
    GL_FRAMEBUFFER_SRGB,    GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH,
    GL_PRIMITIVE_RESTART,   GL_RASTERIZER_DISCARD,  GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE,     GL_SAMPLE_MASK,
    GL_SAMPLE_SHADING,      GL_STENCIL_TEST,
};

static const GLenum pixel_stores[] = {
    GL_PACK_ALIGNMENT,    GL_UNPACK_ALIGNMENT,    GL_PACK_ROW_LENGTH,  GL_UNPACK_ROW_LENGTH,
    GL_PACK_SKIP_ROWS,    GL_UNPACK_SKIP_ROWS,    GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS,
    GL_PACK_IMAGE_HEIGHT, GL_UNPACK_IMAGE_HEIGHT, GL_PACK_SKIP_IMAGES, GL_UNPACK_SKIP_IMAGES,
    GL_PACK_SWAP_BYTES,   GL_UNPACK_SWAP_BYTES,
};

static const Binding buffers[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
};

static const IndexedBinding indexed_buffers[] = {
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
     GL_SHADER_STORAGE_BUFFER_SIZE, STORAGE_BINDINGS},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE,
     UNIFORM_BINDINGS},
};

static const Binding textures[] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
};

typedef struct BufferRange {
    GLint buffer;
    GLint64 start, size; /* size 0: the whole buffer */
} BufferRange;

typedef struct Blending {
    GLboolean on, mask[4];
    GLint source_rgb, target_rgb, source_alpha, target_alpha, equation_rgb, equation_alpha;
} Blending;

struct HostState {
    GLint program, vertex_array, draw_framebuffer, read_framebuffer, renderbuffer, query_buffer;
    GLint buffers[COUNT_OF(buffers)];
    BufferRange ranges[COUNT_OF(indexed_buffers)][STORAGE_BINDINGS + UNIFORM_BINDINGS];
    GLint active_texture, textures[TEXTURE_UNITS][COUNT_OF(textures)], samplers[TEXTURE_UNITS];
    GLint pixel_stores[COUNT_OF(pixel_stores)];
    GLboolean switches[COUNT_OF(switches)], scissor_tests[VIEWPORTS], depth_mask;
    Blending blending[DRAW_BUFFERS];
    GLfloat viewport[4];
    GLdouble depth_range[2];
    GLint depth_function, front_face, cull_face, polygon_mode[2], clip_origin, clip_depth;
};

HostState *host_state_create(void) {
    return calloc(1, sizeof(HostState));
}

static void save_buffers(HostState *state, const GladGLContext *api) {
    for (size_t b = 0; b < COUNT_OF(buffers); b++)
        api->GetIntegerv(buffers[b].query, &state->buffers[b]);
    for (size_t b = 0; b < COUNT_OF(indexed_buffers); b++)
        for (GLuint i = 0; i < indexed_buffers[b].count; i++) {
            BufferRange *range = &state->ranges[b][i];
            api->GetIntegeri_v(indexed_buffers[b].query, i, &range->buffer);
            api->GetInteger64i_v(indexed_buffers[b].start, i, &range->start);
            api->GetInteger64i_v(indexed_buffers[b].size, i, &range->size);
        }
    if (api->ARB_query_buffer_object)
        api->GetIntegerv(GL_QUERY_BUFFER_BINDING, &state->query_buffer);
}

static void set_buffers(const HostState *state, const GladGLContext *api) {
    /* Indexed bindings first, since each also sets the general one. */
    for (size_t b = 0; b < COUNT_OF(indexed_buffers); b++)
        for (GLuint i = 0; i < indexed_buffers[b].count; i++) {
            const BufferRange *range = &state->ranges[b][i];
            if (range->buffer && range->size)
                api->BindBufferRange(indexed_buffers[b].target, i, range->buffer, range->start,
                                     range->size);
            else
                api->BindBufferBase(indexed_buffers[b].target, i, range->buffer);
        }
    for (size_t b = 0; b < COUNT_OF(buffers); b++)
        api->BindBuffer(buffers[b].target, state->buffers[b]);
    if (api->ARB_query_buffer_object)
        api->BindBuffer(GL_QUERY_BUFFER, state->query_buffer);
}

static void save_textures(HostState *state, const GladGLContext *api) {
    api->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    for (GLuint unit = 0; unit < TEXTURE_UNITS; unit++) {
        api->ActiveTexture(GL_TEXTURE0 + unit);
        for (size_t t = 0; t < COUNT_OF(textures); t++)
            api->GetIntegerv(textures[t].query, &state->textures[unit][t]);
        api->GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
    }
    for (size_t p = 0; p < COUNT_OF(pixel_stores); p++)
        api->GetIntegerv(pixel_stores[p], &state->pixel_stores[p]);
}

static void set_textures(const HostState *state, const GladGLContext *api) {
    for (GLuint unit = 0; unit < TEXTURE_UNITS; unit++) {
        api->ActiveTexture(GL_TEXTURE0 + unit);
        for (size_t t = 0; t < COUNT_OF(textures); t++)
            api->BindTexture(textures[t].target, state->textures[unit][t]);
        api->BindSampler(unit, state->samplers[unit]);
    }
    api->ActiveTexture(state->active_texture);
    for (size_t p = 0; p < COUNT_OF(pixel_stores); p++)
        api->PixelStorei(pixel_stores[p], state->pixel_stores[p]);
}

static void save_blending(Blending *blending, GLuint buffer, const GladGLContext *api) {
    blending->on = api->IsEnabledi(GL_BLEND, buffer);
    api->GetBooleani_v(GL_COLOR_WRITEMASK, buffer, blending->mask);
    api->GetIntegeri_v(GL_BLEND_SRC_RGB, buffer, &blending->source_rgb);
    api->GetIntegeri_v(GL_BLEND_DST_RGB, buffer, &blending->target_rgb);
    api->GetIntegeri_v(GL_BLEND_SRC_ALPHA, buffer, &blending->source_alpha);
    api->GetIntegeri_v(GL_BLEND_DST_ALPHA, buffer, &blending->target_alpha);
    api->GetIntegeri_v(GL_BLEND_EQUATION_RGB, buffer, &blending->equation_rgb);
    api->GetIntegeri_v(GL_BLEND_EQUATION_ALPHA, buffer, &blending->equation_alpha);
}

static void set_blending(const Blending *blending, GLuint buffer, const GladGLContext *api) {
    const GLboolean *mask = blending->mask;
    (blending->on ? api->Enablei : api->Disablei)(GL_BLEND, buffer);
    api->ColorMaski(buffer, mask[0], mask[1], mask[2], mask[3]);
    api->BlendFuncSeparatei(buffer, blending->source_rgb, blending->target_rgb,
                            blending->source_alpha, blending->target_alpha);
    api->BlendEquationSeparatei(buffer, blending->equation_rgb, blending->equation_alpha);
}

static void save_drawing(HostState *state, const GladGLContext *api) {
    api->GetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    api->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    api->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
    api->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    api->GetIntegerv(GL_RENDERBUFFER_BINDING, &state->renderbuffer);
    for (size_t s = 0; s < COUNT_OF(switches); s++)
        state->switches[s] = api->IsEnabled(switches[s]);
    for (GLuint buffer = 0; buffer < DRAW_BUFFERS; buffer++)
        save_blending(&state->blending[buffer], buffer, api);
    for (GLuint viewport = 0; viewport < VIEWPORTS; viewport++)
        state->scissor_tests[viewport] = api->IsEnabledi(GL_SCISSOR_TEST, viewport);
    api->GetFloati_v(GL_VIEWPORT, 0, state->viewport);
    api->GetDoublei_v(GL_DEPTH_RANGE, 0, state->depth_range);
    api->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    api->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    api->GetIntegerv(GL_FRONT_FACE, &state->front_face);
    api->GetIntegerv(GL_CULL_FACE_MODE, &state->cull_face);
    api->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    if (api->ARB_clip_control) {
        api->GetIntegerv(GL_CLIP_ORIGIN, &state->clip_origin);
        api->GetIntegerv(GL_CLIP_DEPTH_MODE, &state->clip_depth);
    }
}

/* Spume draws through the first viewport only, but Mesa can scissor it while any other is. */
static void set_drawing(const HostState *state, const GladGLContext *api) {
    /* A program that the host deleted while it was in use went when Spume replaced it. */
    api->UseProgram(api->IsProgram(state->program) ? state->program : 0);
    api->BindVertexArray(state->vertex_array);
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
    api->BindRenderbuffer(GL_RENDERBUFFER, state->renderbuffer);
    for (size_t s = 0; s < COUNT_OF(switches); s++)
        (state->switches[s] ? api->Enable : api->Disable)(switches[s]);
    for (GLuint buffer = 0; buffer < DRAW_BUFFERS; buffer++)
        set_blending(&state->blending[buffer], buffer, api);
    for (GLuint viewport = 0; viewport < VIEWPORTS; viewport++)
        (state->scissor_tests[viewport] ? api->Enablei : api->Disablei)(GL_SCISSOR_TEST, viewport);
    api->ViewportIndexedfv(0, state->viewport);
    api->DepthRangeIndexed(0, state->depth_range[0], state->depth_range[1]);
    api->DepthMask(state->depth_mask);
    api->DepthFunc(state->depth_function);
    api->FrontFace(state->front_face);
    api->CullFace(state->cull_face);
    api->PolygonMode(GL_FRONT_AND_BACK, state->polygon_mode[0]);
    if (api->ARB_clip_control)
        api->ClipControl(state->clip_origin, state->clip_depth);
}

static HostState default_state(void) {
    HostState state = {
        .active_texture = GL_TEXTURE0,
        .pixel_stores = {4, 4}, /* the two alignments */
        .depth_mask = GL_TRUE,
        .depth_range = {0, 1},
        .depth_function = GL_LESS,
        .front_face = GL_CCW,
        .cull_face = GL_BACK,
        .polygon_mode = {GL_FILL},
        .clip_origin = GL_LOWER_LEFT,
        .clip_depth = GL_NEGATIVE_ONE_TO_ONE,
    };
    for (int buffer = 0; buffer < DRAW_BUFFERS; buffer++)
        state.blending[buffer] = (Blending){
            .mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE},
            .source_rgb = GL_ONE,
            .source_alpha = GL_ONE,
            .equation_rgb = GL_FUNC_ADD,
            .equation_alpha = GL_FUNC_ADD,
        };
    return state;
}

void host_state_suspend(HostState *saved, const GladGLContext *api) {
    save_buffers(saved, api);
    save_textures(saved, api);
    save_drawing(saved, api);
    HostState defaults = default_state();
    host_state_resume(&defaults, api);
}

void host_state_resume(const HostState *saved, const GladGLContext *api) {
    set_buffers(saved, api);
    set_textures(saved, api);
    set_drawing(saved, api);
}

HostTarget host_state_target(const HostState *saved) {
    HostTarget target = {
        .framebuffer = saved->draw_framebuffer,
        .x = (int)saved->viewport[0],
        .y = (int)saved->viewport[1],
        .width = (int)saved->viewport[2],
        .height = (int)saved->viewport[3],
        .depth_scale = saved->depth_range[1] - saved->depth_range[0],
        .depth_offset = saved->depth_range[0],
    };
    if (saved->clip_depth != GL_ZERO_TO_ONE) {
        target.depth_scale /= 2;
        target.depth_offset += target.depth_scale;
    }
    return target;
}
