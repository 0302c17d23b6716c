#include "render/picture.h"

#include "base/sized.h"
#include "render/surface.h"

enum { SHADOW_SIDE = 2048, SPECK_BUDGET = 1000000 };

/* A rotated grid, in pixels. The liquid's surface is found once, and shaded at each of these. */
static const float sample_offsets[][2] = {
    {-0.125f, -0.375f}, {0.375f, -0.125f}, {0.125f, 0.375f}, {-0.375f, 0.125f}};

static bool has(const Picture *picture, Feature feature) {
    return picture->canvas->features & feature;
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
    if (scene->solid_count > 0 && !(features & FEATURE_HOSTED))
        features |= FEATURE_SOLIDS;
    if (view->style == SPUME_STYLE_WATER)
        features |= FEATURE_LIQUID;
    canvas_start(picture->canvas, picture->frame, &picture->subject->particles, features);
}

static void draw_shadows(const Picture *picture) {
    Canvas *canvas = picture->canvas;
    if (!has(picture, FEATURE_FULL) || has(picture, FEATURE_FLAT))
        return;
    canvas_begin_phase(canvas, PHASE_SHADOWS);
    surface_draw_from_sun(canvas, picture->frame);
    if (has(picture, FEATURE_SOLIDS)) {
        canvas_target(canvas, TARGET_SUN_SOLIDS, (Size){SHADOW_SIDE, SHADOW_SIDE});
        canvas_clear(canvas, TARGET_SUN_SOLIDS);
        solids_draw(picture->solids, canvas, picture->subject, PROGRAM_SUN_SOLID);
        canvas_expose(canvas, TARGET_SUN_SOLIDS);
    }
    canvas_end_phase(canvas);
}

static void draw_scene(const Picture *picture, Size size) {
    Canvas *canvas = picture->canvas;
    canvas_begin_phase(canvas, PHASE_SCENE);
    canvas_target(canvas, TARGET_SCENE, size);
    canvas_clear(canvas, TARGET_SCENE);
    canvas_draw_screen(canvas, PROGRAM_ROOM);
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

/* Adds one of `samples` to TARGET_PICTURE. The first marks the wet pixels in its depth buffer. */
static void compose(const Picture *picture, Size size, int sample, int samples) {
    Canvas *canvas = picture->canvas;
    bool wet = has(picture, FEATURE_LIQUID);
    canvas_begin_phase(canvas, PHASE_SHADE);
    canvas_target(canvas, TARGET_PICTURE, size);
    if (sample == 0)
        canvas_clear(canvas, TARGET_PICTURE);
    if (sample == 0 && wet) {
        canvas_test_depth(canvas, GL_ALWAYS, true);
        canvas_draw_screen(canvas, PROGRAM_MASK);
    }
    canvas->pass.amount = 1.0f / (float)samples;
    canvas_blend(canvas, sample == 0 ? BLEND_NONE : BLEND_ADD);
    canvas_test_depth(canvas, GL_LESS, false);
    canvas_draw_screen(canvas, PROGRAM_COMPOSE_DRY);
    if (wet) {
        canvas_test_depth(canvas, GL_GEQUAL, false);
        canvas_draw_screen(canvas, PROGRAM_COMPOSE_WET);
    }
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
        has(picture, FEATURE_MAPPED))
        return;
    double specks = fmin(ceil(SPECK_BUDGET / fmax((double)canvas->particle_count, 1)), MAX_SPECKS);
    canvas_begin_phase(canvas, PHASE_SPRAY);
    canvas->pass.amount = (float)specks;
    canvas_blend(canvas, BLEND_OVER);
    canvas_draw_particles(canvas, PROGRAM_SPRAY, (int)specks);
    canvas_end_phase(canvas);
}

/* Into TARGET_PICTURE, as linear light. */
static void draw_everything(const Picture *picture) {
    Canvas *canvas = picture->canvas;
    Size size = {picture->view->width, picture->view->height};
    start(picture, 0);
    draw_shadows(picture);
    if (has(picture, FEATURE_LIQUID))
        surface_draw(canvas, picture->frame, size);

    int samples = has(picture, FEATURE_FULL) ? COUNT_OF(sample_offsets) : 1;
    for (int sample = 0; sample < samples; sample++) {
        if (samples > 1)
            memcpy(canvas->pass.jitter, sample_offsets[sample], sizeof canvas->pass.jitter);
        draw_scene(picture, size);
        if (!has(picture, FEATURE_LIQUID))
            draw_balls(canvas);
        compose(picture, size, sample, samples);
    }
    memset(canvas->pass.jitter, 0, sizeof canvas->pass.jitter);
    canvas_target(canvas, TARGET_PICTURE, size);
    draw_spray(picture);
}

static void present(Canvas *canvas, unsigned features, bool top_first) {
    canvas_begin_phase(canvas, PHASE_PRESENT);
    canvas->features = features;
    canvas->pass.stride[0] = 1;
    canvas->pass.stride[1] = top_first ? -1 : 1;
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
        surface_draw(canvas, picture->frame, (Size){host->target.width, host->target.height});
        canvas_target_host(canvas, &host->target);
        insert(canvas);
        canvas_target_host(canvas, &host->target);
        draw_spray(picture);
    } else {
        canvas_target_host(canvas, &host->target);
        draw_balls(canvas);
    }
    return canvas_finish(canvas, error);
}
