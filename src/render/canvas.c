#include "render/canvas.h"

#include "base/sized.h"
#include "gl/program.h"

#include <stdlib.h>

/* Texture units. Shaders know each as NAME_UNIT. The first three take a pass's sources. */
// clang-format off
#define UNITS(X)                                                                                   \
    X(SOURCE) X(SECOND) X(THIRD) X(WALLS) X(SURFACE) X(NORMAL) X(THICKNESS) X(DYE)                 \
    X(SUN_LIQUID) X(SUN_DYE) X(SUN_SOLIDS) X(SUN_GLASS) X(SCENE) X(SCENE_DEPTH) X(BEHIND)
// clang-format on

#define UNIT_CONSTANT(name) UNIT_##name,
typedef enum Unit { UNITS(UNIT_CONSTANT) UNIT_COUNT } Unit;
_Static_assert(UNIT_COUNT < 16, "a host gets 16 units back, and one is for making textures");

enum { FRAME_BINDING = 0, PASS_BINDING = 1 };

#define DEPTH(bits) [DEPTH_SLOT] = GL_DEPTH_COMPONENT##bits

static const struct {
    Formats formats;
    Unit units[SLOTS];
} targets[TARGET_COUNT] = {
    [TARGET_FRONTS] = {{{GL_RG32F, GL_RGBA16F, DEPTH(24)}}, {0}},
    [TARGET_WALLS] = {{{GL_RGBA32F, DEPTH(24)}}, {UNIT_WALLS}},
    [TARGET_SMOOTH] = {{{GL_RG32F}}, {0}},
    [TARGET_SMOOTH_SPARE] = {{{GL_RG32F}}, {0}},
    [TARGET_SLOPES] = {{{GL_RGBA32F}}, {0}},
    [TARGET_SURFACE] = {{{GL_RGBA32F, GL_RGBA16F}}, {UNIT_SURFACE, UNIT_NORMAL}},
    [TARGET_THICKNESS] = {{{GL_R32F}}, {UNIT_THICKNESS}},
    [TARGET_THICKNESS_SPARE] = {{{GL_R32F}}, {0}},
    [TARGET_DYE] = {{{GL_RGBA32F}}, {UNIT_DYE}},
    [TARGET_SUN_LIQUID] = {{{GL_RGBA32F}}, {UNIT_SUN_LIQUID}},
    [TARGET_SUN_DYE] = {{{GL_RGBA32F}}, {UNIT_SUN_DYE}},
    [TARGET_SUN_SPARE] = {{{GL_RGBA32F}}, {0}},
    [TARGET_SUN_SOLIDS] = {{{DEPTH(24)}}, {[DEPTH_SLOT] = UNIT_SUN_SOLIDS}},
    [TARGET_SUN_GLASS] = {{{GL_RGBA16F}}, {UNIT_SUN_GLASS}},
    [TARGET_SUN_GLASS_SPARE] = {{{GL_RGBA16F}}, {0}},
    [TARGET_FACES] = {{{GL_RGBA32F, DEPTH(32F)}}, {0}},
    [TARGET_PAINT] = {{{GL_RGBA32F}}, {0}},
    [TARGET_SCENE] = {{{GL_RGBA16F, DEPTH(32F)}}, {UNIT_SCENE, [DEPTH_SLOT] = UNIT_SCENE_DEPTH}},
    [TARGET_BEHIND_GLASS] = {{{GL_RGBA16F, DEPTH(16)}}, {UNIT_BEHIND}},
    [TARGET_GLASS] = {{{GL_RGBA16F, GL_RGBA16F, GL_RGBA32F}}, {0}},
    [TARGET_PICTURE] = {{{GL_RGBA16F, DEPTH(16)}}, {0}},
    [TARGET_LEGEND] = {{{GL_RGBA8}}, {UNIT_BEHIND}},
    [TARGET_IMAGE] = {{{GL_RGBA8}}, {0}},
};

enum {
    SHAPING = FEATURE_FULL | FEATURE_FLAT,
    CASTING = FEATURE_SOLIDS | FEATURE_GLASS | FEATURE_LIQUID | FEATURE_BALLS | FEATURE_DYED,
    LIGHTING = SHAPING | CASTING | FEATURE_PLAIN | FEATURE_MAPPED,
    HOSTING = FEATURE_HOSTED | FEATURE_SRGB_SCENE | FEATURE_SRGB_TARGET,
};

