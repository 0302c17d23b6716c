#include "render/particle.glsl"
#include "render/surface.glsl"

out vec2 disc;
flat out vec2 sphere; // depth and radius
flat out vec3 velocity;
flat out float paint;

// Moves the layer on the floor down onto it, and those beside a wall a little way through it. Cut
// off by the tank, their spheres wet it with no gaps, and their rounded rim lies outside.
vec3 press_to_walls(vec3 center) {
    const vec3 SHIFT = vec3(0.95, 0.95, 0.5), REACH = vec3(4.5, 4.5, 2.0);
    vec3 gap = tank_half - abs(center);
    vec3 reach = clamp(tank_half, vec3(0.6), REACH);
    return center +
           sign(center) * SHIFT * reach / REACH * clamp((reach - gap) / (reach - 0.5), 0, 1);
}

void main() {
    vec3 center = to_eye(camera, press_to_walls(particle_center()));
    float depth = max(-center.z, 0.5 * camera.near);
    float radius = max(SPHERE_RADIUS, 1 / pixels_per_spacing(camera, depth, target_size.y));
    disc = quad_corner(gl_VertexID);
    sphere = vec2(depth, radius);
    velocity = particle_velocity;
    paint = MAPPED ? particle_paint() : 0.7 * particle_spray();
    gl_Position = depth > -center.z ? CULLED : sprite_corner(camera, center, radius * disc);
    gl_Position.z = 2 * depth_order(depth - radius) - 1;
}
