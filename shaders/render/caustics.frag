// Adds to the sun's view of the liquid how much it focuses the light: as a lens, it gathers light
// where its thickness has a crest, and spreads it in a trough.
#include "render/pixel.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D volume;

out vec4 result;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    result = fetch(volume, texel);
    float around = fetch(volume, texel + ivec2(1, 0)).x + fetch(volume, texel - ivec2(1, 0)).x +
                   fetch(volume, texel + ivec2(0, 1)).x + fetch(volume, texel - ivec2(0, 1)).x;
    float scale = pixels_per_spacing(sun, 1, target_size.y);
    result.w = (4 * result.x - around) * scale * scale;
}
