// Tells the free surface from liquid that lies against a wall, and finds where it foams. From here
// on, a negative depth is that of a wall with liquid behind it. Unless a quantity is mapped, paint
// is the amount of foam.
#include "render/pixel.glsl"
#include "render/surface.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D fronts;
layout(binding = VELOCITY_UNIT) uniform sampler2D velocities;

out vec2 result;

// Air is trapped where nearby liquid moves in different ways (after Ihmsen et al. 2012). Second
// differences leave out steady stretching and turning, which stay glassy.
float churn(ivec2 texel, float depth) {
    const int PAIRS = 6;
    float reach = 2.2 * pixels_per_spacing(camera, depth, target_size.y);
    vec3 velocity = fetch(velocities, texel).xyz;
    float sum = 0;
    for (int i = 0; i < PAIRS; i++) {
        float angle = PI * (i + 0.5) / PAIRS;
        ivec2 offset = ivec2(round(reach * vec2(cos(angle), sin(angle))));
        vec2 depths = vec2(fetch(fronts, texel + offset).x, fetch(fronts, texel - offset).x);
        vec3 mean =
            0.5 * (fetch(velocities, texel + offset) + fetch(velocities, texel - offset)).xyz;
        if (all(greaterThan(depths, vec2(0))) && all(lessThan(abs(depths - depth), vec2(6))))
            sum += distance(mean, velocity);
    }
    return sum / PAIRS;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    result = fetch(fronts, texel).xy;
    float depth = result.x;
    if (depth == 0)
        return;
    if (!MAPPED)
        result.y = FULL ? max(result.y,
                              0.9 * sqrt(smoothstep(0.15, 1.6, churn(texel, depth) / foam_speed)))
                        : 0;
    float wall = max(cross_tank(camera_ray(pixel_uv())).enter, camera.near);
    if (FLAT)
        result.x = -to_eye(camera, vec3(0)).z;
    else if (depth < wall)
        result.x = -wall;
}
