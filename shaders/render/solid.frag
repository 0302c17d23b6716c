#include "render/cut.glsl"
#include "render/light.glsl"
#include "render/pixel.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D paints;

in vec3 point, normal;

out vec4 result;

// The mapped value and how wet it is there, from those texels around that show the same face.
vec2 paint_at(vec3 seen) {
    vec2 place = pixel_uv() * textureSize(paints, 0);
    vec2 sums = vec2(0);
    float total = 1e-9;
    for (int i = 0; i < 9; i++) {
        ivec2 texel = ivec2(place) + ivec2(i % 3, i / 3) - 1;
        vec3 paint = fetch(paints, texel).xyz;
        vec2 tent = max(1.5 - abs(texel + 0.5 - place), 0.0);
        float apart = paint.y > 0 ? paint.z / paint.y - depth_from_middle(camera, seen) : 0;
        float weight = tent.x * tent.y / (1 + apart * apart * apart * apart);
        sums += weight * paint.xy;
        total += weight;
    }
    return vec2(sums.x / max(sums.y, 1e-9), smoothstep(0.3, 0.7, sums.y / total));
}

void main() {
    vec3 seen = point, facing = facing_normal(normal);
    if (!cut_to_tank(camera, seen, facing))
        discard;
    vec3 view = view_of(camera, seen);
    vec3 light =
        FLAT ? solid_color : shade_paint(solid_color, facing, view, sunlight_at(seen, facing));
    if (PAINTED) { // with just enough shading to show the shape
        vec2 paint = paint_at(seen);
        light = mix(light, map_color(paint.x) * (0.8 - 0.2 * dot(facing, view)), paint.y);
    }
    result = own(light);
    gl_FragDepth = window_depth(camera, seen);
}
