#include "render/light.glsl"

in vec3 point, normal;

out vec4 result;

void main() {
    if (FLAT && any(greaterThan(abs(point.xz), tank_half.xz)))
        discard;
    vec3 view = normalize(point - camera.eye);
    // Open and flipped meshes show their backs.
    vec3 facing = (gl_FrontFacing ? 1 : -1) * normal / max(length(normal), 1e-6);
    vec3 light = shade_paint(solid_color, facing, view, sunlight_at(point, facing));
    result = vec4(FLAT ? solid_color : light, 1);
}
