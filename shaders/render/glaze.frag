// Puts the glass over one sample of the picture. Turns are taken as small, so by some depth the
// faces have moved a ray by the sum of their turns, each times the way from it to there.
#include "render/liquid.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D dimmings;
layout(binding = SECOND_UNIT) uniform sampler2D shinings;
layout(binding = THIRD_UNIT) uniform sampler2D bendings;
layout(binding = BEHIND_UNIT) uniform sampler2D behind;

out vec4 result;

// Of the liquid, a solid or the floor, but no more than `farthest`.
float depth_behind(vec2 uv, float farthest) {
    Ray ray = camera_ray(uv);
    float to_floor = (tank_half.z + ray.origin.z) / max(-ray.direction.z, 1e-6);
    float depth = min(min(scene_depth(uv), farthest), to_floor > 0 ? to_floor : FAR_AWAY);
    if (!LIQUID)
        return depth;
    Surface surface = surface_at(uv);
    return mix(depth, min(surface.depth, depth), surface.cover);
}

vec2 refracted(vec2 uv, vec4 bending, float glass_depth) {
    float middle = depth_of(camera, vec3(0));
    float depth = depth_behind(uv, middle + glass_depth + 0.3 * length(tank_half));
    vec2 shift = (bending.xy * (depth - middle) - bending.zw) *
                 pixels_per_spacing(camera, max(depth, camera.near), 1.0);
    shift /= 1 + length(shift) / 0.25;
    vec2 moved = 1 - abs(1 - abs(uv + shift * vec2(target_size.y / target_size.x, 1)));
    // A solid in front of the glass is not seen through it.
    return scene_depth(moved) < min(middle + glass_depth, scene_depth(uv)) - 1 ? uv : moved;
}

// A ray that is turned far, as in a rim or a stem, brings light from outside the picture.
vec4 see_through(vec2 uv, vec4 bending, float glass_depth) {
    vec4 light = textureLod(behind, refracted(uv, bending, glass_depth) - jitter / target_size, 0);
    float dry = LIQUID ? 1 - surface_at(uv).cover : 1;
    float lost = 0.7 * dry * smoothstep(0.2, 0.9, length(bending.xy));
    return mix(light, own(glass_edge_light()), lost);
}

// In 2D, the outline is all that shows its shape.
float outline(ivec2 texel) {
    int width = max(int(target_size.y / 400), 1);
    for (int i = 0; i < 4; i++)
        if (fetch(dimmings, texel + (i < 2 ? width : -width) * ivec2(i & 1, 1 - (i & 1))).a == 0)
            return 1;
    return 0;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 dimming = fetch(dimmings, texel), light = fetch(behind, texel);
    if (dimming.a > 0) {
        vec4 shining = fetch(shinings, texel) / dimming.a;
        if (!FLAT)
            light = see_through(pixel_uv(), fetch(bendings, texel), shining.a);
        light = mix(own(shining.rgb), filtered(light, exp(-dimming.rgb)), exp(-dimming.a));
        if (FLAT)
            light = mix(light, own(vec3(0.12, 0.16, 0.19)), outline(texel));
    }
    result = amount * develop(light);
}
