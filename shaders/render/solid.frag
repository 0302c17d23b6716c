#include "render/cut.glsl"
#include "render/light.glsl"

in vec3 point, normal;

out vec4 result;

void main() {
    vec3 seen = point;
    // Open and flipped meshes show their backs.
    vec3 facing = (gl_FrontFacing ? 1 : -1) * normal / max(length(normal), 1e-6);
    if (!cut_to_tank(camera, seen, facing))
        discard;
    vec3 light =
        shade_paint(solid_color, facing, normalize(seen - camera.eye), sunlight_at(seen, facing));
    result = vec4(FLAT ? solid_color : light, 1);
    gl_FragDepth = window_depth(camera, seen);
}
