// The pass's solid is a box around all that can be painted.
#include "render/particle.glsl"

flat out vec4 reach; // the particle's centre, and how far it paints
flat out float paint;

void main() {
    reach = vec4(particle_center(), FLAT ? 3.0 : 1.8); // in 2D, a band inside the outline
    paint = particle_paint();
    vec3 center = to_eye(camera, reach.xyz);
    bool hidden = -center.z < camera.near ||
                  any(greaterThan(abs(reach.xyz - solid_to_tank.offset), solid_half + reach.w));
    // Off the axis, a sphere looks larger than the disc through its centre.
    gl_Position =
        hidden ? CULLED : sprite_corner(camera, center, 1.15 * reach.w * quad_corner(gl_VertexID));
}
