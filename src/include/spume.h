/* Spume: an SPH liquid simulator for the GPU (OpenGL 4.3) and the CPU.
 *
 *     spume_error error;
 *     spume_scene *scene = NULL;
 *     spume_sim *sim = NULL;
 *     if (spume_scene_open("dam_break", &scene, &error) ||
 *         spume_create(scene, NULL, &sim, &error) ||
 *         spume_advance_to(sim, 1.0, &error))
 *         fprintf(stderr, "%s\n", error.message);
 *     spume_destroy(sim);
 *     spume_scene_destroy(scene);
 *
 * Units     SI, z up, angles in degrees. Vectors have three components in 2D too, with y = 0;
 *           there, volumes and forces are per metre of depth.
 * Errors    A call that can fail returns a spume_status, zero on success, and describes a failure
 *           in its last argument, which may be NULL. The library never prints or exits.
 * Structs   Later versions add members at the end. Start a struct that you pass in with its
 *           spume_default_*() function; for one that the library fills, pass its sizeof.
 * Threads   There is no global state. Use a handle, and all handles that share a spume_gl, from
 *           one thread at a time. A forked child can step on the CPU, but cannot use GL.
 * Lifetimes Destroy functions take NULL. A string from the library lasts as long as its handle,
 *           or until a call changes that handle.
 */
#ifndef SPUME_H
#define SPUME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SPUME_BUILDING)
#define SPUME_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SPUME_API __attribute__((visibility("default")))
#else
#define SPUME_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Version and errors --------------------------------------------------------------------- */

#define SPUME_VERSION_MAJOR 0
#define SPUME_VERSION_MINOR 1
#define SPUME_VERSION_PATCH 0

/* The version of the library that is running, as "major.minor.patch". */
SPUME_API const char *spume_version(void);

typedef enum spume_status {
    SPUME_OK = 0,
    SPUME_ERROR_INPUT = 1,    /* a bad scene, mesh, table, checkpoint or argument */
    SPUME_ERROR_LIMIT = 2,    /* more than the memory, the device or a stated limit allows */
    SPUME_ERROR_DEVICE = 3,   /* no suitable GL device, or the driver failed */
    SPUME_ERROR_MEMORY = 4,   /* an allocation failed */
    SPUME_ERROR_WRITE = 5,    /* a file could not be written */
    SPUME_ERROR_UNSTABLE = 6, /* the simulation blew up */
    SPUME_ERROR_BUSY = 7      /* not allowed between spume_begin() and the end of its work */
} spume_status;

typedef struct spume_error {
    spume_status status;
    char message[1020]; /* one line; for a scene, "file:line:column: cause" */
} spume_error;

/* ---- Scenes ---------------------------------------------------------------------------------
 * A scene is a description with the keys of a scene file (docs/scenes.md). Opening one checks its
 * syntax; spume_check() and spume_create() check its meaning. */

typedef struct spume_scene spume_scene;

/* `source` is a file's path or the name of a built-in scene. */
SPUME_API spume_status spume_scene_open(const char *source, spume_scene **scene,
                                        spume_error *error);
/* From YAML or JSON text; "" starts an empty scene. `name` stands for the file in messages, and
 * paths in the scene are relative to its folder. */
SPUME_API spume_status spume_scene_parse(const char *text, const char *name, spume_scene **scene,
                                         spume_error *error);
SPUME_API void spume_scene_destroy(spume_scene *scene);

/* Sets a key to a YAML value: ("solver.method", "dfsph"), ("solids.0.density", "700"). The index
 * "+" appends to a list, and a NULL value removes a key or an item. */
SPUME_API spume_status spume_scene_set(spume_scene *scene, const char *key, const char *value,
                                       spume_error *error);
/* The same for one number, or a vector of `count` numbers. */
SPUME_API spume_status spume_scene_set_numbers(spume_scene *scene, const char *key,
                                               const double *numbers, size_t count,
                                               spume_error *error);
/* Writes the scene as YAML, with the paths in it kept valid. */
SPUME_API spume_status spume_scene_save(const spume_scene *scene, const char *path,
                                        spume_error *error);

/* The built-in scenes' names and texts; NULL past the last. */
SPUME_API const char *spume_builtin_name(size_t index);
SPUME_API const char *spume_builtin_text(size_t index);

/* ---- OpenGL ---------------------------------------------------------------------------------
 * Needed only to draw, or to choose the context that the gpu backend uses. A spume_gl must outlive
 * the simulations and renderers that were given it. */

