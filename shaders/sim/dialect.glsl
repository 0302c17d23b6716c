// The vocabulary of src/physics (see its README) for one particle per invocation, and the blocks
// that every simulation shader shares. The prelude that src/gpu/programs.c writes comes before it.

#define STRUCT(name) struct name
#define FUNCTION
#define AS_FLOAT(x) float(x)
#define AS_INT(x) int(x)
#define Float4 vec4
#define Int4 ivec4
#define fminf min
#define fmaxf max
#define sqrtf sqrt
#define ceilf ceil

#include "backend/control.h"
#include "backend/skin.h"

layout(std140, binding = 0) uniform ParamsBlock { Params params; };
layout(std140, binding = 1) uniform BoundaryBlock { Boundary boundary; };
// As DeviceReport in src/gpu/state.h.
#define REPORT Control control; Skin skin; uint sorts_so_far;
#ifdef WRITES_REPORT
layout(std140, binding = 0) buffer ReportBlock { REPORT };
#else
layout(std140, binding = 2) uniform ReportBlock { REPORT };
#endif

// x: the first item of this dispatch. y: the gate. z: the number of items, where the host knows it.
layout(location = 0) uniform uvec3 launch;

bool gate_is_open() {
    return launch.y == 0u || (launch.y == 1u ? control.stepping : control.solving) != 0;
}

#define Context int
#define Neighbour uint
#define real float
#define real3 vec3
#define real4 vec4
#define whole int
#define mask bool

#define PARAMS params
#define CONTROL control
#define BOUNDARY boundary
#define HAS(option) ((OPTIONS & (option)) != 0u)

#define splat(value) float(value)
#define splat3(value) (value).xyz
#define zero3() vec3(0.0)
#define make3 vec3
#define make4 vec4
#define add3(a, b) ((a) + (b))
#define sub3(a, b) ((a) - (b))
#define scale3(a, s) ((a) * (s))
#define madd3(a, b, s) ((a) + (b) * (s))
#define dot3 dot
#define cross3 cross
#define length3 length
#define root sqrt
#define lesser min
#define greater max
#define absolute abs
#define positive(value) max(value, 0.0)
#define saturate(value) clamp(value, 0.0, 1.0)
#define at_least(a, b) step(b, a)
#define below(a, b) ((a) < (b))
#define choose(selected, a, b) ((selected) ? (a) : (b))
#define choose3(selected, a, b) ((selected) ? (a) : (b))
#define both(a, b) ((a) && (b))
#define any_lane(selected) (selected)
#define LOWEST(value) (value)
#define HIGHEST(value) (value)
#define lowest_bit findLSB
#define to_whole(value) int(value)
#define whole_between(value, most) float(clamp(int(value), 0, most))
