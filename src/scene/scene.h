/* A scene as checked, plain data: SI units, radians, three components with y = 0 in 2D. */
#ifndef SPUME_SCENE_SCENE_H
#define SPUME_SCENE_SCENE_H

#include "base/dye.h"
#include "base/error.h"
#include "geometry/shape.h"
#include "scene/series.h"
#include "scene/spline.h"
#include "scene/wave.h"

enum { MAX_FLUIDS = 256, MAX_SOLIDS = 1000, MAX_ABSORBERS = 8, MAX_PROBES = 256 };
/* Each side of the tank may be an inlet, which is one more emitter, or an outlet, one more drain.
 */
enum { SIDES = 4, MAX_TAPS = 64, MAX_EMITTERS = MAX_TAPS + SIDES };
enum { MAX_OWN_DRAINS = 8, MAX_DRAINS = MAX_OWN_DRAINS + SIDES };

/* The tank's faces are numbered min_x, max_x, min_y, max_y, min_z, max_z. */
static inline Vec face_inwards(int face) {
    Vec way = vec(0, 0, 0);
    way.at[face / 2] = face % 2 ? -1 : 1;
    return way;
}

/* An optional number that the scene leaves to be derived is NAN; an optional choice is UNSET. */
typedef enum Scheme { SCHEME_UNSET, SCHEME_ACCURATE, SCHEME_FAST } Scheme;
typedef enum Slip { SLIP_UNSET, SLIP_FREE, SLIP_NONE } Slip;
typedef enum Method { METHOD_UNSET, METHOD_WCSPH, METHOD_PCISPH, METHOD_DFSPH } Method;
typedef enum Kernel { KERNEL_UNSET, KERNEL_CUBIC, KERNEL_WENDLAND } Kernel;
typedef enum DensityMethod { DENSITY_UNSET, DENSITY_SUMMATION, DENSITY_CONTINUITY } DensityMethod;

/* What a solid, a drain or an emitter is fixed to: its `frame`. */
typedef enum Mount { MOUNT_UNSET, MOUNT_TANK, MOUNT_WORLD } Mount;

typedef enum MotionKind {
    MOTION_NONE,
    MOTION_SWAY,
    MOTION_SPIN,
    MOTION_TABLE,
    MOTION_WAVE
} MotionKind;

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
    Wave wave;
} Motion;

typedef enum JointKind { JOINT_NONE, JOINT_HINGE, JOINT_SLIDE } JointKind;

/* What leaves a free body one way to move. Its travel, in radians or metres, is 0 at the start. */
typedef struct Joint {
    JointKind kind;
    Vec point, axis; /* the axis is a unit vector */
    double stiffness, damping, drive;
    double limits[2]; /* infinite where there are none */
} Joint;

/* What a scene says of a free body in place of what its shape would give; NAN where nothing. */
typedef struct Heft {
    double mass;
    Vec center, inertia; /* in the scene's frame, as the body is described */
} Heft;

typedef struct Solid {
    char *name;
    Shape shape;
    Motion motion;
    Mount mount;
    double density; /* above 0 for a free body */
    Vec velocity;   /* a free body's, at the start */
    Heft heft;
    Joint joint;
    Slip slip;
    Vec color;      /* sRGB, 0 to 1; negative where the scene gives none */
    double opacity; /* below 1 it is glass */
    bool visible;
} Solid;

typedef struct Fluid {
    Shape shape;
    Vec velocity;
    float dye;
} Fluid;

/* What an inlet has besides: it pours through the part of a face that is under a level. */
typedef struct Inlet {
    int face;
    double level, speed; /* the speed is NAN where the rate is given */
    double area;
    Vec *sites; /* of its lanes, from the emitter's position */
    size_t site_count;
} Inlet;

typedef struct Emitter {
    Vec position, direction;          /* a unit vector */
    double radius, rate, start, stop; /* `stop` may be INFINITY */
    Series rates;                     /* if it has rows, `rate` is their highest */
    Motion motion;
    Mount mount;
    float dye;
    bool is_inlet;
    Inlet inlet;
} Emitter;

