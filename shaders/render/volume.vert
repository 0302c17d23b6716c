#include "render/particle.glsl"

out vec2 disc;
flat out vec3 moments;
flat out vec4 dye; // its optical depth, and the depth of its front

const float DYE_RADIUS = 2.1; // wide enough that single particles make no spots

void main() {
    Lens lens = FROM_SUN ? sun : camera;
    vec3 center = to_eye(lens, particle_center());
    float depth = max(-center.z, 0.5 * lens.near);
    float radius = max(DYED && !FROM_SUN ? DYE_RADIUS : 1.5,
                       1.8 / pixels_per_spacing(lens, depth, target_size.y));
    disc = quad_corner(gl_VertexID);
    // The fragment shader's kernel integrates to pi r^2 / 3, and a particle's volume is 1.
    float from_middle = depth + to_eye(lens, vec3(0)).z;
    moments = 3 * particle_share() / (PI * radius * radius) *
              vec3(1, from_middle, from_middle * from_middle);
    dye = vec4(optical_depth(particle_color()), depth - 1);
    bool hidden = depth > -center.z || moments.x == 0;
    gl_Position = hidden ? CULLED : sprite_corner(lens, center, radius * disc);
}
