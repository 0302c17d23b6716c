// A solid's depth from the sun.
#include "render/cut.glsl"

in vec3 point, normal;

void main() {
    vec3 seen = point, facing = normal;
    if (!cut_to_tank(sun, seen, facing))
        discard;
    gl_FragDepth = window_depth(sun, seen);
}
