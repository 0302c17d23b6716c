// One face of a glass. All that it does to a ray is a sum over faces, so they need no order.
#include "render/cut.glsl"
#include "render/light.glsl"

const float GLASS_INDEX = 1.5;

// A wall has two faces, and together they give the solid's colour and opacity.
vec3 face_tint() {
    return 0.5 * optical_depth(solid_color);
}

float face_haze() {
    return 1 - sqrt(1 - amount);
}

// The share of the light that a face turns aside: more than Fresnel's near the outline, where the
// rest is caught in the wall, and less head on, where other faces send some of it back.
float face_loss(float cosine) {
    return max(fresnel(cosine, 0.018), 0.8 * (1 - smoothstep(0.05, 0.4, cosine)));
}
