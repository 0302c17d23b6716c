#include "render/picture.h"

#include "base/sized.h"
#include "render/legend.h"
#include "render/surface.h"

#include <stdlib.h>

enum { SHADOW_SIDE = 2048, GLASS_SHADOW_SIDE = 1024, SPECK_BUDGET = 1000000 };

/* A rotated grid, in pixels. The liquid's surface is found once, and shaded at each of these. */
static const float sample_offsets[][2] = {
    {-0.125f, -0.375f}, {0.375f, -0.125f}, {0.125f, 0.375f}, {-0.375f, 0.125f}};

static bool has(const Picture *picture, unsigned any) {
    return picture->canvas->features & any;
}

/* With no liquid to show the pressure through it, glass is painted as any other solid is. In 2D
 * paint is a band inside the outline, which beside painted liquid would move that outline. */
static unsigned solid_features(const Scene *scene, const spume_view *view) {
    bool is_hidden = view->style == SPUME_STYLE_NONE;
    bool paints = view->color == SPUME_COLOR_PRESSURE && (is_hidden || scene->dimensions == 3);
    bool has_glass = solids_have(scene, true), paints_glass = has_glass && paints && is_hidden;
    unsigned features = has_glass && !paints_glass ? FEATURE_GLASS : 0;
    if (solids_have(scene, false) || paints_glass)
        features |= FEATURE_SOLIDS | (paints ? FEATURE_PAINTED : 0);
    return features;
}

static void start(const Picture *picture, unsigned features) {
    const spume_view *view = picture->view;
    const Scene *scene = picture->subject->stage.scene;
    if (view->quality == SPUME_QUALITY_FULL)
        features |= FEATURE_FULL;
    if (scene->dimensions == 2)
        features |= FEATURE_FLAT;
    if (view->color != SPUME_COLOR_NONE)
        features |= FEATURE_MAPPED;
    else if (picture->subject->particles.dye)
        features |= FEATURE_DYED;
    if (!(features & FEATURE_HOSTED))
        features |= solid_features(scene, view) |
                    (view->background != SPUME_BACKGROUND_STAGE ? FEATURE_PLAIN : 0);
    if (view->style == SPUME_STYLE_PARTICLES)
        features |= FEATURE_BALLS;
    if (view->style == SPUME_STYLE_WATER)
        features |= FEATURE_LIQUID;
    canvas_start(picture->canvas, picture->frame, &picture->subject->particles, features);
}

static void add_glass(const Picture *picture, Program program, Target target, Size size) {
    Canvas *canvas = picture->canvas;
    canvas_target(canvas, target, size);
    canvas_clear(canvas, target);
    canvas_blend(canvas, BLEND_ADD);
    solids_draw_glass(picture->solids, canvas, picture->subject, program);
}

static void draw_shadows(const Picture *picture) {
    Canvas *canvas = picture->canvas;
    if (!has(picture, FEATURE_FULL) || has(picture, FEATURE_FLAT))
        return;
    canvas_begin_phase(canvas, PHASE_SHADOWS);
    if (has(picture, FEATURE_LIQUID | FEATURE_BALLS))
        surface_draw_from_sun(canvas, picture->frame);
    if (has(picture, FEATURE_SOLIDS)) {
        canvas_target(canvas, TARGET_SUN_SOLIDS, (Size){SHADOW_SIDE, SHADOW_SIDE});
        canvas_clear(canvas, TARGET_SUN_SOLIDS);
        solids_draw(picture->solids, canvas, picture->subject, PROGRAM_SUN_SOLID);
        canvas_expose(canvas, TARGET_SUN_SOLIDS);
    }
    if (has(picture, FEATURE_GLASS)) {
        add_glass(picture, PROGRAM_SUN_GLASS, TARGET_SUN_GLASS,
                  (Size){GLASS_SHADOW_SIDE, GLASS_SHADOW_SIDE});
        surface_blur(canvas, TARGET_SUN_GLASS, TARGET_SUN_GLASS_SPARE, 1.4);
        canvas_expose(canvas, TARGET_SUN_GLASS);
    }
    canvas_end_phase(canvas);
}

static void draw_surface(const Picture *picture, Size size) {
    Canvas *canvas = picture->canvas;
    surface_draw_fronts(canvas, picture->frame, size);
    if (has(picture, FEATURE_GLASS) && !has(picture, FEATURE_FLAT)) {
        canvas_begin_phase(canvas, PHASE_GLASS);
        canvas_target(canvas, TARGET_WALLS, canvas->targets[TARGET_FRONTS].size);
        canvas_clear(canvas, TARGET_WALLS);
        canvas_source(canvas, TARGET_FRONTS);
        canvas_test_depth(canvas, GL_LESS, true);
        solids_draw_glass(picture->solids, canvas, picture->subject, PROGRAM_WALL);
        canvas_expose(canvas, TARGET_WALLS);
        canvas_end_phase(canvas);
    }
    surface_draw(canvas, picture->frame, size);
}

