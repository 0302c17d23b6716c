// The liquid's look in 3D: refraction, absorption, scattering, reflection and foam.
#include "render/liquid.glsl"
#include "render/room.glsl"

const float REFRACTIVE_INDEX = 1.33;

// Follows a ray over the scene's depth buffer, and gives the fraction of `reach` at which it meets
// something, or more than 1.
float march(Ray ray, float reach) {
    const int STEPS = FULL ? 12 : 6, HALVINGS = 5;
    float before = 0, after = 2;
    for (int i = 1; i <= STEPS && after > 1; i++) {
        vec3 place = project(camera, along(ray, reach * i / STEPS));
        float depth = scene_depth(place.xy);
        // Something far in front of the ray only hides it.
        if (place.z > depth && place.z < depth + 2 * reach / STEPS + 1)
            after = float(i) / STEPS;
        else
            before = float(i) / STEPS;
    }
    for (int i = 0; i < HALVINGS && after <= 1; i++) {
        float middle = 0.5 * (before + after);
        vec3 place = project(camera, along(ray, reach * middle));
        if (place.z > scene_depth(place.xy))
            after = middle;
        else
            before = middle;
    }
    return after;
}

// The light that comes from behind the liquid along a refracted ray. `path` is how far the ray runs
// in the liquid, and is shortened if it meets a solid.
vec3 transmitted(Ray inside, vec3 view, Crossing tank, float depth, inout float path) {
    // The far side's slope is unknown, so the ray keeps part of its turn: none of it through a wall.
    float to_wall = smoothstep(0.8, 1.0, path / max(tank.leave, 1e-3));
    Ray onward = Ray(along(inside, path), normalize(mix(inside.direction, view, 0.4 + 0.6 * to_wall)));
    vec2 pixel = pixel_size();
    vec3 light = HOSTED ? scene_color(pixel_uv()) : room(onward, vec2(pixel.x + pixel.y * (depth + path), pixel.y));
    if (!SOLIDS && !HOSTED)
        return light;

    float met = march(inside, path);
    vec3 place = project(camera, met <= 1 ? along(inside, met * path) : along(onward, 3 * (1 - to_wall)));
    float behind = scene_depth(place.xy);
    bool drawn = HOSTED || fetch(scene_depths, ivec2(place.xy * target_size - jitter)).x < 1;
    if (drawn && behind > (HOSTED ? depth : place.z - 4))
        light = scene_color(place.xy);
    path *= min(met, 1);
    return light;
}

// `thickness` is measured along the camera's ray, which has `room_left` before it leaves the tank.
vec3 shade_water(vec3 point, vec3 normal, vec3 view, Surface surface, float thickness, float room_left, float free) {
    bool submerged = surface.depth <= camera.near;
    Ray inside = Ray(point, submerged ? view : refract(view, normal, 1 / REFRACTIVE_INDEX));
    Crossing tank = cross_tank(inside);
    float to_wall = max(tank.leave, 0);
    // Liquid that fills the camera's ray is taken to fill the refracted one too.
    float filled = smoothstep(0.55, 0.9, (thickness + 1) / (room_left + 1));
    float path = mix(min(thickness, to_wall), to_wall, filled);
    vec3 behind = transmitted(inside, view, tank, surface.depth, path);

    vec3 sunlight = SUNLIGHT * (FULL && SOLIDS ? solid_shadow(point, normal) : 1);
    // Light spreads inside a cloudy liquid, and wraps round it.
    vec3 diffuse = ambient_light(normal) + 0.62 * sunlight * smoothstep(-0.5, 1.1, dot(normal, sun.back));
    vec3 albedo = liquid_color * mix(liquid_color, vec3(1), sqrt(opacity));
    vec3 light = mix(albedo * diffuse, behind * absorption(path + 0.04 * tint_length), clarity(path + 0.5));
    if (MAPPED)
        light = map_color(surface.paint) * mix(vec3(1), diffuse, 0.3);
    if (submerged)
        return light;

    vec3 mirrored = reflect(view, normal);
    vec3 around = mix(vec3(0.26, 0.29, 0.33), sky(mirrored), smoothstep(-0.15, 0.05, to_ground(mirrored).z));
    light = mix(light, around, (MAPPED ? 0.4 : 1) * fresnel(-dot(view, normal), 0.035));
    light += free * sunlight * (5 * highlight(normal, view, 1100) + 0.16 * highlight(normal, view, 70));
    float foam = MAPPED ? 0 : 0.55 * surface.paint * smoothstep(0.3, 3, thickness) * mix(0.5, 1, free);
    return mix(light, mix(vec3(0.92), liquid_color, 0.2) * diffuse, foam);
}

// The liquid in front of `limit` along a camera ray: its light and cover. `depth` is set to its own.
vec4 liquid_light(vec2 uv, Ray ray, float limit, out float depth) {
    Surface surface = surface_at(uv);
    Crossing tank = cross_tank(ray);
    float wall = max(tank.enter, camera.near);
    // Where the surface lies outside the tank, the wall is seen, with a narrow meniscus at its top.
    float free = smoothstep(0, 0.25, surface.depth - wall);
    depth = surface.depth = max(surface.depth, wall);
    float cover = depth < min(tank.leave, limit) ? surface.cover : 0;
    if (cover == 0)
        return vec4(0);

    float stretch = length(ray.direction);
    vec3 view = ray.direction / stretch;
    vec3 wall_normal = tank.enter > camera.near ? tank.enter_normal : -view;
    vec3 normal = normalize(mix(wall_normal, turn_from_eye(camera, surface.normal), free));
    normal = normalize(normal - view * max(dot(normal, view) + 0.05, 0)); // never facing away
    float thickness = stretch * textureLod(thicknesses, uv, 0).x;
    vec3 light = shade_water(along(ray, depth), normal, view, surface, thickness, stretch * (tank.leave - depth), free);
    return vec4(light, cover);
}
