// Adds up the dyes along each ray, each by how well it is seen from the surface.
#include "render/color.glsl"
#include "render/pixel.glsl"

layout(binding = SURFACE_UNIT) uniform sampler2D surfaces;

in vec2 disc;
flat in vec3 moments;
flat in vec4 dye;

out vec4 result;

void main() {
    float falloff = max(1 - dot(disc, disc), 0.0);
    float weight = falloff * falloff * moments.x;
    if (!FROM_SUN && !FLAT) {
        vec4 surface = textureLod(surfaces, pixel_uv(), 0);
        float sunk = surface.w > 0.01 ? dye.w - surface.x / surface.w : 0;
        // Even in a clear liquid the nearer dye counts more, or two of them would make black.
        float seen_depth = max(1 / (turbidity() + 4 / tint_length), 0.8);
        // What is well in front of the surface is beside this ray, in another layer.
        weight *= exp(-clamp(max(sunk / seen_depth, -2 - sunk), 0.0, 20.0));
    }
    result = weight * vec4(dye.rgb, 1);
}