typedef struct spume_gl spume_gl;
typedef void (*spume_gl_function)(void);
typedef spume_gl_function (*spume_gl_loader)(const char *name);

/* The device of the fastest spume_gl_kind; of discrete cards, the one with the most memory. */
#define SPUME_BEST_DEVICE (-1)

/* The number of GL devices that can be opened with no display. */
SPUME_API int spume_gl_device_count(void);
/* A context of Spume's own, with no display. It is current only inside Spume's calls. */
SPUME_API spume_status spume_gl_open(int device, spume_gl **gl, spume_error *error);
/* The host's context, GL 4.3 or later, which must be current in this call and in every call that
 * uses it. Each leaves the context's state as it was found. */
SPUME_API spume_status spume_gl_adopt(spume_gl_loader loader, spume_gl **gl, spume_error *error);
SPUME_API void spume_gl_destroy(spume_gl *gl);

/* From the likely slowest to the fastest, judged by the name that the driver reports. */
typedef enum spume_gl_kind {
    SPUME_GL_SOFTWARE,
    SPUME_GL_OTHER, /* hardware whose name is not known, such as a virtual machine's */
    SPUME_GL_INTEGRATED,
    SPUME_GL_DISCRETE
} spume_gl_kind;

typedef struct spume_gl_info {
    const char *renderer, *vendor, *version;
    bool software;                /* runs on the CPU, so its timings say nothing about a GPU */
    uint64_t storage_block_bytes; /* the largest shader storage block */
    uint64_t texture_buffer_texels;
    uint64_t memory_bytes; /* 0 where the driver does not say */
    int compute_storage_blocks, work_group_size, shared_memory_bytes, texture_size;
    spume_gl_kind kind;
} spume_gl_info;

SPUME_API void spume_gl_get_info(const spume_gl *gl, spume_gl_info *info, size_t size);

typedef struct spume_cpu_info {
    const char *name;
    const char *instructions; /* the cpu backend's here: "avx512", "avx2+fma" or "portable" */
    int threads;
    uint64_t memory_bytes;
} spume_cpu_info;

/* `name` is copied into the caller's buffer, which info->name then points to. */
SPUME_API void spume_get_cpu_info(spume_cpu_info *info, size_t size, char *name, size_t name_size);

/* ---- Creating a simulation ------------------------------------------------------------------ */

typedef struct spume_sim spume_sim;

typedef enum spume_backend {
    SPUME_BACKEND_AUTO = 0,     /* a hardware GPU, else cpu */
    SPUME_BACKEND_GPU = 1,      /* any GL 4.3 device; never falls back */
    SPUME_BACKEND_CPU = 2,      /* vectorised and threaded */
    SPUME_BACKEND_REFERENCE = 3 /* plain doubles, for checking the others */
} spume_backend;

typedef enum spume_note { SPUME_NOTE_INFO = 0, SPUME_NOTE_WARNING = 1 } spume_note;

typedef struct spume_options {
    size_t size;
    spume_backend backend;
    int device;   /* below spume_gl_device_count(), or SPUME_BEST_DEVICE; unused with `gl` */
    int threads;  /* 0: every core, within a container's quota */
    spume_gl *gl; /* the context for the gpu backend; NULL opens one */
    /* Variants of the backends to compare, as "key=value,key=value" (docs/performance.md). */
    const char *tuning;
    /* Optional. Both are called from the thread of the call that causes them. */
    void (*note)(void *user, spume_note kind, const char *text);
    void (*progress)(void *user, const char *task, double fraction);
    void *user;
} spume_options;

SPUME_API void spume_default_options(spume_options *options, size_t size);

typedef struct spume_camera {
    double position[3], target[3];
    double fov; /* vertical; 0 frames the tank, whatever the picture's shape */
} spume_camera;

/* A scene's values with everything derived filled in. */
typedef struct spume_settings {
    const char *backend, *method, *kernel, *density_method, *walls; /* static strings */
    int dimensions;
    size_t particles, left_out; /* at the start */
    size_t solids, probes;
    uint64_t memory_bytes; /* an estimate */
    double spacing, support, particle_mass;
    double tank_min[3], tank_max[3], fluid_min[3], fluid_max[3];
    double gravity[3], density, viscosity, surface_tension;
    double tolerance, artificial_viscosity, sound_speed;
    double time_step; /* the longest that a step can be */
    bool fixed_step, implicit_viscosity, adaptive_radius;
    double duration, fps, probe_rate;
    bool write_particles, write_images;
    spume_camera camera;
    const char *scheme;          /* a static string: "accurate" or "fast" */
    double expected_speed;       /* the highest that the liquid should reach, m/s */
    double sway[3], sway_period; /* the tank's; 0 unless its motion is a sway */
    double color[3], opacity;    /* the material's; sRGB from 0 to 1 */
    bool dyed;                   /* some liquid has, or may get, a colour of its own */
    /* A checksum of the scene and its files, less what spume_restore() lets differ */
    uint64_t fingerprint;
    bool write_surface;
} spume_settings;

