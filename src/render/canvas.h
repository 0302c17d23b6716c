/* The renderer's GL objects, and the few operations that its passes are made of. All of these stand
 * between gl_enter() and gl_leave(). */
#ifndef SPUME_RENDER_CANVAS_H
#define SPUME_RENDER_CANVAS_H

#include "gl/timer.h"
#include "render/frame.h"

/* Each is a framebuffer with its textures; canvas.c has their formats. */
typedef enum Target {
    TARGET_FRONTS,
    TARGET_WALLS,
    TARGET_SMOOTH,
    TARGET_SMOOTH_SPARE,
    TARGET_SLOPES,
    TARGET_SURFACE,
    TARGET_THICKNESS,
    TARGET_THICKNESS_SPARE,
    TARGET_DYE,
    TARGET_SUN_LIQUID,
    TARGET_SUN_DYE,
    TARGET_SUN_SPARE,
    TARGET_SUN_SOLIDS,
    TARGET_SUN_GLASS,
    TARGET_SUN_GLASS_SPARE,
    TARGET_FACES,
    TARGET_PAINT,
    TARGET_SCENE,
    TARGET_BEHIND_GLASS,
    TARGET_GLASS,
    TARGET_PICTURE,
    TARGET_LEGEND,
    TARGET_IMAGE,
    TARGET_COUNT
} Target;

typedef enum Program {
    PROGRAM_DEPTH,
    PROGRAM_WALL,
    PROGRAM_CLASSIFY,
    PROGRAM_SMOOTH,
    PROGRAM_SLOPE,
    PROGRAM_OUTLINE,
    PROGRAM_VOLUME,
    PROGRAM_SUN_VOLUME,
    PROGRAM_DYE,
    PROGRAM_SUN_DYE,
    PROGRAM_BLUR,
    PROGRAM_CAUSTICS,
    PROGRAM_SUN_SOLID,
    PROGRAM_SUN_GLASS,
    PROGRAM_FACE,
    PROGRAM_PAINT,
    PROGRAM_PAINT_WALLS,
    PROGRAM_ROOM,
    PROGRAM_SOLID,
    PROGRAM_BALL,
    PROGRAM_MASK,
    PROGRAM_COMPOSE_DRY,
    PROGRAM_COMPOSE_WET,
    PROGRAM_GLASS,
    PROGRAM_GLAZE,
    PROGRAM_INSERT,
    PROGRAM_SPRAY,
    PROGRAM_PRESENT,
    PROGRAM_COUNT
} Program;

/* Each is a constant bool in the shaders, named without the prefix. */
typedef enum Feature {
    FEATURE_FULL = 1 << 0,        /* the quality */
    FEATURE_FLAT = 1 << 1,        /* 2D */
    FEATURE_MAPPED = 1 << 2,      /* coloured by a quantity */
    FEATURE_SOLIDS = 1 << 3,      /* opaque solids are drawn */
    FEATURE_LIQUID = 1 << 4,      /* there is a liquid surface */
    FEATURE_HOSTED = 1 << 5,      /* the scene is a host's picture */
    FEATURE_SRGB_SCENE = 1 << 6,  /* which reads as sRGB */
    FEATURE_SRGB_TARGET = 1 << 7, /* light is to be written as sRGB */
    FEATURE_FROM_SUN = 1 << 8,
    FEATURE_BALLS = 1 << 9,    /* the particles style */
    FEATURE_DYED = 1 << 10,    /* particles have colours of their own */
    FEATURE_GLASS = 1 << 11,   /* solids that can be seen through are drawn */
    FEATURE_PAINTED = 1 << 12, /* opaque solids show the pressure on them */
    FEATURE_PLAIN = 1 << 13,   /* a backdrop takes the place of the floor and the sky */
} Feature;

/* What is timed. */
typedef enum Phase {
    PHASE_SHADOWS,
    PHASE_DEPTH,
    PHASE_SMOOTH,
    PHASE_OUTLINE,
    PHASE_THICKNESS,
    PHASE_PAINT,
    PHASE_SCENE,
    PHASE_PARTICLES,
    PHASE_SHADE,
    PHASE_GLASS,
    PHASE_SPRAY,
    PHASE_PRESENT,
    PHASE_COUNT
} Phase;

typedef enum Blend { BLEND_NONE, BLEND_ADD, BLEND_OVER } Blend;

enum { MAX_SPECKS = 24 }; /* of spray, to a particle */

typedef struct Size {
    int width, height;
} Size;

enum { DEPTH_SLOT = 3, SLOTS };

/* Three colour textures and a depth texture; 0 for none. */
typedef struct Formats {
    GLenum of[SLOTS];
} Formats;

typedef struct Framebuffer {
    GLuint name, textures[SLOTS];
    Size size;
    Formats formats;
} Framebuffer;

typedef struct Variant {
    Program program;
    unsigned features;
    GLuint name;
} Variant;

typedef struct Canvas {
    spume_gl *gl;
    const GladGLContext *api;
    Framebuffer targets[TARGET_COUNT];
    Variant *variants; /* compiled when first used */
    size_t variant_count;
    GLuint frame_block, pass_block, particle_array, empty_array;

    GlTimer *timer; /* NULL unless profiling */
    double seconds[PHASE_COUNT];
    uint64_t calls[PHASE_COUNT];

    /* Of the picture being drawn. */
    unsigned features;
    PassInputs pass;
    size_t particle_count;
    spume_error failure; /* the first; after it, nothing is drawn */
} Canvas;

void canvas_create(Canvas *canvas, spume_gl *gl);
void canvas_destroy(Canvas *canvas);

/* Each picture stands between these two. Finishing reports any failure, and lets go of the
 * simulation's buffers. */
void canvas_start(Canvas *canvas, const Frame *frame, const spume_buffers *particles,
                  unsigned features);
spume_status canvas_finish(Canvas *canvas, spume_error *error);

void canvas_begin_phase(Canvas *canvas, Phase phase);
void canvas_end_phase(Canvas *canvas);

/* Directs drawing to a target, remade if its size is new, with no blending or depth test. */
void canvas_target(Canvas *canvas, Target target, Size size);
void canvas_target_as(Canvas *canvas, Target which, Size size, Formats formats);
void canvas_target_host(Canvas *canvas, const HostTarget *host);
/* Clears colours to 0 and depth to 1. */
void canvas_clear(Canvas *canvas, Target target);
/* Replaces the first texture of an RGBA8 target. */
void canvas_fill(Canvas *canvas, Target target, Size size, const uint8_t *pixels);
void canvas_blend(Canvas *canvas, Blend blend);
void canvas_test_depth(Canvas *canvas, GLenum test, bool write);

/* Lets shaders read a target's textures under their own names, or as their sources. */
void canvas_expose(Canvas *canvas, Target target);
void canvas_source(Canvas *canvas, Target target);

/* Binds a program and sends canvas->pass; false if nothing should be drawn. */
bool canvas_use(Canvas *canvas, Program program);
void canvas_draw_screen(Canvas *canvas, Program program);
/* `quads` to each particle. One is a strip of four vertices, and more are six vertices each. */
void canvas_draw_particles(Canvas *canvas, Program program, int quads);

#endif
