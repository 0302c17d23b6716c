/* The uniform blocks of shaders/render/frame.glsl, which explains their members, in std140. */
#ifndef SPUME_RENDER_FRAME_H
#define SPUME_RENDER_FRAME_H

#include "gl/gl.h"
#include "render/color.h"

#define CGLM_ALL_UNALIGNED /* so that no instruction set pads the blocks */
#include <cglm/types.h>

/* What is drawn. */
typedef struct Subject {
    const spume_sim *sim;
    Stage stage;
    Pose tank;
    spume_buffers particles;
} Subject;

/* Of a solid, or of SPUME_TANK. */
static inline Pose subject_pose(const Subject *subject, int index) {
    spume_solid solid = {0};
    spume_get_solid(subject->sim, index, &solid, sizeof solid, NULL);
    const double *p = solid.pose.position, *q = solid.pose.rotation;
    return (Pose){vec(p[0], p[1], p[2]), {q[0], q[1], q[2], q[3]}};
}

typedef struct Lens {
    mat4 projection;
    float right[4], up[4], back[4], eye[3], near;
} Lens;

typedef struct Placement {
    float rotation[4], offset[3], scale;
} Placement;

typedef struct Frame {
    Lens camera, sun;
    Placement particle_to_tank, tank_to_ground;
    float tank_half[3], tile;
    float material_color[3], opacity;
    float paint_weights[3], paint_offset;
    float tint_length, foam_speed, depth_mapping[2];
    float liquid_center[3], foam_amount;
    float liquid_half[3];
    uint32_t tank_shown;
    float section[4];
    float backdrop[3];
    uint32_t transparent;
    float paint_slope[4];
    float color_map[COLOR_MAP_STOPS][4];
} Frame;

typedef struct PassInputs {
    float target_origin[2], target_size[2];
    float jitter[2], stride[2];
    Placement solid_to_tank;
    float solid_half[3];
    int32_t solid_kind;
    float solid_color[3], amount;
    float region[4];
} PassInputs;

/* Seen by the view's camera. */
Frame frame_create(const Subject *subject, const spume_view *view);
/* Replaces that camera with a host's. */
spume_status frame_use_matrices(Frame *frame, const Subject *subject, const spume_view *view,
                                const HostTarget *target, const float view_matrix[16],
                                const float projection[16], spume_error *error);

/* For points given in metres from `pose`. */
Placement frame_placement(const Subject *subject, Pose pose);
/* How many spacings the picture is high, at the tank's farthest corner. */
double frame_spacings_high(const Frame *frame);

static inline Vec load_vec(const float from[3]) {
    return vec(from[0], from[1], from[2]);
}

static inline void store_vec(float to[3], Vec from) {
    for (int axis = 0; axis < 3; axis++)
        to[axis] = (float)from.at[axis];
}

#endif
