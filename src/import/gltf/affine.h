/* Maps that may scale, shear and mirror. */
#ifndef SPUME_IMPORT_GLTF_AFFINE_H
#define SPUME_IMPORT_GLTF_AFFINE_H

#include "base/vector.h"

#include <stdbool.h>

typedef struct Affine {
    Vec axes[3], shift;
} Affine;

static inline Affine affine_identity(void) {
    return (Affine){{vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)}, vec(0, 0, 0)};
}

/* From a 4 by 4 matrix, column after column. */
static inline Affine affine_from_matrix(const double *m) {
    return (Affine){{vec(m[0], m[1], m[2]), vec(m[4], m[5], m[6]), vec(m[8], m[9], m[10])},
                    vec(m[12], m[13], m[14])};
}

/* Scales, turns and then shifts. The turn is a quaternion (x, y, z, w) of any length. */
static inline Affine affine_from_parts(Vec scale, const double *turn, Vec shift) {
    double length = hypot(hypot(turn[0], turn[1]), hypot(turn[2], turn[3]));
    Quat unit = quat_identity();
    if (length > 0)
        unit = (Quat){turn[0] / length, turn[1] / length, turn[2] / length, turn[3] / length};
    Affine map = affine_identity();
    for (int axis = 0; axis < 3; axis++)
        map.axes[axis] = vec_scale(quat_rotate(unit, map.axes[axis]), scale.at[axis]);
    map.shift = shift;
    return map;
}

static inline Vec affine_stretch(const Affine *map, Vec way) {
    Vec sum = vec_add_scaled(vec_scale(map->axes[0], way.x), map->axes[1], way.y);
    return vec_add_scaled(sum, map->axes[2], way.z);
}

static inline Vec affine_apply(const Affine *map, Vec point) {
    return vec_add(affine_stretch(map, point), map->shift);
}

/* `inner`, then `outer`. */
static inline Affine affine_multiply(Affine outer, Affine inner) {
    for (int axis = 0; axis < 3; axis++)
        inner.axes[axis] = affine_stretch(&outer, inner.axes[axis]);
    inner.shift = affine_apply(&outer, inner.shift);
    return inner;
}

static inline bool affine_mirrors(const Affine *map) {
    return vec_dot(map->axes[0], vec_cross(map->axes[1], map->axes[2])) < 0;
}

#endif
