// The normal and the depth of the nearest solid, for the liquid to paint.
#include "render/cut.glsl"

in vec3 point, normal;

out vec4 result;

void main() {
    vec3 seen = point, facing = facing_normal(normal);
    if (!cut_to_tank(camera, seen, facing))
        discard;
    result = vec4(facing, depth_of(camera, seen));
    gl_FragDepth = window_depth(camera, seen);
}