/* Does all of spume_create()'s checks, with no simulation. Warnings go to options->note. */
SPUME_API spume_status spume_check(const spume_scene *scene, const spume_options *options,
                                   spume_settings *settings, size_t size, spume_error *error);
/* Copies the scene. `options` may be NULL. */
SPUME_API spume_status spume_create(const spume_scene *scene, const spume_options *options,
                                    spume_sim **sim, spume_error *error);
SPUME_API void spume_destroy(spume_sim *sim);

SPUME_API void spume_get_settings(const spume_sim *sim, spume_settings *settings, size_t size);
/* The simulation's copy of its scene, with the changes made by spume_set(). */
SPUME_API const spume_scene *spume_get_scene(const spume_sim *sim);
/* The GL renderer's or the processor's name. */
SPUME_API const char *spume_get_device(const spume_sim *sim);
/* The gpu backend's context; NULL on the others. */
SPUME_API spume_gl *spume_get_gl(const spume_sim *sim);

/* ---- Stepping -------------------------------------------------------------------------------
 * Steps always land on the scene's frame times, k / fps. Otherwise their lengths follow from the
 * flow alone, so the way a run is sliced into calls changes its result only through `exact`.
 * After SPUME_ERROR_UNSTABLE, a simulation steps again only after spume_restore(). */

typedef struct spume_goal {
    size_t size;
    double time;    /* the simulated time to reach */
    bool exact;     /* shorten steps to land on it; otherwise take no step past it */
    uint64_t steps; /* stop after this many steps; 0: no limit */
    double budget;  /* stop before this much wall time (s) has passed, but take a step; 0: none */
} spume_goal;

SPUME_API void spume_default_goal(spume_goal *goal, size_t size);

/* Steps until the first of the goal's limits. */
SPUME_API spume_status spume_advance(spume_sim *sim, const spume_goal *goal, spume_error *error);
/* Steps to exactly `time`. */
SPUME_API spume_status spume_advance_to(spume_sim *sim, double time, spume_error *error);
/* Advances by up to `seconds` within `budget` seconds of wall time, and says how far it got. */
SPUME_API spume_status spume_advance_within(spume_sim *sim, double seconds, double budget,
                                            double *advanced, spume_error *error);

/* Starts the work of spume_advance() and returns. Until spume_poll() sets `done` or spume_wait()
 * returns, drawing and the spume_get_*() functions show the state from before this call, and
 * other calls fail with SPUME_ERROR_BUSY. On the GPU, polling is what queues further work. */
SPUME_API spume_status spume_begin(spume_sim *sim, const spume_goal *goal, spume_error *error);
SPUME_API spume_status spume_poll(spume_sim *sim, bool *done, spume_error *error);
SPUME_API spume_status spume_wait(spume_sim *sim, spume_error *error);

typedef struct spume_state {
    double time;
    uint64_t steps;
    size_t particles;
    uint64_t emitted, drained; /* particles added and removed since the start */
    double time_step;          /* the last step's length */
    double step_seconds;       /* wall time spent stepping */
    double max_speed;
    double compression;      /* the mean over particles of max(density / rest - 1, 0) */
    double peak_compression; /* its highest value so far */
    uint64_t particle_steps; /* the sum of the particle count over all steps */
    uint64_t pressure_iterations, divergence_iterations, viscosity_iterations;
    uint64_t capped_solves; /* solves that stopped at their iteration cap */
    uint64_t memory_bytes;  /* what the backend holds now */
    uint64_t dispatches, barriers, read_backs, bytes_moved; /* gpu only, since creation */
    double sampled_until; /* the probes' rows before this time have been sampled */
    uint64_t searches;    /* for neighbours, since creation; one may serve several steps */
} spume_state;

SPUME_API void spume_get_state(const spume_sim *sim, spume_state *state, size_t size);

/* ---- Reading -------------------------------------------------------------------------------- */

