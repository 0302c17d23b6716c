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

// The colour of light that the liquid scatters; in a clear one it has gone further.
vec3 liquid_albedo() {
    return (1 - 0.14 * opacity) * liquid_color * mix(liquid_color, vec3(1), sqrt(opacity));
}

vec3 foam_albedo() {
    return mix(vec3(0.95), liquid_color, 0.5 + 0.3 * opacity);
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
