#include "render/frame.glsl"

vec3 from_srgb(vec3 color) {
    color = max(color, 0.0);
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 to_srgb(vec3 light) {
    light = max(light, 0.0);
    return mix(12.92 * light, 1.055 * pow(light, vec3(1 / 2.4)) - 0.055, step(0.0031308, light));
}

// Rolls highlights off towards white and leaves the rest exact, so that mapped colours match their
// legend.
vec3 compress_highlights(vec3 light) {
    const float KNEE = 0.8;
    vec3 excess = max(light - KNEE, 0.0);
    return min(light, KNEE) + excess / (1 + excess / (1 - KNEE));
}

// Light as the target stores it.
vec3 encode(vec3 light) {
    return SRGB_TARGET ? to_srgb(light) : light;
}

float least(vec3 v) {
    return min(v.x, min(v.y, v.z));
}

float most(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

// Light that may come from a plain backdrop has a fourth component: the share of the backdrop that
// is in all three colours. The rest of the pixel is opaque. Such light is mixed as any other.
vec4 own(vec3 light) {
    return vec4(light, 0);
}

vec4 filtered(vec4 light, vec3 share) {
    return light * vec4(share, min(least(share), 1.0));
}

// As the picture holds it: without the backdrop, which so keeps its exact colour, and with alpha.
vec4 develop(vec4 light) {
    vec3 rest = max(light.rgb - light.a * backdrop, 0.0);
    return vec4(MAPPED ? min(rest, 1.0) : compress_highlights(rest), 1 - light.a);
}

// Colours mix by this, as dyes do.
vec3 optical_depth(vec3 color) {
    return -log(max(color, 0.002));
}

// From a sum of optical depths, with the sum of their weights last.
vec3 mixed_color(vec4 sums) {
    return sums.w > 0 ? exp(-sums.rgb / sums.w) : material_color;
}

// The share of light that is scattered in a spacing.
float turbidity() {
    return (0.16 + 12 * opacity * opacity / (1.02 - opacity)) / tint_length;
}

// The colour of light that the liquid scatters; in a clear one it has gone further.
vec3 liquid_albedo(vec3 color) {
    return (1 - 0.14 * opacity) * color * mix(color, vec3(1), sqrt(opacity));
}

vec3 foam_albedo(vec3 color) {
    return mix(vec3(0.95), color, 0.5 + 0.3 * opacity);
}

// The edges of glass are dark against a light backdrop, and light against a dark one.
vec3 glass_edge_light() {
    return vec3(0.6 * (1 - smoothstep(0.1, 0.4, PLAIN ? luminance(backdrop) : 0.2)));
}

vec3 map_color(float value) {
    float place = 16 * clamp(value, 0.0, 1.0);
    int below = min(int(place), 15);
    return from_srgb(mix(color_map[below].rgb, color_map[below + 1].rgb, place - below));
}

// Three numbers from 0 to 1 (pcg3d: Jarzynski and Olano 2020).
vec3 random(uvec3 seed) {
    uvec3 v = seed * 1664525u + 1013904223u;
    v.x += v.y * v.z, v.y += v.z * v.x, v.z += v.x * v.y;
    v ^= v >> 16u;
    v.x += v.y * v.z, v.y += v.z * v.x, v.z += v.x * v.y;
    return vec3(v >> 8u) / 16777216.0;
}