static const struct {
    const char *vertex, *fragment;
    unsigned varies, always; /* the picture's features that it heeds, and its own */
} programs[PROGRAM_COUNT] = {
    [PROGRAM_DEPTH] = {"render/depth.vert", "render/depth.frag", SHAPING | FEATURE_MAPPED, 0},
    [PROGRAM_WALL] = {"render/solid.vert", "render/wall.frag", 0, 0},
    [PROGRAM_CLASSIFY] = {"render/screen.vert", "render/classify.frag",
                          SHAPING | FEATURE_MAPPED | FEATURE_GLASS, 0},
    [PROGRAM_SMOOTH] = {"render/screen.vert", "render/smooth.frag", SHAPING, 0},
    [PROGRAM_SLOPE] = {"render/screen.vert", "render/slope.frag", SHAPING, 0},
    [PROGRAM_OUTLINE] = {"render/screen.vert", "render/outline.frag", SHAPING, 0},
    [PROGRAM_VOLUME] = {"render/volume.vert", "render/volume.frag", 0, 0},
    [PROGRAM_SUN_VOLUME] = {"render/volume.vert", "render/volume.frag", 0, FEATURE_FROM_SUN},
    [PROGRAM_DYE] = {"render/volume.vert", "render/dye.frag", FEATURE_FLAT, FEATURE_DYED},
    [PROGRAM_SUN_DYE] = {"render/volume.vert", "render/dye.frag", 0,
                         FEATURE_DYED | FEATURE_FROM_SUN},
    [PROGRAM_BLUR] = {"render/screen.vert", "render/blur.frag", 0, 0},
    [PROGRAM_CAUSTICS] = {"render/screen.vert", "render/caustics.frag", 0, 0},
    [PROGRAM_SUN_SOLID] = {"render/solid.vert", "render/shadow.frag", 0, FEATURE_FROM_SUN},
    [PROGRAM_SUN_GLASS] = {"render/solid.vert", "render/glass_shadow.frag", 0, FEATURE_FROM_SUN},
    [PROGRAM_FACE] = {"render/solid.vert", "render/face.frag", FEATURE_FLAT, 0},
    [PROGRAM_PAINT] = {"render/paint.vert", "render/paint.frag", FEATURE_FLAT, 0},
    [PROGRAM_PAINT_WALLS] = {"render/paint.vert", "render/paint.frag", FEATURE_GLASS,
                             FEATURE_LIQUID},
    [PROGRAM_ROOM] = {"render/screen.vert", "render/room.frag", LIGHTING, 0},
    [PROGRAM_SOLID] = {"render/solid.vert", "render/solid.frag", LIGHTING | FEATURE_PAINTED, 0},
    [PROGRAM_BALL] = {"render/ball.vert", "render/ball.frag", LIGHTING | HOSTING, 0},
    [PROGRAM_MASK] = {"render/screen.vert", "render/mask.frag", 0, 0},
    [PROGRAM_COMPOSE_DRY] = {"render/screen.vert", "render/compose.frag",
                             FEATURE_FLAT | FEATURE_GLASS | FEATURE_PLAIN | FEATURE_MAPPED, 0},
    [PROGRAM_COMPOSE_WET] = {"render/screen.vert", "render/compose.frag", LIGHTING, 0},
    [PROGRAM_GLASS] = {"render/solid.vert", "render/glass.frag", LIGHTING, 0},
    [PROGRAM_GLAZE] = {"render/screen.vert", "render/glaze.frag",
                       SHAPING | FEATURE_LIQUID | FEATURE_MAPPED | FEATURE_PLAIN, 0},
    [PROGRAM_INSERT] = {"render/screen.vert", "render/insert.frag", LIGHTING | HOSTING, 0},
    [PROGRAM_SPRAY] = {"render/spray.vert", "render/spray.frag",
                       FEATURE_FLAT | FEATURE_DYED | HOSTING, 0},
    [PROGRAM_PRESENT] = {"render/screen.vert", "render/present.frag", FEATURE_SRGB_TARGET, 0},
};

/* In the order of their bits. */
static const char *const feature_names[] = {
    "FULL",        "FLAT",     "MAPPED", "SOLIDS", "LIQUID", "HOSTED",  "SRGB_SCENE",
    "SRGB_TARGET", "FROM_SUN", "BALLS",  "DYED",   "GLASS",  "PAINTED", "PLAIN"};

