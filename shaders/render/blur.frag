// One direction of a Gaussian blur of `amount` texels.
#include "render/pixel.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D image;

out vec4 result;

void main() {
    vec2 uv = pixel_uv();
    // Each read falls between two texels, and so takes in both.
    int taps = int(ceil(1.4 * amount));
    vec4 sum = textureLod(image, uv, 0);
    float total = 1;
    for (int i = 1; i <= taps; i++) {
        vec2 x = vec2(2 * i - 1, 2 * i) / amount;
        vec2 weights = exp(-0.5 * x * x);
        float weight = weights.x + weights.y;
        vec2 offset = (2 * i - weights.x / weight) * stride / target_size;
        sum += weight * (textureLod(image, uv + offset, 0) + textureLod(image, uv - offset, 0));
        total += 2 * weight;
    }
    result = sum / total;
}
