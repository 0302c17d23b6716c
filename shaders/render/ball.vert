#include "render/particle.glsl"

out vec2 disc;
flat out vec4 ball; // centre in the eye's frame, and radius
flat out vec3 albedo;

void main() {
    vec3 center = to_eye(camera, particle_center());
    float depth = max(-center.z, camera.near + 0.5);
    float radius = max(0.5, 0.7 / pixels_per_spacing(camera, depth, target_size.y));
    disc = quad_corner(gl_VertexID);
    ball = vec4(center, radius);
    // Shades that stay with their particles show how the liquid mixes.
    float shade = 0.75 + 0.25 * random(uvec3(particle_id, 0, 0)).x;
    albedo = MAPPED ? map_color(particle_paint()) : shade * particle_color();
    bool hidden = depth > -center.z || particle_share() < 0.5;
    gl_Position = hidden ? CULLED : sprite_corner(camera, center, radius * disc);
}
