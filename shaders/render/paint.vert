// A particle paints the solids, or with LIQUID the walls that liquid is seen against. The pass's
// solid is a box around all solids.
#include "render/particle.glsl"

flat out vec4 reach; // the particle's centre, and how far it paints
flat out float paint;

bool is_out_of_reach() {
    bool from_solids =
        any(greaterThan(abs(reach.xyz - solid_to_tank.offset), solid_half + reach.w));
    bool from_walls = all(lessThan(abs(reach.xyz - liquid_center), liquid_half - reach.w)) ||
                      past_section(reach.xyz) > reach.w;
    return LIQUID ? from_walls && !GLASS : from_solids;
}

void main() {
    reach = vec4(particle_center(), FLAT ? 3.0 : 2.3); // in 2D, a band inside the outline
    paint = particle_paint();
    vec3 center = to_eye(camera, reach.xyz);
    bool hidden = -center.z < camera.near || is_out_of_reach();
    // Off the axis, a sphere looks larger than the disc through its centre.
    gl_Position =
        hidden ? CULLED : sprite_corner(camera, center, 1.15 * reach.w * quad_corner(gl_VertexID));
}