void canvas_create(Canvas *canvas, spume_gl *gl) {
    const GladGLContext *api = gl_api(gl);
    *canvas = (Canvas){.gl = gl, .api = api};
    api->GenBuffers(1, &canvas->frame_block);
    api->GenBuffers(1, &canvas->pass_block);
    api->GenVertexArrays(1, &canvas->empty_array);
}

static void release_target(Canvas *canvas, Framebuffer *target) {
    canvas->api->DeleteFramebuffers(1, &target->name);
    canvas->api->DeleteTextures(COUNT_OF(target->textures), target->textures);
    *target = (Framebuffer){0};
}

static void release_targets(Canvas *canvas) {
    for (int target = 0; target < TARGET_COUNT; target++)
        release_target(canvas, &canvas->targets[target]);
}

void canvas_destroy(Canvas *canvas) {
    const GladGLContext *api = canvas->api;
    release_targets(canvas);
    for (size_t v = 0; v < canvas->variant_count; v++)
        api->DeleteProgram(canvas->variants[v].name);
    api->DeleteBuffers(1, &canvas->frame_block);
    api->DeleteBuffers(1, &canvas->pass_block);
    api->DeleteVertexArrays(1, &canvas->empty_array);
    gl_timer_destroy(canvas->timer);
    free(canvas->variants);
}

/* New storage each time, so that the driver need not wait for draws that read the old. */
static void send_block(Canvas *canvas, GLuint binding, GLuint block, const void *data,
                       size_t size) {
    canvas->api->BindBufferBase(GL_UNIFORM_BUFFER, binding, block);
    canvas->api->BufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
}

/* The attributes of shaders/render/particle.glsl. */
static void attach_particles(Canvas *canvas, const spume_buffers *particles) {
    const GladGLContext *api = canvas->api;
    const struct {
        GLuint buffer;
        int components, stride;
    } attributes[] = {{particles->position, 3, 16}, {particles->velocity, 3, 16},
                      {particles->density, 1, 4},   {particles->pressure, 1, 4},
                      {particles->id, 1, 4},        {particles->dye, 1, 4}};
    const GLuint id_attribute = 4;
    api->GenVertexArrays(1, &canvas->particle_array);
    api->BindVertexArray(canvas->particle_array);
    for (GLuint a = 0; a < COUNT_OF(attributes) && attributes[a].buffer; a++) {
        if (a == id_attribute)
            api->VertexAttribIFormat(a, 1, GL_UNSIGNED_INT, 0);
        else
            api->VertexAttribFormat(a, attributes[a].components, GL_FLOAT, GL_FALSE, 0);
        api->BindVertexBuffer(a, attributes[a].buffer, 0, attributes[a].stride);
        api->VertexBindingDivisor(a, 1);
        api->EnableVertexAttribArray(a);
    }
}

void canvas_start(Canvas *canvas, const Frame *frame, const spume_buffers *particles,
                  unsigned features) {
    canvas->features = features;
    canvas->pass = (PassInputs){0};
    canvas->particle_count = particles->count;
    canvas->failure.status = SPUME_OK;
    send_block(canvas, FRAME_BINDING, canvas->frame_block, frame, sizeof *frame);
    if (particles->count > 0)
        attach_particles(canvas, particles);
}

spume_status canvas_finish(Canvas *canvas, spume_error *error) {
    const GladGLContext *api = canvas->api;
    api->UseProgram(0);
    api->BindFramebuffer(GL_FRAMEBUFFER, 0);
    api->DeleteVertexArrays(1, &canvas->particle_array);
    canvas->particle_array = 0;
    gl_timer_collect(canvas->timer);

    spume_status status = gl_check(canvas->gl, "drawing", error);
    if (canvas->failure.status != SPUME_OK && !gl_was_reset(canvas->gl))
        status = FAIL(error, canvas->failure.status, "%s", canvas->failure.message);
    if (status != SPUME_OK) /* any of them may be half made */
        release_targets(canvas);
    return status;
}

void canvas_begin_phase(Canvas *canvas, Phase phase) {
    canvas->calls[phase] += canvas->timer != NULL;
    gl_timer_begin(canvas->timer, &canvas->seconds[phase]);
}

void canvas_end_phase(Canvas *canvas) {
    gl_timer_end(canvas->timer);
}