typedef enum spume_field {
    SPUME_FIELD_ID = 0,               /* uint32_t; a particle keeps its id for the whole run */
    SPUME_FIELD_POSITION = 1,         /* 3 floats */
    SPUME_FIELD_VELOCITY = 2,         /* 3 floats */
    SPUME_FIELD_DENSITY = 3,          /* float */
    SPUME_FIELD_PRESSURE = 4,         /* float */
    SPUME_FIELD_RADIUS = 5,           /* float: the kernel's support radius */
    SPUME_FIELD_PRECISE_POSITION = 6, /* 3 doubles, for scenes far from the origin, as on a map */
    SPUME_FIELD_DYE = 7 /* 4 floats: the dye's sRGB from 0 to 1, and 1; or the material's, and 0 */
} spume_field;

/* Copies a field in id order. `capacity` counts particles and must hold them all. */
SPUME_API spume_status spume_read(spume_sim *sim, spume_field field, void *values, size_t capacity,
                                  spume_error *error);

typedef struct spume_column {
    const char *probe;     /* the probe's name; "time" for column 0 */
    const char *component; /* "", "x", "y" or "z" */
    const char *unit;
} spume_column;

/* Probes are read after every step, and give a row at each k / probe_rate: a force or a pressure is
 * the mean since the last row. A scene with none has no columns. spume_take_samples() moves out the
 * oldest rows, at most `capacity`, and returns how many; the others wait to be taken. Rows from
 * before a probe was added have NaN for it. */
SPUME_API size_t spume_get_column_count(const spume_sim *sim);
SPUME_API void spume_get_column(const spume_sim *sim, size_t index, spume_column *column,
                                size_t size);
SPUME_API size_t spume_take_samples(spume_sim *sim, double *rows, size_t capacity);
/* The same for the waiting rows from index `first` on, which stay for a recorder to take. */
SPUME_API size_t spume_copy_samples(const spume_sim *sim, size_t first, double *rows,
                                    size_t capacity);

typedef struct spume_peak {
    double min, min_time, max, max_time;
} spume_peak;

/* Of a probe's column, over every step so far. NaN before its first, and for the time. */
SPUME_API void spume_get_peak(const spume_sim *sim, size_t column, spume_peak *peak, size_t size);

/* ---- Solids ---------------------------------------------------------------------------------
 * Numbered as the scene lists them. */

#define SPUME_TANK (-1)

typedef struct spume_pose {
    double position[3]; /* of the centre of the shape's bounds */
    double rotation[4]; /* a unit quaternion x, y, z, w, from the shape as the scene describes it */
} spume_pose;

typedef struct spume_solid {
    const char *name;
    spume_pose pose;
    double velocity[3], spin[3]; /* m/s; degrees per second about x, y and z */
    bool free;                   /* moved by gravity, the liquid and contact */
    /* The surface, to be rotated by the pose and moved to its position. */
    const float *vertices;     /* x, y, z */
    const uint32_t *triangles; /* three vertex indices */
    size_t vertex_count, triangle_count;
    double density, mass;     /* 0 unless it is a free body, which the host may be holding */
    double color[3], opacity; /* as drawn: sRGB from 0 to 1; below an opacity of 1 it is glass */
    bool visible;
} spume_solid;

SPUME_API spume_status spume_get_solid(const spume_sim *sim, int index, spume_solid *solid,
                                       size_t size, spume_error *error);
/* Takes a solid or the tank over: it moves steadily to `pose` in `seconds` of simulated time,
 * pushing the liquid, and stays there until it is released, or spume_set() changes its motion,
 * density or velocity. With 0 seconds it jumps. What is in the tank's frame goes with the tank. */
SPUME_API spume_status spume_move_solid(spume_sim *sim, int index, const spume_pose *pose,
                                        double seconds, spume_error *error);
/* A solid that is moved passes through anything. This shortens and turns a `move` (m) of up to a
 * few spacings, so that the solid slides along the tank and other solids, two spacings away, and
 * pushes free bodies only while they have room. It moves nothing itself. */
SPUME_API spume_status spume_limit_move(spume_sim *sim, int index, double move[3],
                                        spume_error *error);
/* Lets go of a solid or the tank. A free body goes on with the velocity that it has, and anything
 * else glides back to where its own motion has it. One that is not held is left as it is. */
SPUME_API spume_status spume_release_solid(spume_sim *sim, int index, spume_error *error);
/* The liquid's force on a solid or the tank, and its torque about the pose's position. */
SPUME_API spume_status spume_read_force(spume_sim *sim, int index, double force[3],
                                        double torque[3], spume_error *error);

