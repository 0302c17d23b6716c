// Marks in the depth buffer the pixels that liquid may cover, so that only they pay for its
// shading.
#include "render/liquid.glsl"

void main() {
    if (textureLod(surfaces, pixel_uv(), 0).w == 0)
        discard;
}
