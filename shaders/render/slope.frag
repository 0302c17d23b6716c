// Fits a plane to the smoothed depths around each texel. That gives the surface's slope, and clears
// the streaks that filtering one direction at a time leaves beside edges.
#include "render/pixel.glsl"
#include "render/surface.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D depths;

out vec4 result; // depth, paint, and the depth's change per spacing to the right and upwards

const int TAPS = FULL ? 2 : 1;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec2 center = fetch(depths, texel).xy;
    float depth = abs(center.x);
    float scale = pixels_per_spacing(camera, max(depth, camera.near), target_size.y);
    int pitch = max(int(0.6 * scale / TAPS + 0.5), 1);

    // The normal equations for depth = a + b x + c y, with a little damping of the slopes.
    mat3 moments = mat3(1e-6, 0, 0, 0, 1e-3, 0, 0, 0, 1e-3);
    vec3 sums = vec3(0);
    int side = 2 * TAPS + 1;
    for (int i = 0; i < side * side && depth > 0; i++) {
        ivec2 tap = ivec2(i % side, i / side) - TAPS;
        // Walls and the free surface are fitted apart.
        float sampled = sign(center.x) * fetch(depths, texel + pitch * tap).x;
        vec3 basis = vec3(1, pitch * vec2(tap) / scale);
        float range = center.x < 0 ? FAR_AWAY : LAYER_GAP * (0.5 + length(basis.yz));
        float weight = exp(-dot(vec2(tap), vec2(tap)) / (TAPS * TAPS)) * step(1e-9, sampled) *
                       (1 - smoothstep(0.7 * range, range, abs(sampled - depth)));
        moments += weight * outerProduct(basis, basis);
        sums += weight * (sampled - depth) * basis;
    }
    vec3 plane = inverse(moments) * sums;
    // Liquid against a wall lies well in front of it, for the shading pass to cut off.
    float fitted = center.x < 0 ? depth - 1 - 0.5 * length(plane.yz) : depth + plane.x;
    result = vec4(depth == 0 ? 0 : max(fitted, 0.01 * camera.near), center.y, plane.yz);
}
