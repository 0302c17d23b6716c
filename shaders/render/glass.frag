// Adds up the faces of glass along each ray, for glaze.frag.
#include "render/glass.glsl"
#include "render/liquid.glsl"
#include "render/wall.glsl"

in vec3 point, normal;

layout(location = 0) out vec4 dimming; // the optical depths of the tint, and of what hides the rest
layout(location = 1) out vec4 shining; // the light of what hides it and its depth, times the latter
layout(location = 2) out vec4 bending; // the turn of the ray, and that times the depth

vec3 reflected(vec3 facing, vec3 view) {
    vec3 mirrored = reflect(view, facing);
    float cosine = -dot(view, facing);
    vec3 glint = 60 * highlight(facing, view, sun.back, 1200) * SUNLIGHT;
    float weakening = gl_FrontFacing ? 1 : 0.35; // as the second of two images
    vec3 mirror = fresnel(cosine, 0.04) *
                  (0.6 * surroundings(mirrored) + weakening * (lamps(mirrored) + glint));
    float grazing = 1 - smoothstep(0.15, 0.45, cosine);
    return mix(mirror, face_loss(cosine) * glass_edge_light(), 0.8 * grazing);
}

// How much of the face's pixel is liquid in front of it, and what that lets through.
vec4 liquid_before(vec2 uv, float depth, float cosine) {
    if (!LIQUID || FLAT)
        return vec4(1, 1, 1, 0);
    Surface surface = surface_at(uv);
    float sunk = depth - max(surface.depth, wall_at(uv, camera_ray(uv)).depth);
    float wetted = gl_FrontFacing ? 0 : 0.8 / max(cosine, 0.25); // see wall.frag
    float cover = sunk > -wetted ? surface.cover : 0;
    float path = clamp(sunk, 0.0, textureLod(thicknesses, uv, 0).x);
    vec3 passed = MAPPED ? vec3(0) : absorption(liquid_color(uv), path) * clarity(path);
    // Glass in liquid reflects little, as their refractive indices are near.
    return vec4(mix(vec3(1), 0.35 * passed, cover), cover);
}

void main() {
    vec2 uv = pixel_uv();
    float depth = depth_of(camera, point);
    if (!cut_to_floor(point) || depth > scene_depth(uv))
        discard;
    vec3 facing = facing_normal(normal), view = view_of(camera, point);
    float cosine = clamp(-dot(view, facing), 0.0, 1.0);
    vec4 liquid = liquid_before(uv, depth, cosine);

    float loss = FLAT ? 0.2 : face_loss(cosine), haze = FLAT ? amount : face_haze();
    vec3 frost = FLAT ? solid_color : shade_paint(solid_color, facing, view, SUNLIGHT);
    // A faint haze dims more than it scatters, and so lays no veil over dark liquid.
    vec3 light = (FLAT ? loss * HAZE : reflected(facing, view)) +
                 (1 - loss) * haze * frost * (FLAT ? 1 : smoothstep(-0.1, 0.5, amount));
    float cover = min(loss + (1 - loss) * haze, 0.999);
    float hiding = -log(1 - cover * most(liquid.rgb));
    float from_middle = depth_from_middle(camera, point);
    dimming = vec4((FLAT ? 2 : 1) * face_tint() * min(most(liquid.rgb) / 0.35, 1.0), hiding);
    shining = hiding * vec4(light / cover * liquid.rgb / max(most(liquid.rgb), 1e-6), from_middle);

    // Leaving turns a ray back as far as entering by that face would turn it.
    vec3 turn = refract(view, facing, 1 / GLASS_INDEX) - view;
    vec2 seen = (gl_FrontFacing ? 1 : -1) * (1 - liquid.a) *
                vec2(dot(turn, camera.right), dot(turn, camera.up));
    bending = vec4(seen, seen * from_middle);
}
