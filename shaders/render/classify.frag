// Tells the free surface from liquid that lies against a wall, and finds where it foams. From here
// on, a negative depth is that of a wall with liquid behind it. Unless a quantity is mapped, paint
// is the amount of foam.
#include "render/pixel.glsl"
#include "render/surface.glsl"
#include "render/wall.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D fronts;
layout(binding = SECOND_UNIT) uniform sampler2D velocities;

out vec2 result;

// Air is trapped where nearby liquid moves in different ways (after Ihmsen et al. 2012). Second
// differences leave out steady stretching and turning, which stay glassy. The result is that, and
// the number of lines through the texel that have liquid on both sides.
vec2 churn(ivec2 texel, float depth) {
    const int PAIRS = 6;
    float reach = 2.2 * pixels_per_spacing(camera, depth, target_size.y);
    vec3 velocity = fetch(velocities, texel).xyz;
    vec2 sums = vec2(0);
    for (int i = 0; i < PAIRS; i++) {
        float angle = PI * (i + 0.5) / PAIRS;
        ivec2 offset = ivec2(round(reach * vec2(cos(angle), sin(angle))));
        vec2 depths = vec2(fetch(fronts, texel + offset).x, fetch(fronts, texel - offset).x);
        vec3 mean =
            0.5 * (fetch(velocities, texel + offset) + fetch(velocities, texel - offset)).xyz;
        if (all(greaterThan(depths, vec2(0))) && all(lessThan(abs(depths - depth), vec2(6))))
            sums += vec2(distance(mean, velocity) / PAIRS, 1);
    }
    return sums;
}

// A falling stream is stretched thin, and so has the density of spray. But it is whole and calm.
float foam_at(ivec2 texel, float depth, float spray) {
    vec2 around = churn(texel, depth);
    float violence = around.x / foam_speed;
    float torn = around.y == 0 ? 1 : smoothstep(0.04, 0.12, violence);
    return max(torn * spray, foam_amount * 0.9 * sqrt(smoothstep(0.15, 1.6, violence)));
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    result = fetch(fronts, texel).xy;
    float depth = result.x;
    if (depth == 0)
        return;
    if (!MAPPED && FULL && foam_amount > 0)
        result.y = foam_at(texel, depth, result.y);
    float wall = wall_at(pixel_uv(), camera_ray(pixel_uv())).depth;
    if (FLAT)
        result.x = -to_eye(camera, vec3(0)).z;
    else if (depth < wall)
        result.x = -wall;
}
