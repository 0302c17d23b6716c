// The liquid's look in 2D: a sheet with a bright edge, which deepens away from the air.
#include "render/liquid.glsl"
#include "render/room.glsl"

// The thickness is blurred this widely (src/render/surface.c).
const float DEEPENING = 0.25; // tint lengths

// The share of a Gaussian blur that falls inside the tank, which makes up for the walls.
float share_inside(vec2 point, float deviation) {
    vec2 near = (tank_half.xz - point) / deviation, far = (tank_half.xz + point) / deviation;
    vec2 share = 0.5 * (tanh(0.85 * clamp(near, -9.0, 9.0)) + tanh(0.85 * clamp(far, -9.0, 9.0)));
    return max(share.x * share.y, 0.01);
}

Sight see_sheet(vec2 uv, Ray ray, float limit) {
    Surface surface = surface_at(uv);
    float depth = surface.depth;
    vec2 point = along(ray, depth).xz;
    vec2 past = abs(point - liquid_center.xz) - liquid_half.xz;
    float cover = max(past.x, past.y) < 0 && depth < limit ? surface.cover : 0;

    float fill =
        min(textureLod(thicknesses, uv, 0).x / share_inside(point, DEEPENING * tint_length), 1.0);
    float path = tint_length * (0.55 + 1.15 * fill * fill);
    // The floor and the lid cut the sheet off inside its rounded edge.
    vec3 normal = normalize(mix(vec3(0, 0, 1), surface.normal, smoothstep(0.3, 1.2, -past.y)));
    vec4 behind = HOSTED ? scene_color(uv) : panel(point - 1.5 * normal.xy);
    vec3 color = liquid_color(uv), albedo = liquid_albedo(color);
    // A rich colour is lit from within, or it would be black.
    vec3 glow = mix(0.9 * albedo, color, richness(color));
    vec4 light = mix(own(glow), filtered(behind, absorption(color, path)), 0.7 * clarity(path));
    light = MAPPED ? own(map_color(surface.paint))
                   : mix(light, own(foam_albedo(color)), 0.6 * surface.paint * surface.paint);
    float edge = smoothstep(0.35, 0.8, length(normal.xy));
    light = mix(light, filtered(light, 0.45 * (MAPPED ? vec3(1) : albedo)), 0.7 * edge);
    return Sight(light, cover, depth);
}
