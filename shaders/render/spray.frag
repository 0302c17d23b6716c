#include "render/liquid.glsl"

in vec2 disc;
flat in vec4 speck;
flat in float speck_depth;

out vec4 result;

void main() {
    float shape = 1 - smoothstep(0.45, 1.0, length(disc));
    bool seen = speck_depth < scene_depth(pixel_uv());
    result = vec4(encode(speck.rgb), seen ? shape * speck.a : 0);
}
