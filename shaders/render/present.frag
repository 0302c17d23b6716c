// The finished picture as sRGB, with half a step of noise against banding, and the legend over it.
// `stride` mirrors it. With an `amount` of 1, colours are not multiplied by alpha.
#include "render/color.glsl"
#include "render/pixel.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D picture;
layout(binding = BEHIND_UNIT) uniform sampler2D legend;

out vec4 result;

vec4 add_legend(vec4 light, vec2 uv) {
    vec2 place = (vec2(uv.x, 1 - uv.y) - region.xy) / max(region.zw, 1e-9);
    if (any(lessThan(place, vec2(0))) || any(greaterThanEqual(place, vec2(1))))
        return light;
    vec4 card = textureLod(legend, place, 0);
    return mix(light, vec4(from_srgb(card.rgb), 1), card.a);
}

void main() {
    vec2 uv = 0.5 + stride * (pixel_uv() - 0.5);
    float noise = random(uvec3(uv * target_size, 0)).x - 0.5;
    vec4 light = textureLod(picture, uv, 0);
    // A glint adds light and hides none, which alpha can say only by hiding as much.
    light = transparent ? vec4(light.rgb, clamp(most(light.rgb), light.a, 1.0))
                        : vec4(light.rgb + (1 - light.a) * backdrop, 1);
    light = add_legend(light, uv);
    vec3 color = light.rgb / max(light.a, 1e-3);
    color = SRGB_TARGET ? to_srgb(color) + 0.5 * noise / 255 : color;
    result = vec4(color * mix(light.a, 1.0, amount), light.a);
}
