#include "render/frame.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;

out vec3 point, normal;

void main() {
    Lens lens = FROM_SUN ? sun : camera;
    point = place(solid_to_tank, vertex_position);
    normal = rotate(solid_to_tank.rotation, vertex_normal);
    if (FLAT) // in front of the liquid
        point.y = -4;
    gl_Position = lens.projection * vec4(to_eye(lens, point), 1);
    gl_Position.xy -= 2 * jitter / target_size * gl_Position.w;
}
