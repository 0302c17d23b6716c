// The sky, the sun, and the shadows of the liquid and the solids.
#include "render/color.glsl"

layout(binding = SUN_LIQUID_UNIT) uniform sampler2D sun_liquid;
layout(binding = SUN_SOLIDS_UNIT) uniform sampler2DShadow sun_solids;

const vec3 SUNLIGHT = vec3(1.0, 0.94, 0.84) * 0.95;
const vec3 SKYLIGHT = vec3(0.40, 0.46, 0.54);
const vec3 HAZE = vec3(0.58, 0.74, 0.86);

vec3 to_ground(vec3 direction) {
    return rotate(tank_to_ground.rotation, direction);
}

vec3 turn_from_ground(vec3 direction) {
    return rotate(tank_to_ground.rotation * vec4(-1, -1, -1, 1), direction);
}

// What is left of light after `thickness` of liquid: absorbed by its colour, and scattered.
vec3 absorption(float thickness) {
    return exp(log(max(liquid_color, 0.002)) * thickness / tint_length);
}

float clarity(float thickness) {
    float turbidity = 0.16 + 12 * opacity * opacity / (1.02 - opacity);
    return exp(-turbidity * thickness / tint_length);
}

vec3 clear_sky(float height) {
    return mix(vec3(0.17, 0.38, 0.74), HAZE, exp(-4 * max(height, 0.0)));
}

// To reflect; the sun's disc is drawn as a highlight. `direction` is a unit vector.
vec3 sky(vec3 direction) {
    vec3 d = to_ground(direction);
    float height = max(d.z, 0.0);
    // A few soft clouds give the waves something to reflect.
    vec2 p = 2.2 * d.xy / (height + 0.3);
    p += 0.6 * sin(1.3 * p.yx + vec2(0.4, 2.0));
    float cloud = smoothstep(0.25, 0.7, sin(p.x + 0.7) * sin(1.2 * p.y + 2.4));
    float glow = pow(max(dot(direction, sun.back), 1e-6), 10.0);
    return mix(clear_sky(height), vec3(1.9, 2.4, 2.6), cloud * smoothstep(0.05, 0.4, height)) +
           0.8 * glow * SUNLIGHT;
}

float solid_shadow(vec3 point, vec3 normal) {
    vec2 texel = 1.0 / textureSize(sun_solids, 0);
    float texel_length = 2 * texel.y / sun.projection[1].y;
    vec4 clip = sun.projection * vec4(to_eye(sun, point + 4 * texel_length * normal), 1);
    vec3 place = vec3(0.5 + 0.5 * clip.xy, min(0.5 + 0.5 * clip.z, 0.9999));
    float lit = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            lit += textureLod(sun_solids, place + vec3(x * texel.x, y * texel.y, 0), 0);
    return lit / 9;
}

// The liquid along a sunbeam is taken as one slab with the same moments.
vec3 liquid_shadow(vec3 point) {
    vec3 place = project(sun, point);
    vec4 beam = textureLod(sun_liquid, place.xy, 0);
    vec2 moments = beam.yz / max(beam.x, 1e-4);
    float slab = sqrt(12 * max(moments.y - moments.x * moments.x, 0.3));
    float past_middle = place.z + to_eye(sun, vec3(0)).z - moments.x;
    float share = smoothstep(-0.6, 0.6, past_middle / slab);
    float thickness = beam.x * share;
    // The crease in the thickness at a wall is no lens.
    vec2 reach = max(abs(point.xy), abs(point.xy + beam.x * sun.back.xy));
    vec2 clear = smoothstep(1.5, 6.0, tank_half.xy - reach);
    float focus = 1 + share * clear.x * clear.y * clamp(2.6 * beam.w, -0.35, 1.2);
    float reflected = 0.3 * (1 - exp(-thickness));
    if (!LIQUID) // solid balls
        return vec3(exp(-thickness / 5));
    return absorption(0.45 * thickness) * clarity(thickness) * (1 - reflected) * focus;
}

vec3 sunlight_at(vec3 point, vec3 normal) {
    vec3 light = SUNLIGHT;
    if (FULL && !HOSTED)
        light *= liquid_shadow(point);
    if (FULL && SOLIDS)
        light *= solid_shadow(point, normal);
    return light;
}

// From the sky above, and from the ground and the side opposite the sun.
vec3 ambient_light(vec3 normal) {
    float upness = 0.5 + 0.5 * to_ground(normal).z;
    float fill = max(dot(to_ground(normal).xy, -to_ground(sun.back).xy), 0.0);
    return mix(vec3(0.26, 0.25, 0.24), SKYLIGHT, upness) + 0.42 * fill;
}

// Schlick's approximation.
float fresnel(float cosine, float head_on) {
    float m = clamp(1 - cosine, 0.0, 1.0);
    return mix(head_on, 1.0, m * m * m * m * m);
}

// Blinn-Phong, with a peak of 1.
float highlight(vec3 normal, vec3 view, vec3 to_light, float sharpness) {
    vec3 halfway = to_light - view;
    return exp(sharpness * (dot(normal, halfway) / max(length(halfway), 1e-6) - 1));
}

// A painted surface, seen along the unit vector `view`.
vec3 shade_paint(vec3 albedo, vec3 normal, vec3 view, vec3 sunlight) {
    vec3 light = ambient_light(normal) + sunlight * max(dot(normal, sun.back), 0.0);
    return albedo * light + 0.25 * sunlight * highlight(normal, view, sun.back, 60) +
           0.2 * HAZE * fresnel(-dot(normal, view), 0.02);
}
