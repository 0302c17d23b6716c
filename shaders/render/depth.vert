#include "render/particle.glsl"
#include "render/surface.glsl"

out vec2 disc;
flat out vec3 sphere; // depth, radius, and the share of that over which its edge is dithered
flat out vec3 velocity;
flat out float paint;

const float SLICE = 0.7; // half the thickness of the layer at a section

// Moves the layer on the floor down onto it, and those beside a wall a little way through it. Cut
// off by the tank, their spheres wet it with no gaps, and their rounded rim lies outside.
vec3 press_to_walls(vec3 center) {
    const vec3 SHIFT = vec3(0.95, 0.95, 0.5), REACH = vec3(4.5, 4.5, 2.0);
    vec3 gap = tank_half - abs(center);
    vec3 reach = clamp(tank_half, vec3(0.6), REACH);
    return center +
           sign(center) * SHIFT * reach / REACH * clamp((reach - gap) / (reach - 0.5), 0.0, 1.0);
}

// Liquid that has torn into single layers, as a falling stream does, is drawn out along its flight
// so that they join up again. Spray is also thinner.
vec2 streak(vec2 corner, float spray) {
    vec3 flight = rotate(particle_to_tank.rotation, particle_velocity);
    float speed = length(flight);
    vec2 seen = vec2(dot(flight, camera.right), dot(flight, camera.up)) / max(speed, 1e-6);
    float torn = (1 - smoothstep(0.7, 0.82, particle_density)) * smoothstep(0.2, 1.0, speed);
    return (1 - 0.27 * spray) * corner +
           (FLAT ? 0.6 * spray : 1.25 * torn) * dot(corner, seen) * seen;
}

void main() {
    float spray = FULL && !MAPPED ? particle_spray() : 0;
    vec3 center = particle_center();
    float past = past_section(center);
    center = mix(press_to_walls(center), center, particle_loneliness());
    if (past > -SLICE) // these make the cut face, with no gaps
        center += (0.2 - past) * section.xyz;
    center = to_eye(camera, center);
    float depth = max(-center.z, 0.5 * camera.near);
    float texel = 1 / pixels_per_spacing(camera, depth, target_size.y);
    float dithered = texel * (1 - smoothstep(0.25, 0.4, texel));
    float radius = max(SPHERE_RADIUS, texel) + 0.5 * dithered;
    disc = quad_corner(gl_VertexID);
    sphere = vec3(depth, radius, dithered / radius);
    velocity = particle_velocity;
    paint = MAPPED ? particle_paint() : spray;
    bool hidden = depth > -center.z || past > SLICE;
    gl_Position = hidden ? CULLED : sprite_corner(camera, center, radius * streak(disc, spray));
    gl_Position.z = 2 * depth_order(depth - radius) - 1;
}
