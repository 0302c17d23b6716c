// The finished picture as sRGB, with half a step of noise against banding. `stride` mirrors it.
#include "render/color.glsl"
#include "render/pixel.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D picture;

out vec4 result;

void main() {
    vec2 uv = 0.5 + stride * (pixel_uv() - 0.5);
    float noise = random(uvec3(uv * target_size, 0)).x - 0.5;
    vec3 light = textureLod(picture, uv, 0).rgb;
    result = vec4(SRGB_TARGET ? to_srgb(light) + 0.5 * noise / 255 : light, 1);
}
