// Cuts each layer of liquid back to a smooth outline and rounds its edge. Where a layer ends in
// front of another, that one is continued underneath. The results are continuous, so that they can
// be magnified to a picture of any size.
#include "render/pixel.glsl"
#include "render/surface.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D slopes;

// Depth, paint, presence (positive inside the outline), and 1 to divide by after filtering.
layout(location = 0) out vec4 surface;
// The normal in the eye's frame, and bulk.
layout(location = 1) out vec4 normal;

const int MAX_TAPS = FULL ? 11 : 5;

// The shares of the disc around a texel.
struct Surroundings {
    float near, far, empty; // its own layer or one in front, a layer behind, and no liquid
    vec2 opening;           // points away from its own layer
    vec4 behind;            // the mean of the layer behind
};

float farness(vec4 center, float sampled, vec2 offset) {
    float expected = center.x + max(dot(center.zw, offset), 0.0);
    return smoothstep(LAYER_GAP, 2 * LAYER_GAP, sampled - expected);
}

bool near_an_edge(ivec2 texel, vec4 center, float scale) {
    bool found = fetch(slopes, texel).x == 0;
    for (int i = 0; i < 12; i++) {
        float angle = PI * i / 6;
        vec2 offset = (i % 3 == 1 ? 0.5 : 0.85) * OUTLINE_RADIUS * vec2(cos(angle), sin(angle));
        float sampled = fetch(slopes, texel + ivec2(round(scale * offset))).x;
        found = found || sampled == 0 || farness(center, sampled, offset) > 0;
    }
    return found;
}

Surroundings survey(ivec2 texel, vec4 center, float scale) {
    float radius = OUTLINE_RADIUS * scale;
    int pitch = int(ceil(radius / (MAX_TAPS + 1)));
    int taps = center.x > 0 && near_an_edge(texel, center, scale) ? int(radius) / pitch : 0;
    Surroundings around = Surroundings(0, 0, 0, vec2(0), vec4(0));
    for (int y = -taps; y <= taps; y++)
        for (int x = -taps; x <= taps; x++) {
            vec2 offset = pitch * vec2(x, y) / radius;
            float weight = max(1 - dot(offset, offset), 0.0);
            weight *= weight;
            vec4 sampled = fetch(slopes, texel + pitch * ivec2(x, y));
            float empty = sampled.x == 0 ? weight : 0;
            float far = weight * farness(center, sampled.x, OUTLINE_RADIUS * offset);
            around.near += weight - empty - far;
            around.far += far;
            around.empty += empty;
            around.opening += (empty + far) * offset;
            around.behind += far * sampled;
        }
    float total = max(around.near + around.far + around.empty, 1e-6);
    return Surroundings(around.near / total, around.far / total, around.empty / total,
                        around.opening / total, around.behind / max(around.far, 1e-6));
}

vec3 normal_of(vec4 sloped) {
    vec2 uv = pixel_uv();
    vec2 spacing =
        pixels_per_spacing(camera, max(sloped.x, camera.near), target_size.y) / target_size;
    vec3 point = eye_point(uv, sloped.x);
    vec3 across = eye_point(uv + 0.1 * vec2(spacing.x, 0), sloped.x + 0.1 * sloped.z) - point;
    vec3 upwards = eye_point(uv + 0.1 * vec2(0, spacing.y), sloped.x + 0.1 * sloped.w) - point;
    return normalize(cross(across, upwards));
}

// The outline also spans notches and pinholes, so an empty texel takes after liquid beside it.
vec4 nearest_liquid(ivec2 texel) {
    const ivec2 AROUND[8] = ivec2[](ivec2(2, 0), ivec2(-2, 0), ivec2(0, 2), ivec2(0, -2),
                                    ivec2(1, 1), ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1));
    vec4 found = fetch(slopes, texel);
    for (int i = 0; i < (FULL ? 16 : 8) && found.x == 0; i++)
        found = fetch(slopes, texel + (1 + i / 8) * AROUND[i % 8]);
    return found;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 center = nearest_liquid(texel);
    float scale = max(pixels_per_spacing(camera, max(center.x, camera.near), target_size.y), 1.1);
    Surroundings around = survey(texel, center, scale);
    surface = normal = vec4(0);
    if (center.x == 0)
        return;

    // At the outline of a straight edge, the opening has this length.
    const float FULL_OPENING = 0.15;
    vec2 rim = around.opening / max(length(around.opening), FULL_OPENING);
    rim *= 0.92 * length(rim);
    vec3 rounded = normalize(normal_of(center) * sqrt(1 - dot(rim, rim)) + vec3(rim, 0));

    float band = 0.6 / (OUTLINE_RADIUS * scale);
    float replaced = smoothstep(-band, band, OUTLINE_LEVEL - around.near) *
                     smoothstep(0.0, 0.3, around.far / max(around.far + around.empty, 1e-6));
    float presence = max(around.near - OUTLINE_LEVEL, around.far - around.empty);
    surface = vec4(mix(center.xy, around.behind.xy, replaced), presence, 1);
    normal = vec4(rounded, smoothstep(0.75, 1.0, around.near));
    if (replaced > 0)
        normal = mix(normal, vec4(normal_of(around.behind), 1), replaced);
}