/* The pressure on the faces that the camera sees, into TARGET_PAINT. */
static void draw_paint(const Picture *picture, Size full) {
    Canvas *canvas = picture->canvas;
    Size size = surface_size(canvas, picture->frame, full);
    canvas_begin_phase(canvas, PHASE_PAINT);
    canvas_target(canvas, TARGET_FACES, size);
    canvas_clear(canvas, TARGET_FACES);
    solids_draw(picture->solids, canvas, picture->subject, PROGRAM_FACE);

    Bounds bounds = solids_bounds(picture->subject);
    store_vec(canvas->pass.solid_to_tank.offset, bounds_middle(bounds));
    store_vec(canvas->pass.solid_half, vec_scale(bounds_size(bounds), 0.5));
    canvas_target(canvas, TARGET_PAINT, size);
    canvas_clear(canvas, TARGET_PAINT);
    canvas_source(canvas, TARGET_FACES);
    canvas_blend(canvas, BLEND_ADD);
    canvas_draw_particles(canvas, PROGRAM_PAINT, 1);
    canvas_end_phase(canvas);
}

static void draw_scene(const Picture *picture, Size size) {
    Canvas *canvas = picture->canvas;
    canvas_begin_phase(canvas, PHASE_SCENE);
    canvas_target(canvas, TARGET_SCENE, size);
    canvas_clear(canvas, TARGET_SCENE);
    canvas_draw_screen(canvas, PROGRAM_ROOM);
    canvas_source(canvas, TARGET_PAINT);
    solids_draw(picture->solids, canvas, picture->subject, PROGRAM_SOLID);
    canvas_expose(canvas, TARGET_SCENE);
    canvas_end_phase(canvas);
}

static void draw_balls(Canvas *canvas) {
    canvas_begin_phase(canvas, PHASE_PARTICLES);
    canvas_test_depth(canvas, GL_LESS, true);
    canvas_draw_particles(canvas, PROGRAM_BALL, 1);
    canvas_end_phase(canvas);
}

/* Adds one of `samples` to TARGET_PICTURE, or leaves it for glaze(). The first marks the wet pixels
 * in its depth buffer. */
static void compose(const Picture *picture, Size size, int sample, int samples) {
    Canvas *canvas = picture->canvas;
    bool wet = has(picture, FEATURE_LIQUID);
    canvas_begin_phase(canvas, PHASE_SHADE);
    Target target = has(picture, FEATURE_GLASS) ? TARGET_BEHIND_GLASS : TARGET_PICTURE;
    canvas_target(canvas, target, size);
    if (sample == 0)
        canvas_clear(canvas, target);
    if (sample == 0 && wet) {
        canvas_test_depth(canvas, GL_ALWAYS, true);
        canvas_draw_screen(canvas, PROGRAM_MASK);
    }
    canvas->pass.amount = 1.0f / (float)samples;
    canvas_blend(canvas, sample == 0 || target != TARGET_PICTURE ? BLEND_NONE : BLEND_ADD);
    canvas_test_depth(canvas, GL_LESS, false);
    canvas_draw_screen(canvas, PROGRAM_COMPOSE_DRY);
    if (wet) {
        canvas_test_depth(canvas, GL_GEQUAL, false);
        canvas_draw_screen(canvas, PROGRAM_COMPOSE_WET);
    }
    canvas_end_phase(canvas);
}

static void glaze(const Picture *picture, Size size, int sample, int samples) {
    Canvas *canvas = picture->canvas;
    canvas_begin_phase(canvas, PHASE_GLASS);
    add_glass(picture, PROGRAM_GLASS, TARGET_GLASS, size);
    canvas_target(canvas, TARGET_PICTURE, size);
    canvas_source(canvas, TARGET_GLASS);
    canvas_expose(canvas, TARGET_BEHIND_GLASS);
    canvas->pass.amount = 1.0f / (float)samples;
    canvas_blend(canvas, sample == 0 ? BLEND_NONE : BLEND_ADD);
    canvas_draw_screen(canvas, PROGRAM_GLAZE);
    canvas_end_phase(canvas);
}

static void insert(Canvas *canvas) {
    canvas_begin_phase(canvas, PHASE_SHADE);
    canvas_test_depth(canvas, GL_LESS, true);
    canvas_blend(canvas, BLEND_OVER);
    canvas_draw_screen(canvas, PROGRAM_INSERT);
    canvas_end_phase(canvas);
}

