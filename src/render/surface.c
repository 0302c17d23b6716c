#include "render/surface.h"

/* The liquid has no detail finer than a particle, so its pictures need only this many texels to a
 * spacing, however large the final one is. That bounds the cost of every filter, and makes
 * pictures of all sizes agree. */
#define FULL_TEXELS 5.0
#define BASIC_TEXELS 3.0
#define VOLUME_TEXELS 1.5
#define DYE_TEXELS 3.0
#define SUN_TEXELS 2.0

/* Standard deviations, in spacings. */
#define SMOOTHING 1.0
#define VOLUME_BLUR 1.0
#define SUN_BLUR 1.3

#define DEEPENING 0.25 /* as in shaders/render/sheet.glsl */

enum { MAX_SUN_SIDE = 768 };

static const float upwards[2] = {0, 1};
static const float diagonally[2] = {1, 1};

/* At least `rows` high, but no larger than `full`. Sizes come in steps, so that a moving camera
 * seldom changes them. */
static Size reduce(Size full, double rows) {
    double stepped = exp2(ceil(8 * log2(fmax(rows, 64))) / 8);
    if (!(stepped < full.height))
        return full;
    return (Size){(int)fmax(round(stepped * full.width / full.height), 1), (int)stepped};
}

static void filter(Canvas *canvas, Program program, Target from, Target to) {
    canvas_target(canvas, to, canvas->targets[from].size);
    canvas_source(canvas, from);
    canvas_draw_screen(canvas, program);
}

/* Along `stride` into `spare`, and at right angles to it back again. */
static void filter_both_ways(Canvas *canvas, Program program, Target target, Target spare,
                             const float stride[2], double amount) {
    PassInputs *pass = &canvas->pass;
    pass->amount = (float)amount;
    pass->stride[0] = stride[0];
    pass->stride[1] = stride[1];
    filter(canvas, program, target, spare);
    pass->stride[0] = stride[1];
    pass->stride[1] = -stride[0];
    filter(canvas, program, spare, target);
}

void surface_blur(Canvas *canvas, Target target, Target spare, double deviation) {
    filter_both_ways(canvas, PROGRAM_BLUR, target, spare, upwards, deviation);
}

Size surface_size(const Canvas *canvas, const Frame *frame, Size size) {
    double texels = canvas->features & FEATURE_FULL ? FULL_TEXELS : BASIC_TEXELS;
    return reduce(size, texels * frame_spacings_high(frame));
}

void surface_draw_fronts(Canvas *canvas, const Frame *frame, Size size) {
    canvas_begin_phase(canvas, PHASE_DEPTH);
    canvas_target(canvas, TARGET_FRONTS, surface_size(canvas, frame, size));
    canvas_clear(canvas, TARGET_FRONTS);
    canvas_test_depth(canvas, GL_LESS, true);
    canvas_draw_particles(canvas, PROGRAM_DEPTH, 1);
    canvas_end_phase(canvas);
}

static void smooth(Canvas *canvas) {
    bool thorough = (canvas->features & (FEATURE_FULL | FEATURE_FLAT)) == FEATURE_FULL;
    canvas_begin_phase(canvas, PHASE_SMOOTH);
    filter(canvas, PROGRAM_CLASSIFY, TARGET_FRONTS, TARGET_SMOOTH);
    filter_both_ways(canvas, PROGRAM_SMOOTH, TARGET_SMOOTH, TARGET_SMOOTH_SPARE, upwards,
                     SMOOTHING);
    if (thorough) /* across the streaks that the first round leaves */
        filter_both_ways(canvas, PROGRAM_SMOOTH, TARGET_SMOOTH, TARGET_SMOOTH_SPARE, diagonally,
                         SMOOTHING);
    canvas_end_phase(canvas);
}

static void outline(Canvas *canvas) {
    canvas_begin_phase(canvas, PHASE_OUTLINE);
    filter(canvas, PROGRAM_SLOPE, TARGET_SMOOTH, TARGET_SLOPES);
    filter(canvas, PROGRAM_OUTLINE, TARGET_SLOPES, TARGET_SURFACE);
    canvas_expose(canvas, TARGET_SURFACE);
    canvas_end_phase(canvas);
}

static void add_volumes(Canvas *canvas, Program program, Target target, Size size) {
    canvas_target(canvas, target, size);
    canvas_clear(canvas, target);
    canvas_blend(canvas, BLEND_ADD);
    canvas_draw_particles(canvas, program, 1);
}

/* The dyes, or a mapped quantity on the walls. */
static void draw_colors(Canvas *canvas, Size size) {
    if (canvas->features & FEATURE_DYED)
        add_volumes(canvas, PROGRAM_DYE, TARGET_DYE, size);
    else if ((canvas->features & (FEATURE_MAPPED | FEATURE_FLAT)) == FEATURE_MAPPED)
        add_volumes(canvas, PROGRAM_PAINT_WALLS, TARGET_DYE, size);
    canvas_expose(canvas, TARGET_DYE);
}

static void draw_thickness(Canvas *canvas, const Frame *frame, Size full) {
    double spacings = frame_spacings_high(frame);
    double blur = canvas->features & FEATURE_FLAT ? DEEPENING * frame->tint_length : VOLUME_BLUR;
    Size size = reduce(full, spacings * fmin(VOLUME_TEXELS, 6 / blur));
    canvas_begin_phase(canvas, PHASE_THICKNESS);
    add_volumes(canvas, PROGRAM_VOLUME, TARGET_THICKNESS, size);
    surface_blur(canvas, TARGET_THICKNESS, TARGET_THICKNESS_SPARE,
                 fmin(fmax(blur * size.height / spacings, 0.5), size.height));
    canvas_expose(canvas, TARGET_THICKNESS);
    draw_colors(canvas, reduce(full, DYE_TEXELS * spacings));
    canvas_end_phase(canvas);
}

void surface_draw(Canvas *canvas, const Frame *frame, Size size) {
    smooth(canvas);
    outline(canvas);
    draw_thickness(canvas, frame, size);
}

void surface_draw_from_sun(Canvas *canvas, const Frame *frame) {
    double spacings = 2 / frame->sun.projection[1][1];
    Size size = reduce((Size){MAX_SUN_SIDE, MAX_SUN_SIDE}, SUN_TEXELS * spacings);
    double blur = SUN_BLUR * fmax(size.height / spacings, SUN_TEXELS);
    if (canvas->features & FEATURE_DYED) {
        add_volumes(canvas, PROGRAM_SUN_DYE, TARGET_SUN_DYE, size);
        surface_blur(canvas, TARGET_SUN_DYE, TARGET_SUN_SPARE, blur);
        canvas_expose(canvas, TARGET_SUN_DYE);
    }
    add_volumes(canvas, PROGRAM_SUN_VOLUME, TARGET_SUN_SPARE, size);
    surface_blur(canvas, TARGET_SUN_SPARE, TARGET_SUN_LIQUID, blur);
    filter(canvas, PROGRAM_CAUSTICS, TARGET_SUN_SPARE, TARGET_SUN_LIQUID);
    canvas_expose(canvas, TARGET_SUN_LIQUID);
}