/* ---- Changing a running simulation ---------------------------------------------------------- */

/* Changes a scene key as spume_scene_set() does, and keeps the liquid: "gravity",
 * "material.viscosity", "solver.method", "solids.+" and so on. Setting "spacing" or "particles"
 * resamples it, and "fluid" is refused. Liquid that a new wall covers is drained, with a warning.
 * A solid with a new motion glides over to it. On failure nothing changes. */
SPUME_API spume_status spume_set(spume_sim *sim, const char *key, const char *value,
                                 spume_error *error);
SPUME_API spume_status spume_set_numbers(spume_sim *sim, const char *key, const double *numbers,
                                         size_t count, spume_error *error);

/* Adds a particle at each position (3 floats) that is inside the tank and clear of solids, liquid
 * and the earlier positions. `velocities` and `added` may be NULL. */
SPUME_API spume_status spume_add_liquid(spume_sim *sim, const float *positions,
                                        const float *velocities, size_t count, size_t *added,
                                        spume_error *error);
/* Removes the particles in a box. `removed` may be NULL. */
SPUME_API spume_status spume_remove_liquid(spume_sim *sim, const double min[3], const double max[3],
                                           size_t *removed, spume_error *error);
/* Blends the liquid's velocity towards `velocity`: by `strength` (0 to 1) at the centre, and less
 * towards the radius. */
SPUME_API spume_status spume_stir(spume_sim *sim, const double center[3], double radius,
                                  const double velocity[3], double strength, spume_error *error);

typedef struct spume_detail {
    size_t size;
    double finest, coarsest; /* the range of spacings to choose from */
    double near_distance;    /* up to this distance it is the finest; beyond, in proportion */
    double distance;         /* of the camera */
    double budget;           /* wall seconds that a simulated second may take; 0: no limit */
} spume_detail;

SPUME_API void spume_default_detail(spume_detail *detail, size_t size);
/* Level of detail, to call once a frame. It resamples the liquid when the spacing that suits the
 * distance and the budget is a quarter off the present one. `spacing` may be NULL. */
SPUME_API spume_status spume_set_detail(spume_sim *sim, const spume_detail *detail, double *spacing,
                                        spume_error *error);

/* A checkpoint holds all state, for any backend, and replaces `path` atomically. It is restored
 * into a simulation of the same scene; duration, output, camera and spacing may differ. */
SPUME_API spume_status spume_save(spume_sim *sim, const char *path, spume_error *error);
SPUME_API spume_status spume_restore(spume_sim *sim, const char *path, spume_error *error);
/* spume_create() and spume_restore() in one, without making the scene's start. So it is quicker,
 * and takes a scene whose bodies were thrown in where no run could start with them. */
SPUME_API spume_status spume_resume(const spume_scene *scene, const char *path,
                                    const spume_options *options, spume_sim **sim,
                                    spume_error *error);

typedef struct spume_checkpoint_info {
    double spacing;
    double probe_rate; /* 0 if the scene had no probes */
} spume_checkpoint_info;

/* What a checkpoint was written with. A simulation with another spacing would resample it. */
SPUME_API spume_status spume_inspect_checkpoint(const char *path, spume_checkpoint_info *info,
                                                size_t size, spume_error *error);

/* ---- Drawing -------------------------------------------------------------------------------- */

/* GL buffer names, valid until the next call that changes the simulation. Particles are in an
 * order that changes at every step. The buffers are ready for any kind of read. */
typedef struct spume_buffers {
    size_t count;
    double origin[3];  /* add it to a position to get scene coordinates */
    unsigned position; /* 4 floats: x, y, z, the kernel's support radius */
    unsigned velocity; /* 4 floats: x, y, z, reserved */
    unsigned density;  /* float, as a ratio to the rest density */
    unsigned pressure; /* float, divided by the rest density: m2/s2 */
    unsigned id;       /* uint32_t */
    unsigned dye;      /* float: 1 + 0xRRGGBB, or 0 for none. The name is 0 unless `dyed`. */
} spume_buffers;

/* The gpu backend's own buffers if `gl` is its context; otherwise copies, uploaded to `gl`. */
SPUME_API spume_status spume_get_buffers(spume_sim *sim, spume_gl *gl, spume_buffers *buffers,
                                         size_t size, spume_error *error);

typedef struct spume_renderer spume_renderer;

