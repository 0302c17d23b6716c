/* Brings the headers that are also GLSL into C. shaders/sim/dialect.glsl is its counterpart. */
#ifndef SPUME_BACKEND_SHARED_H
#define SPUME_BACKEND_SHARED_H

#include "base/vector.h"

#include <math.h>
#include <stdbool.h>

typedef unsigned int uint;

typedef struct Float4 {
    float x, y, z, w;
} Float4;

typedef struct Int4 {
    int x, y, z, w;
} Int4;

static inline Float4 float4_of(Vec xyz, double w) {
    return (Float4){(float)xyz.x, (float)xyz.y, (float)xyz.z, (float)w};
}

static inline Vec vec_of(Float4 value) {
    return vec(value.x, value.y, value.z);
}

#define STRUCT(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name
#define FUNCTION static inline __attribute__((always_inline))
#define AS_FLOAT(x) ((float)(x))
#define AS_INT(x) ((int)(x))

#include "backend/control.h"
#include "backend/layout.h"
#include "backend/skin.h"

#endif
