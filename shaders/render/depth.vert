#include "render/particle.glsl"
#include "render/surface.glsl"

out vec2 disc;
flat out vec2 sphere; // depth and radius
flat out vec3 velocity;
flat out float paint;

// Moves the layer beside a wall onto it. Cut off by the tank, its spheres then wet the wall with no
// gaps, right into the corners.
vec3 press_to_walls(vec3 center) {
    vec3 gap = max(tank_half - abs(center), 0);
    return center + sign(center) * gap * (1 - smoothstep(0.7, 1.5, gap));
}

void main() {
    vec3 center = to_eye(camera, press_to_walls(particle_center()));
    float depth = max(-center.z, 0.5 * camera.near);
    float radius = max(SPHERE_RADIUS, 1 / pixels_per_spacing(camera, depth, target_size.y));
    disc = quad_corner(gl_VertexID);
    sphere = vec2(depth, radius);
    velocity = particle_velocity;
    paint = particle_paint();
    gl_Position = depth > -center.z ? CULLED : sprite_corner(camera, center, radius * disc);
    gl_Position.z = 2 * depth_order(depth - radius) - 1;
}