/* One renderer draws any simulation, on any backend; fastest where they share `gl`. */
SPUME_API spume_status spume_renderer_create(spume_gl *gl, spume_renderer **renderer,
                                             spume_error *error);
SPUME_API void spume_renderer_destroy(spume_renderer *renderer);

typedef enum spume_style {
    SPUME_STYLE_WATER = 0,
    SPUME_STYLE_PARTICLES = 1,
    SPUME_STYLE_NONE = 2 /* hides the liquid */
} spume_style;

typedef enum spume_color {
    SPUME_COLOR_NONE = 0, /* the material's own */
    SPUME_COLOR_SPEED = 1,
    SPUME_COLOR_PRESSURE = 2,
    SPUME_COLOR_DENSITY = 3
} spume_color;

typedef enum spume_quality {
    SPUME_QUALITY_FULL = 0,
    SPUME_QUALITY_BASIC = 1 /* no shadows, foam or anti-aliasing, and less smoothing */
} spume_quality;

typedef enum spume_background {
    SPUME_BACKGROUND_STAGE = 0, /* the floor and the sky */
    SPUME_BACKGROUND_COLOR = 1,
    SPUME_BACKGROUND_TRANSPARENT = 2
} spume_background;

/* The axis that a section's plane is square to. */
typedef enum spume_section {
    SPUME_SECTION_NONE = 0,
    SPUME_SECTION_X = 1,
    SPUME_SECTION_Y = 2,
    SPUME_SECTION_Z = 3
} spume_section;

#define SPUME_MAX_IMAGE_SIDE 8192

/* The camera keeps z up. In 2D it looks along +y with no perspective: the target is in the middle
 * of the picture, whose height covers 2 tan(fov / 2) times the distance from position to target.
 * The scene's own camera, as spume_settings gives it, orbits, follows or takes its table as the
 * scene says; any other stands still. */
typedef struct spume_view {
    size_t size;
    int width, height;   /* pixels, 1 to SPUME_MAX_IMAGE_SIDE; 1280 x 720 by default */
    spume_camera camera; /* frames the tank by default; the scene's is in spume_settings */
    spume_style style;
    spume_color color;
    double color_min, color_max; /* SI; while they are equal, the range follows from the scene */
    spume_quality quality;
    spume_background background;
    double background_color[3]; /* sRGB from 0 to 1, for SPUME_BACKGROUND_COLOR */
    /* Leaves out the liquid on the camera's side of a plane, which rides with the tank. */
    spume_section section;
    double section_at; /* m, where the plane crosses its axis */
    bool legend;       /* adds the time, and a bar for the colours of a quantity */
} spume_view;

SPUME_API void spume_default_view(spume_view *view, size_t size);

/* A picture depends only on the simulation's state and the view, which may be NULL for the default.
 * `pixels` takes width x height x 4 bytes: sRGB red, green, blue and alpha, top row first. The
 * colours are not multiplied by alpha. */
SPUME_API spume_status spume_render_image(spume_renderer *renderer, spume_sim *sim,
                                          const spume_view *view, uint8_t *pixels, size_t capacity,
                                          spume_error *error);
/* Draws the same picture over the viewport of an adopted context's draw framebuffer, stretched if
 * their sizes differ. It leaves the depth buffer alone. */
SPUME_API spume_status spume_render(spume_renderer *renderer, spume_sim *sim,
                                    const spume_view *view, spume_error *error);
/* Adds only the liquid to the host's own picture in that viewport: it refracts the colour there,
 * and tests and writes the depth, in which nearer is less. The matrices are column-major, as GL
 * takes them, and start from scene coordinates; they replace the view's camera and size. Floating-
 * point colour buffers are taken to hold linear light, and others sRGB. */
SPUME_API spume_status spume_render_liquid(spume_renderer *renderer, spume_sim *sim,
                                           const spume_view *view, const float view_matrix[16],
                                           const float projection_matrix[16], spume_error *error);

/* Replaces a camera with fov 0 by the one that frames the tank at the view's size, one that moves
 * by where it is now, and an empty colour range by the scene's: what is drawn stays the same. */
SPUME_API void spume_resolve_view(const spume_sim *sim, spume_view *view);
/* The ray through a point of the picture, given in pixels from its top left corner; `direction` is
 * a unit vector. In 2D it is +y, so the origin's x and z are the point under the pixel. */
SPUME_API void spume_pixel_ray(const spume_sim *sim, const spume_view *view, double x, double y,
                               double origin[3], double direction[3]);