static void draw_spray(const Picture *picture) {
    Canvas *canvas = picture->canvas;
    if (!has(picture, FEATURE_FULL) || !has(picture, FEATURE_LIQUID) ||
        has(picture, FEATURE_MAPPED) || picture->frame->foam_amount == 0)
        return;
    double specks = fmin(ceil(SPECK_BUDGET / fmax((double)canvas->particle_count, 1)), MAX_SPECKS);
    canvas_begin_phase(canvas, PHASE_SPRAY);
    canvas->pass.amount = (float)specks;
    canvas_blend(canvas, BLEND_OVER);
    canvas_draw_particles(canvas, PROGRAM_SPRAY, (int)specks);
    canvas_end_phase(canvas);
}

/* Into TARGET_LEGEND, with its place in the pass's inputs. */
static void draw_legend(const Picture *picture) {
    Canvas *canvas = picture->canvas;
    const spume_view *view = picture->view;
    Legend legend;
    if (!view->legend || canvas->failure.status != SPUME_OK ||
        legend_draw(&picture->subject->stage, view, &legend, &canvas->failure) != SPUME_OK)
        return;
    canvas_fill(canvas, TARGET_LEGEND, (Size){legend.width, legend.height}, legend.pixels);
    canvas_expose(canvas, TARGET_LEGEND);
    free(legend.pixels);
    const int region[4] = {legend.left, legend.top, legend.width, legend.height};
    for (int i = 0; i < 4; i++)
        canvas->pass.region[i] = (float)region[i] / (float)(i % 2 ? view->height : view->width);
}

/* Into TARGET_PICTURE, as linear light. */
static void draw_everything(const Picture *picture) {
    Canvas *canvas = picture->canvas;
    Size size = {picture->view->width, picture->view->height};
    start(picture, 0);
    draw_shadows(picture);
    if (has(picture, FEATURE_LIQUID))
        draw_surface(picture, size);
    if (has(picture, FEATURE_PAINTED))
        draw_paint(picture, size);

    int samples = has(picture, FEATURE_FULL) ? COUNT_OF(sample_offsets) : 1;
    for (int sample = 0; sample < samples; sample++) {
        if (samples > 1)
            memcpy(canvas->pass.jitter, sample_offsets[sample], sizeof canvas->pass.jitter);
        draw_scene(picture, size);
        if (has(picture, FEATURE_BALLS))
            draw_balls(canvas);
        compose(picture, size, sample, samples);
        if (has(picture, FEATURE_GLASS))
            glaze(picture, size, sample, samples);
    }
    memset(canvas->pass.jitter, 0, sizeof canvas->pass.jitter);
    canvas_target(canvas, TARGET_PICTURE, size);
    draw_spray(picture);
    draw_legend(picture);
}

/* An image has its top row first, and colours that are not multiplied by alpha. */
static void present(Canvas *canvas, unsigned features, bool as_image) {
    canvas_begin_phase(canvas, PHASE_PRESENT);
    canvas->features = features;
    canvas->pass.stride[0] = 1;
    canvas->pass.stride[1] = as_image ? -1 : 1;
    canvas->pass.amount = as_image;
    canvas_source(canvas, TARGET_PICTURE);
    canvas_draw_screen(canvas, PROGRAM_PRESENT);
    canvas_end_phase(canvas);
}

spume_status picture_to_host(const Picture *picture, const HostScene *host, spume_error *error) {
    draw_everything(picture);
    canvas_target_host(picture->canvas, &host->target);
    present(picture->canvas, host->features, false);
    return canvas_finish(picture->canvas, error);
}

spume_status picture_to_pixels(const Picture *picture, uint8_t *pixels, spume_error *error) {
    Canvas *canvas = picture->canvas;
    Size size = {picture->view->width, picture->view->height};
    draw_everything(picture);
    canvas_target(canvas, TARGET_IMAGE, size);
    present(canvas, FEATURE_SRGB_TARGET, true);
    if (canvas->failure.status == SPUME_OK)
        canvas->api->ReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return canvas_finish(canvas, error);
}

spume_status picture_into_scene(const Picture *picture, const HostScene *host, spume_error *error) {
    Canvas *canvas = picture->canvas;
    start(picture, FEATURE_HOSTED | host->features);
    if (has(picture, FEATURE_LIQUID)) {
        host_scene_copy(host, canvas);
        draw_surface(picture, (Size){host->target.width, host->target.height});
        canvas_target_host(canvas, &host->target);
        insert(canvas);
        canvas_target_host(canvas, &host->target);
        draw_spray(picture);
    } else if (has(picture, FEATURE_BALLS)) {
        canvas_target_host(canvas, &host->target);
        draw_balls(canvas);
    }
    return canvas_finish(canvas, error);
}
