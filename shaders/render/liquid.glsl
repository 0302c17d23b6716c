// Reads the liquid's surface, and the scene behind it, at a point of the picture.
#include "render/color.glsl"
#include "render/pixel.glsl"

layout(binding = SURFACE_UNIT) uniform sampler2D surfaces;
layout(binding = NORMAL_UNIT) uniform sampler2D normals;
layout(binding = THICKNESS_UNIT) uniform sampler2D thicknesses;
layout(binding = DYE_UNIT) uniform sampler2D dyes; // if MAPPED, the paint on walls
layout(binding = SCENE_UNIT) uniform sampler2D scene_colors;
layout(binding = SCENE_DEPTH_UNIT) uniform sampler2D scene_depths;

struct Surface {
    float cover; // of the pixel
    float depth, paint;
    vec3 normal; // in the eye's frame
    float bulk;  // 1 in a broad surface, 0 in a droplet or at an edge
};

// What a camera ray sees of the liquid.
struct Sight {
    vec4 light;
    float cover, depth;
};

const Sight NOTHING = Sight(vec4(0), 0, FAR_AWAY);

Surface surface_at(vec2 uv) {
    vec4 sampled = FULL ? sample_cubic(surfaces, uv) : textureLod(surfaces, uv, 0);
    vec4 normal = FULL ? sample_cubic(normals, uv) : textureLod(normals, uv, 0);
    vec3 values = sampled.xyz / max(sampled.w, 1e-6);
    float depth = max(values.x, 0.01 * camera.near);
    // Across the outline, presence changes by about 0.6 in a spacing.
    float inside = min(values.z, sampled.w - 0.5) / 0.6 *
                   pixels_per_spacing(camera, max(depth, camera.near), target_size.y);
    float cover = sampled.w < 0.01 ? 0 : clamp(0.5 + inside, 0.0, 1.0);
    return Surface(cover, depth, values.y, normalize(normal.xyz + vec3(0, 0, 1e-6)),
                   normal.w / max(sampled.w, 1e-6));
}

vec3 liquid_color(vec2 uv) {
    return DYED ? mixed_color(sample_cubic(dyes, uv)) : material_color;
}

// The surface's own paint is that of spheres in front of the wall, which are seen displaced.
float paint_on_wall(vec2 uv, Surface surface) {
    const float FALLBACK = 0.01;
    vec2 sums = sample_cubic(dyes, uv).xy;
    return (sums.x + FALLBACK * surface.paint) / (sums.y + FALLBACK);
}

vec4 scene_color(vec2 uv) {
    vec4 color = textureLod(scene_colors, uv - jitter / target_size, 0);
    return vec4(SRGB_SCENE ? from_srgb(color.rgb) : color.rgb, HOSTED ? 0 : color.a);
}

float scene_depth(vec2 uv) {
    return from_depth_buffer(fetch(scene_depths, ivec2(uv * target_size - jitter)).x);
}
