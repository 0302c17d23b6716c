// The sky, the sun, and the shadows of the liquid and the solids.
#include "render/color.glsl"

layout(binding = SUN_LIQUID_UNIT) uniform sampler2D sun_liquid;
layout(binding = SUN_SOLIDS_UNIT) uniform sampler2DShadow sun_solids;
layout(binding = SUN_DYE_UNIT) uniform sampler2D sun_dyes;
layout(binding = SUN_GLASS_UNIT) uniform sampler2D sun_glass;

// Before a plain backdrop, the light is a studio's, with no colour of its own.
const vec3 SUNLIGHT = PLAIN ? vec3(0.9) : vec3(1.0, 0.94, 0.84) * 0.95;
const vec3 SKYLIGHT = PLAIN ? vec3(0.45) : vec3(0.40, 0.46, 0.54);
const vec3 HAZE = PLAIN ? vec3(0.4) : vec3(0.58, 0.74, 0.86);
const vec3 ZENITH = PLAIN ? vec3(0.2) : vec3(0.17, 0.38, 0.74);
const vec3 CLOUD = PLAIN ? vec3(3.0) : vec3(1.9, 2.4, 2.6);
const vec3 GROUND = PLAIN ? vec3(0.05) : vec3(0.10, 0.18, 0.23);

vec3 to_ground(vec3 direction) {
    return rotate(tank_to_ground.rotation, direction);
}

vec3 turn_from_ground(vec3 direction) {
    return rotate(tank_to_ground.rotation * vec4(-1, -1, -1, 1), direction);
}

// From 0 for a pale liquid to 1 for one as deeply coloured as wine.
float richness(vec3 color) {
    return 1 - smoothstep(0.05, 0.3, luminance(color));
}

// What is left of light after `thickness` of liquid, which absorbs it by its colour. A strong dye
// takes all of its band of the spectrum in a thin layer, and from there on only darkens. By Beer's
// law on three primaries alone, a stream of wine would be mauve.
vec3 absorption(vec3 color, float thickness) {
    vec3 depths = optical_depth(color);
    float path = thickness / tint_length, rich = richness(color);
    float grey_path = path + 0.2 * rich * (1 - exp(-path / 0.1)) * max(1 - path, 0.0);
    float hue_path = mix(path, max(path, 1.3 * (1 - exp(-path / 0.05))), rich);
    return exp(-least(depths) * grey_path - (depths - least(depths)) * hue_path);
}

// The share of it that is not scattered.
float clarity(float thickness) {
    return exp(-turbidity() * thickness);
}

vec3 clear_sky(float height) {
    return mix(ZENITH, HAZE, exp(-4 * max(height, 0.0)));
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
    return mix(clear_sky(height), CLOUD, cloud * smoothstep(0.05, 0.4, height)) +
           0.8 * glow * SUNLIGHT;
}

// The same, with the ground.
vec3 surroundings(vec3 direction) {
    return mix(GROUND, sky(direction), smoothstep(-0.2, 0.05, to_ground(direction).z));
}

// Glass and dark liquid show their shape by long highlights, so two tall lamps go with the camera.
float lamps(vec3 direction) {
    vec3 d = to_ground(direction);
    vec2 right = normalize(to_ground(camera.right).xy + vec2(1e-6, 0));
    float bearing = atan(dot(d.xy, right), dot(d.xy, vec2(right.y, -right.x)) + 1e-6);
    float key = smoothstep(-1.5, -1.46, bearing) * (1 - smoothstep(-1.42, -1.15, bearing));
    float rim = 1 - smoothstep(0.03, 0.1, abs(bearing - 2.0));
    return (14 * key + 7 * rim) * smoothstep(-0.75, 0.0, d.z) * (1 - smoothstep(0.6, 0.8, d.z));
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
    if (BALLS)
        return vec3(exp(-thickness / 5));
    vec3 color = DYED ? mixed_color(textureLod(sun_dyes, place.xy, 0)) : material_color;
    return absorption(color, 0.45 * thickness) * clarity(thickness) * (1 - reflected) * focus;
}

// The glass along a sunbeam is taken to be at its mean depth.
vec3 glass_shadow(vec3 point) {
    vec4 beam = textureLod(sun_glass, project(sun, point).xy, 0);
    float past = depth_from_middle(sun, point) - beam.w / max(luminance(beam.rgb), 1e-4);
    return exp(-beam.rgb * smoothstep(-3.0, 0.0, past));
}

vec3 sunlight_at(vec3 point, vec3 normal) {
    vec3 light = SUNLIGHT;
    if (FULL && !HOSTED && (LIQUID || BALLS))
        light *= liquid_shadow(point);
    if (FULL && SOLIDS)
        light *= solid_shadow(point, normal);
    if (FULL && GLASS)
        light *= glass_shadow(point);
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
