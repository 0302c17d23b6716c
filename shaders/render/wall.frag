// The face by which a ray leaves glass just before the liquid, as a normal and a depth.
#include "render/cut.glsl"
#include "render/pixel.glsl"
#include "render/surface.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D fronts;

in vec3 point, normal;

out vec4 result;

// Along the normal: how far spheres reach into the glass, and how far inside it they leave no gaps.
const float OVERLAP = 0.8, INSET = 0.6;

void main() {
    vec3 facing = facing_normal(normal);
    float slant = 1 / max(-dot(facing, view_of(camera, point)), 0.25);
    float depth = depth_of(camera, point);
    float gap = fetch(fronts, ivec2(gl_FragCoord.xy)).x - depth;
    if (gl_FrontFacing || gap < -OVERLAP * slant || gap > INSET * slant + 3 * LAYER_GAP)
        discard;
    result = vec4(facing, depth + INSET * slant);
    gl_FragDepth = 0.999 - depth_order(depth); // the last one counts
}
