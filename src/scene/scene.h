/* A scene as checked, plain data: SI units, radians, three components with y = 0 in 2D. */
#ifndef SPUME_SCENE_SCENE_H
#define SPUME_SCENE_SCENE_H

#include "base/dye.h"
#include "base/error.h"
#include "geometry/shape.h"
#include "scene/spline.h"

enum { MAX_FLUIDS = 256, MAX_SOLIDS = 1000, MAX_DRAINS = 8, MAX_EMITTERS = 64, MAX_PROBES = 256 };

/* An optional number that the scene leaves to be derived is NAN; an optional choice is UNSET. */
typedef enum Scheme { SCHEME_UNSET, SCHEME_ACCURATE, SCHEME_FAST } Scheme;
typedef enum Slip { SLIP_UNSET, SLIP_FREE, SLIP_NONE } Slip;
typedef enum Method { METHOD_UNSET, METHOD_WCSPH, METHOD_PCISPH, METHOD_DFSPH } Method;
typedef enum Kernel { KERNEL_UNSET, KERNEL_CUBIC, KERNEL_WENDLAND } Kernel;
typedef enum DensityMethod { DENSITY_UNSET, DENSITY_SUMMATION, DENSITY_CONTINUITY } DensityMethod;

/* What a solid, a drain or an emitter is fixed to: its `frame`. */
typedef enum Mount { MOUNT_UNSET, MOUNT_TANK, MOUNT_WORLD } Mount;

typedef enum MotionKind { MOTION_NONE, MOTION_SWAY, MOTION_SPIN, MOTION_TABLE } MotionKind;

typedef struct MotionRow {
    double time;
    Vec offset, angles;
    Vec velocity, angle_rates; /* of those two, as motion_smooth() sets them */
    int line;                  /* in the table's file */
} MotionRow;

typedef struct Motion {
    MotionKind kind;
    Vec sway, spin, pivot;
    double period;
    MotionRow *rows;
    size_t row_count;
    uint32_t source; /* the checksum of the table's file */
} Motion;

typedef struct Solid {
    char *name;
    Shape shape;
    Motion motion;
    Mount mount;
    double density; /* above 0 for a free body */
    Vec velocity;   /* a free body's, at the start */
    Vec color;      /* sRGB, 0 to 1; negative where the scene gives none */
    double opacity; /* below 1 it is glass */
    bool visible;
} Solid;

typedef struct Fluid {
    Shape shape;
    Vec velocity;
    float dye;
} Fluid;

typedef struct Emitter {
    Vec position, direction;          /* a unit vector */
    double radius, rate, start, stop; /* `stop` may be INFINITY */
    Mount mount;
    float dye;
} Emitter;

typedef struct Drain {
    Shape shape;
    Mount mount;
} Drain;

static inline double emitter_area(const Emitter *emitter, int dimensions) {
    return dimensions == 3 ? PI * emitter->radius * emitter->radius : 2 * emitter->radius;
}

typedef enum ProbeKind { PROBE_PRESSURE, PROBE_HEIGHT, PROBE_FORCE, PROBE_POSITION } ProbeKind;

typedef struct Probe {
    char *name;
    ProbeKind kind;
    Vec point; /* where it is at time 0; it moves with the tank */
    int solid; /* an index, or SPUME_TANK */
} Probe;

typedef struct Material {
    double density, viscosity, surface_tension;
    Vec color;      /* sRGB, 0 to 1 */
    double opacity; /* 0 is clear as water, 1 opaque as milk */
    double foam;    /* how much white water is drawn, where 1 is as in surf; or NAN */
} Material;

typedef struct SolverChoices {
    Scheme scheme;
    Method method;
    Kernel kernel;
    DensityMethod density;
    bool adaptive_radius;
    double support, tolerance, artificial_viscosity, time_step, sound_speed;
} SolverChoices;

/* What a camera's table can set: the position, the target and the fov. */
enum { CHANNEL_POSITION = 0, CHANNEL_TARGET = 3, CHANNEL_FOV = 6, CAMERA_CHANNELS };

/* How the scene's camera moves, in this order. */
typedef struct CameraMotion {
    Knot *knots[CAMERA_CHANNELS]; /* of its table; NULL for a channel that it leaves alone */
    size_t row_count;
    uint32_t source; /* the checksum of the table's file */
    bool follows;
    int followed; /* a solid's index, or SPUME_TANK */
    double orbit; /* rad/s about the target, counter-clockwise from above */
} CameraMotion;

/* A file that the scene names, as it was read. */
typedef struct SceneFile {
    char *path;
    uint32_t crc, links; /* the checksums of its bytes, and of the files that it names, or 0 */
} SceneFile;

typedef struct Scene {
    int dimensions;
    double spacing;   /* given, or derived from `particles` */
    double particles; /* the count that was asked for, or NAN */
    double duration;
    Vec gravity;
    Solid tank;     /* a box */
    Pose tank_home; /* where it is when all that rides with it is as described */
    Slip slip;
    Material material;
    SolverChoices solver;
    Fluid *fluids;
    Solid *solids;
    Emitter *emitters;
    Drain *drains;
    Probe *probes;
    size_t fluid_count, solid_count, emitter_count, drain_count, probe_count;
    spume_camera camera;
    CameraMotion camera_motion;
    struct {
        double fps, probe_rate;
        bool particles, images, surface;
    } output;
    SceneFile *files;
    size_t file_count;
    /* Equal for scenes that a checkpoint can pass between. */
    uint32_t fingerprint;
    /* Of the files that its meshes name in turn, such as a glTF's .bin; 0 if there are none. */
    uint32_t linked_fingerprint;
} Scene;

/* Body 0 is the tank, and body k is solid k - 1. */
static inline const Solid *scene_body(const Scene *scene, size_t body) {
    return body == 0 ? &scene->tank : &scene->solids[body - 1];
}

static inline bool scene_is_accurate(const Scene *scene) {
    return scene->solver.scheme != SCHEME_FAST;
}

static inline const char *scene_scheme_name(const Scene *scene) {
    return scene_is_accurate(scene) ? "accurate" : "fast";
}

void scene_destroy(Scene *scene);

/* Whether anything gives the liquid a colour of its own. */
bool scene_has_dye(const Scene *scene);
/* In sRGB. A solid that the scene gives no colour takes one from a palette. */
Vec scene_body_color(const Scene *scene, size_t body);

/* Fits the curve through a table's rows. False if memory runs out. */
bool motion_smooth(Motion *motion);
/* Where its own motion has taken a solid, before the tank carries it. */
Pose motion_pose(const Solid *solid, double time);
/* The highest speed of any point of it. */
double motion_top_speed(const Solid *solid);
bool motion_is_same(const Motion *a, const Motion *b);

/* Where the tank, at `tank`, has taken a pose on that mount; and the way back. */
Pose mount_carry(const Scene *scene, Mount mount, Pose tank, Pose pose);
Pose mount_uncarry(const Scene *scene, Mount mount, Pose tank, Pose pose);
/* Where that is at time 0. */
Pose mount_start(const Scene *scene, Mount mount, Pose pose);

static inline Pose solid_start(const Scene *scene, const Solid *solid) {
    return mount_start(scene, solid->mount, motion_pose(solid, 0));
}

static inline Vec emitter_start(const Scene *scene, const Emitter *emitter) {
    return mount_start(scene, emitter->mount, (Pose){emitter->position, quat_identity()}).position;
}

#endif