/* Where a point appears, in the same pixels; false if it is behind the camera. */
SPUME_API bool spume_project(const spume_sim *sim, const spume_view *view, const double point[3],
                             double pixel[2]);
/* The colour map, for a legend: sRGB from 0 to 1 at `fraction` of the way through the range. */
SPUME_API void spume_color_map(double fraction, float rgb[3]);

/* ---- The liquid's surface ------------------------------------------------------------------- */

/* A closed triangle mesh: every edge has two faces. It lies against the walls that the liquid wets,
 * and each body of liquid has its particles' volume. In 2D it is a slab one spacing thick. */
typedef struct spume_surface {
    size_t vertex_count, triangle_count;
    const double *vertices;                     /* x, y, z */
    const float *normals, *velocities, *colors; /* three for each vertex; sRGB from 0 to 1 */
    const uint32_t *triangles; /* three vertex indices, counter-clockwise from outside */
    double time, spacing;
} spume_surface;

/* Of the present state, on the simulation's CPU threads. It does not need the simulation after. */
SPUME_API spume_status spume_surface_create(spume_sim *sim, spume_surface **surface,
                                            spume_error *error);
SPUME_API void spume_surface_destroy(spume_surface *surface);
/* As a binary PLY file. */
SPUME_API spume_status spume_surface_save(const spume_surface *surface, const char *path,
                                          spume_error *error);

/* ---- Writing a run's folder -----------------------------------------------------------------
 * A recorder steps a simulation to its duration, and writes what `spume run` does (docs/output.md):
 *
 *     spume_status status = spume_recorder_create(sim, "out/mine", NULL, &recorder, &error);
 *     for (bool done = false; !status && !done;)
 *         status = spume_recorder_advance(recorder, 0.25, &done, &error);
 *     if (!status)
 *         status = spume_recorder_finish(recorder, NULL, &error);
 *     spume_recorder_destroy(recorder);
 *
 * Between those calls the simulation may be read, drawn, stirred and steered, but not stepped, set
 * or restored. Notes go to its options->note. */

typedef struct spume_recorder spume_recorder;

typedef enum spume_folder_use {
    SPUME_FOLDER_NEW = 0,       /* a folder that holds a run is refused */
    SPUME_FOLDER_OVERWRITE = 1, /* that run's files are removed, and no others */
    SPUME_FOLDER_RESUME = 2     /* the simulation is restored from its checkpoint, and goes on */
} spume_folder_use;

typedef struct spume_recording {
    size_t size;
    spume_folder_use use;
    uint64_t steps;          /* the run is done after this many more; UINT64_MAX by default */
    double checkpoint_every; /* wall seconds; 60 by default */
    const char *summary;     /* a JSON object whose members summary.json gets too, or NULL */
    /* For `output.images` and `picture`. NULL opens a renderer, and takes the scene's camera. */
    spume_renderer *renderer;
    const spume_view *view;
    /* Optional. It gets each frame's picture, as spume_render_image() gives it, on another thread
     * and one at a time. A failure fails the run. */
    spume_status (*picture)(void *user, const uint8_t *pixels, spume_error *error);
    /* Optional. The recorder takes the probes' rows, and shows them here on the calling thread. */
    void (*samples)(void *user, const double *rows, size_t count);
    void *user;
} spume_recording;

SPUME_API void spume_default_recording(spume_recording *recording, size_t size);

/* Refuses a folder that cannot have that use, before time is spent on a simulation. */
SPUME_API spume_status spume_check_folder(const char *folder, spume_folder_use use,
                                          spume_error *error);
/* Makes the folder, locks it against other runs, and refuses whatever would fail or lose a file. No
 * file changes before the next call. `recording` may be NULL. The simulation and a given renderer
 * must outlive the recorder's other calls. */
SPUME_API spume_status spume_recorder_create(spume_sim *sim, const char *folder,
                                             const spume_recording *recording,
                                             spume_recorder **recorder, spume_error *error);
/* Steps to the next frame, or for `budget` wall seconds if that is sooner (0: no limit), and writes
 * what is due. `done`, which may be NULL, tells whether the run has reached its end. */
SPUME_API spume_status spume_recorder_advance(spume_recorder *recorder, double budget, bool *done,
                                              spume_error *error);
/* Writes the last state, a checkpoint and the summary. A run that is not done is "interrupted": it
 * first steps for up to a second more, to the frame from which it would resume exactly. */
SPUME_API spume_status spume_recorder_finish(spume_recorder *recorder, bool *done,
                                             spume_error *error);