typedef struct Outlet {
    int face;
    double level;  /* NAN where the liquid runs out freely */
    double length; /* of the zone that holds the level */
} Outlet;

typedef struct Absorber {
    Bounds box;
    double rate;       /* the highest, 1/s */
    double lengths[6]; /* over which it sets in from each face; 0 at the tank's own */
} Absorber;

typedef struct Drain {
    Shape shape;
    Mount mount;
} Drain;

static inline double emitter_area(const Emitter *emitter, int dimensions) {
    if (emitter->is_inlet)
        return emitter->inlet.area;
    return dimensions == 3 ? PI * emitter->radius * emitter->radius : 2 * emitter->radius;
}

typedef enum ProbeKind {
    PROBE_PRESSURE,
    PROBE_HEIGHT,
    PROBE_FORCE,
    PROBE_POSITION,
    PROBE_TORQUE,
    PROBE_ROTATION,
    PROBE_VELOCITY,
    PROBE_LEVEL,
    PROBE_FLOW,
    PROBE_VOLUME
} ProbeKind;

typedef struct Probe {
    char *name;
    ProbeKind kind;
    Vec point;  /* it moves with the tank. Of a torque, NAN stands for the solid's centre. */
    Bounds box; /* so does this */
    int solid;  /* an index, or SPUME_TANK */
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
    Vec period;          /* the tank's length along each periodic axis, and otherwise 0 */
    Series acceleration; /* of the tank, in whose frame the scene runs */
    Material material;
    SolverChoices solver;
    Fluid *fluids;
    Solid *solids;
    Emitter *emitters; /* the taps, then the inlets */
    Drain *drains;     /* the scene's own, then the space beyond each outlet */
    Outlet *outlets;
    Absorber *absorbers;
    Probe *probes;
    size_t fluid_count, solid_count, emitter_count, drain_count, probe_count;
    size_t inlet_count, outlet_count, absorber_count;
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

/* In the tank's own frame. */
Vec scene_gravity(const Scene *scene, double time);
/* Whether gravity or a tap's place changes after `time`. */
bool scene_changes_after(const Scene *scene, double time);
/* Whether something can speed the liquid up for as long as the run lasts. */
bool scene_is_driven(const Scene *scene);
/* The periods with which a solid of these bounds recurs: none along an axis that it outspans. */
Vec scene_recurrence(const Scene *scene, Bounds bounds);

/* The shortest offset that differs from this one by whole periods. */
static inline Vec offset_within(Vec offset, Vec period) {
    for (int axis = 0; axis < 3; axis++)
        if (period.at[axis] > 0)
            offset.at[axis] = remainder(offset.at[axis], period.at[axis]);
    return offset;
}

/* The same place within the tank, where faces are joined. */
static inline Vec scene_wrap(const Scene *scene, Vec point) {
    Vec from_middle = vec_sub(point, scene->tank.shape.pose.position);
    return vec_add(point, vec_sub(offset_within(from_middle, scene->period), from_middle));
}

/* What it has poured by then, and when it has poured more than that, as if it never stopped. */
double emitter_volume_by(const Emitter *emitter, double time);
double emitter_time_of(const Emitter *emitter, double volume);

/* Fits the curve through a table's rows. False if memory runs out. */
bool motion_smooth(Motion *motion);
/* Where a motion has taken a pose, before the tank carries it. */
Pose motion_apply(const Motion *motion, Pose pose, double time);

static inline Pose motion_pose(const Solid *solid, double time) {
    return motion_apply(&solid->motion, solid->shape.pose, time);
}

bool motion_goes_on(const Motion *motion, double time);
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

/* Where a nozzle's own motion has taken it. */
static inline Pose emitter_pose(const Emitter *emitter, double time) {
    return motion_apply(&emitter->motion, (Pose){emitter->position, quat_identity()}, time);
}

static inline Vec emitter_start(const Scene *scene, const Emitter *emitter) {
    return mount_start(scene, emitter->mount, emitter_pose(emitter, 0)).position;
}

#endif