static void make_texture(const GladGLContext *api, GLuint *texture, GLenum format, Size size,
                         GLint filter) {
    api->GenTextures(1, texture);
    api->BindTexture(GL_TEXTURE_2D, *texture);
    api->TexStorage2D(GL_TEXTURE_2D, 1, format, size.width, size.height);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static GLenum attachment_for(int slot, GLenum format) {
    if (slot != DEPTH_SLOT)
        return GL_COLOR_ATTACHMENT0 + slot;
    bool stencil = format == GL_DEPTH24_STENCIL8 || format == GL_DEPTH32F_STENCIL8;
    return stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
}

static void make_target(Canvas *canvas, Target which, Size size, Formats formats) {
    const GladGLContext *api = canvas->api;
    Framebuffer *target = &canvas->targets[which];
    *target = (Framebuffer){.size = size, .formats = formats};
    api->GenFramebuffers(1, &target->name);
    api->BindFramebuffer(GL_FRAMEBUFFER, target->name);
    api->ActiveTexture(GL_TEXTURE0 + UNIT_COUNT); /* one that no shader reads */
    GLenum attachments[SLOTS] = {GL_NONE};
    for (int slot = 0; slot < SLOTS; slot++) {
        if (!formats.of[slot])
            continue;
        bool shadow = which == TARGET_SUN_SOLIDS;
        make_texture(api, &target->textures[slot], formats.of[slot], size,
                     slot != DEPTH_SLOT || shadow ? GL_LINEAR : GL_NEAREST);
        if (shadow)
            api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        attachments[slot] = attachment_for(slot, formats.of[slot]);
        api->FramebufferTexture(GL_FRAMEBUFFER, attachments[slot], target->textures[slot], 0);
    }
    api->DrawBuffers(DEPTH_SLOT, attachments);
    api->ReadBuffer(attachments[0]);
    if (canvas->failure.status == SPUME_OK &&
        api->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        error_set(&canvas->failure, SPUME_ERROR_LIMIT, "%s has no room to draw %d x %d pixels",
                  gl_info(canvas->gl)->renderer, size.width, size.height);
}

static void direct(Canvas *canvas, GLuint framebuffer, int x, int y, Size size) {
    PassInputs *pass = &canvas->pass;
    pass->target_origin[0] = (float)x;
    pass->target_origin[1] = (float)y;
    pass->target_size[0] = (float)size.width;
    pass->target_size[1] = (float)size.height;
    canvas->api->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    canvas->api->ViewportIndexedf(0, (float)x, (float)y, (float)size.width, (float)size.height);
    canvas->api->Disable(GL_DEPTH_TEST);
    canvas->api->DepthMask(GL_TRUE);
    canvas_blend(canvas, BLEND_NONE);
}

void canvas_target_as(Canvas *canvas, Target which, Size size, Formats formats) {
    Framebuffer *target = &canvas->targets[which];
    if (target->size.width != size.width || target->size.height != size.height ||
        memcmp(&target->formats, &formats, sizeof formats) != 0) {
        release_target(canvas, target);
        make_target(canvas, which, size, formats);
    }
    direct(canvas, target->name, 0, 0, size);
}

void canvas_target(Canvas *canvas, Target target, Size size) {
    canvas_target_as(canvas, target, size, targets[target].formats);
}

void canvas_target_host(Canvas *canvas, const HostTarget *host) {
    direct(canvas, host->framebuffer, host->x, host->y, (Size){host->width, host->height});
    /* Only the first of its colour buffers is drawn to. */
    for (GLuint buffer = 1; buffer < DRAW_BUFFERS; buffer++)
        canvas->api->ColorMaski(buffer, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
}

void canvas_clear(Canvas *canvas, Target target) {
    const GLfloat zeros[4] = {0};
    const GLfloat farthest = 1;
    const GLenum *formats = canvas->targets[target].formats.of;
    for (int slot = 0; slot < DEPTH_SLOT; slot++)
        if (formats[slot])
            canvas->api->ClearBufferfv(GL_COLOR, slot, zeros);
    if (formats[DEPTH_SLOT])
        canvas->api->ClearBufferfv(GL_DEPTH, 0, &farthest);
}

void canvas_blend(Canvas *canvas, Blend blend) {
    const GladGLContext *api = canvas->api;
    for (GLuint slot = 0; slot < DEPTH_SLOT; slot++) {
        (blend == BLEND_NONE ? api->Disablei : api->Enablei)(GL_BLEND, slot);
        if (blend == BLEND_ADD)
            api->BlendFunci(slot, GL_ONE, GL_ONE);
        if (blend == BLEND_OVER)
            api->BlendFuncSeparatei(slot, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                                    GL_ONE_MINUS_SRC_ALPHA);
    }
}

void canvas_test_depth(Canvas *canvas, GLenum test, bool write) {
    canvas->api->Enable(GL_DEPTH_TEST);
    canvas->api->DepthFunc(test);
    canvas->api->DepthMask(write);
}

static void bind_texture(Canvas *canvas, Unit unit, GLuint texture) {
    canvas->api->ActiveTexture(GL_TEXTURE0 + unit);
    canvas->api->BindTexture(GL_TEXTURE_2D, texture);
}

void canvas_expose(Canvas *canvas, Target target) {
    for (int slot = 0; slot < SLOTS; slot++)
        if (targets[target].units[slot] != UNIT_SOURCE)
            bind_texture(canvas, targets[target].units[slot],
                         canvas->targets[target].textures[slot]);
}

void canvas_source(Canvas *canvas, Target target) {
    for (int slot = 0; slot < DEPTH_SLOT; slot++)
        bind_texture(canvas, UNIT_SOURCE + slot, canvas->targets[target].textures[slot]);
}

void canvas_fill(Canvas *canvas, Target target, Size size, const uint8_t *pixels) {
    canvas_target(canvas, target, size);
    bind_texture(canvas, UNIT_COUNT, canvas->targets[target].textures[0]);
    if (canvas->failure.status == SPUME_OK)
        canvas->api->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA,
                                   GL_UNSIGNED_BYTE, pixels);
}

static spume_status compile(Canvas *canvas, Variant *variant, spume_error *error) {
    Text prelude = {0};
#define DEFINE_UNIT(name) text_append(&prelude, "#define " #name "_UNIT %d\n", UNIT_##name);
    UNITS(DEFINE_UNIT)
    text_append(&prelude, "#define MAX_SPECKS %d\n", MAX_SPECKS);
    for (size_t bit = 0; bit < COUNT_OF(feature_names); bit++)
        text_append(&prelude, "const bool %s = %s;\n", feature_names[bit],
                    variant->features >> bit & 1 ? "true" : "false");
    spume_status status = prelude.failed
                              ? OUT_OF_MEMORY(error)
                              : program_graphics(canvas->gl, programs[variant->program].vertex,
                                                 programs[variant->program].fragment, prelude.data,
                                                 &variant->name, error);
    text_free(&prelude);
    return status;
}

static spume_status find_variant(Canvas *canvas, Variant *wanted, spume_error *error) {
    for (size_t v = 0; v < canvas->variant_count; v++) {
        const Variant *known = &canvas->variants[v];
        if (known->program == wanted->program && known->features == wanted->features) {
            *wanted = *known;
            return SPUME_OK;
        }
    }
    Variant *grown = realloc(canvas->variants, (canvas->variant_count + 1) * sizeof *grown);
    if (!grown)
        return OUT_OF_MEMORY(error);
    canvas->variants = grown;
    TRY(compile(canvas, wanted, error));
    grown[canvas->variant_count++] = *wanted;
    return SPUME_OK;
}

bool canvas_use(Canvas *canvas, Program program) {
    unsigned features = (canvas->features & programs[program].varies) | programs[program].always;
    Variant variant = {.program = program, .features = features};
    if (canvas->failure.status != SPUME_OK ||
        find_variant(canvas, &variant, &canvas->failure) != SPUME_OK)
        return false;
    canvas->api->UseProgram(variant.name);
    send_block(canvas, PASS_BINDING, canvas->pass_block, &canvas->pass, sizeof canvas->pass);
    return true;
}

void canvas_draw_screen(Canvas *canvas, Program program) {
    if (!canvas_use(canvas, program))
        return;
    canvas->api->BindVertexArray(canvas->empty_array);
    canvas->api->DrawArrays(GL_TRIANGLES, 0, 3);
}

void canvas_draw_particles(Canvas *canvas, Program program, int quads) {
    if (canvas->particle_count == 0 || !canvas_use(canvas, program))
        return;
    canvas->api->BindVertexArray(canvas->particle_array);
    canvas->api->DrawArraysInstanced(quads == 1 ? GL_TRIANGLE_STRIP : GL_TRIANGLES, 0,
                                     quads == 1 ? 4 : 6 * quads, (GLsizei)canvas->particle_count);
}