/* Ends the run as "failed", with its last checkpoint kept. A failure of the two above does so. */
SPUME_API void spume_recorder_fail(spume_recorder *recorder);
/* Unlocks the folder. A run that has not ended is left as if it had been killed. */
SPUME_API void spume_recorder_destroy(spume_recorder *recorder);

/* ---- Playing a finished run ----------------------------------------------------------------- */

typedef struct spume_run spume_run;

/* Reads the folder's scene and its list of frames, as far as they are written.
 * Of `options`, which may be NULL, only the threads and the callbacks count. */
SPUME_API spume_status spume_run_open(const char *folder, const spume_options *options,
                                      spume_run **run, spume_error *error);
SPUME_API void spume_run_destroy(spume_run *run);

typedef struct spume_frame {
    int64_t number; /* in its files' names; above its index if the folder began at a checkpoint */
    double time;
} spume_frame;

/* At least 1. */
SPUME_API size_t spume_run_get_frame_count(const spume_run *run);
/* False past the last. */
SPUME_API bool spume_run_get_frame(const spume_run *run, size_t index, spume_frame *frame,
                                   size_t size);
/* A simulation that holds the frame last shown, and no liquid before that. It is the run's, and the
 * same for the run's life. It can be drawn on any context, and read by spume_read() and the
 * spume_get_*() calls; what steps, changes or saves a simulation refuses it. */
SPUME_API spume_sim *spume_run_get_sim(const spume_run *run);
/* Loads a frame's liquid, bodies and time. One that is missing or damaged is a SPUME_ERROR_INPUT
 * that names its file, and the simulation stays as it was. */
SPUME_API spume_status spume_run_show(spume_run *run, size_t index, spume_error *error);
/* As spume_set(), for the camera and for looks. A key that would need a new run is refused. A path
 * starts at the working folder. */
SPUME_API spume_status spume_run_set(spume_run *run, const char *key, const char *value,
                                     spume_error *error);
/* Writes the surface of the frame that is shown into the folder, as `output.surface` does. It
 * replaces no file but that frame's own surface. */
SPUME_API spume_status spume_run_write_surface(spume_run *run, spume_error *error);

/* ---- Checking and measuring ----------------------------------------------------------------- */

typedef struct spume_comparison {
    const char *pass, *field;
    double error, tolerance; /* relative to the field's scale */
    bool ok;
    int64_t worst_id;        /* the particle with the largest error; -1 for a total */
    double value, reference; /* its worst component on each side */
} spume_comparison;

/* Cross-checks the simulation's backend against the reference from the current state, which is
 * left as it is. First a copy is developed until its particles are disordered, if `develop`; then
 * each pass gets the same input on both sides, from that flow and from liquid that is laid against
 * each part of the scene; then both follow a short trajectory. `report`, which may be NULL, is
 * called for each comparison. A mismatch clears `ok` and is no error. */
SPUME_API spume_status spume_verify(spume_sim *sim, bool develop,
                                    void (*report)(void *user, const spume_comparison *row),
                                    void *user, bool *ok, spume_error *error);

typedef struct spume_coverage {
    const char
        *kind; /* "liquid", "wall", "solid", "drain", "emitter", "inlet", "outlet" or "absorber" */
    char name[64];
    bool exercised;     /* if not, the comparisons say nothing of it, and a warning has said so */
    uint64_t particles; /* that it held, pushed, took or poured while passes were compared */
} spume_coverage;

/* Lists the scene's liquid and parts, as the last spume_verify() met them; false past the last. */
SPUME_API bool spume_get_coverage(const spume_sim *sim, size_t index, spume_coverage *coverage,
                                  size_t size);

typedef struct spume_timing {
    const char *pass;
    double seconds; /* in total, since profiling was turned on */
    uint64_t calls;
} spume_timing;

/* Turning profiling on clears the timings. It slows the gpu backend a little. */
SPUME_API spume_status spume_profile(spume_sim *sim, bool on, spume_error *error);
/* Lists the passes that have run; false past the last. */
SPUME_API bool spume_get_timing(const spume_sim *sim, size_t index, spume_timing *timing,
                                size_t size);

/* The same for a renderer's passes. While it is on, each picture waits for the device. */
SPUME_API spume_status spume_renderer_profile(spume_renderer *renderer, bool on,
                                              spume_error *error);
SPUME_API bool spume_renderer_get_timing(const spume_renderer *renderer, size_t index,
                                         spume_timing *timing, size_t size);

#ifdef __cplusplus
}
#endif
#endif
