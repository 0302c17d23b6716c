// The liquid's look in 3D: refraction, absorption, scattering, reflection and foam.
#include "render/liquid.glsl"
#include "render/room.glsl"
#include "render/wall.glsl"

const float REFRACTIVE_INDEX = 1.33;

// How far a ray runs over the scene's depth buffer before it meets something; at most `reach`.
// `lost` says that it passed out of sight on the way.
float march(Ray ray, float reach, out bool lost) {
    lost = false;
    const float STEPS = FULL ? 24 : 6, FINEST = 0.15, SKIN = 2.5;
    float travel = 0, pace = reach / STEPS;
    bool hidden = false; // by something well in front, which the ray passes behind
    for (int i = 0; i < STEPS + 24 && travel < reach; i++) {
        vec3 place = project(camera, along(ray, min(travel + pace, reach)));
        float buried = place.z - scene_depth(place.xy);
        if (buried > 0 && !hidden && pace > FINEST) {
            pace /= 2;
        } else if (buried > 0 && buried < SKIN && !hidden) {
            return min(travel + pace, 0.999 * reach);
        } else {
            hidden = buried > 0;
            lost = lost || hidden;
            travel += pace;
            pace = hidden ? reach / STEPS : min(1.2 * pace, reach / STEPS);
        }
    }
    return reach;
}

// The way of a refracted ray through the liquid.
struct Passage {
    Ray inside, onward;
    float run;     // from the surface to where `onward` starts
    float filled;  // how nearly the camera's ray is in liquid all the way
    float trapped; // how surely a wall reflects it totally, back into the liquid
};

// The camera's ray has `room_left` before it meets anything, and `thickness` of that is liquid; the
// refracted ray is taken to be as full.
Passage find_passage(Ray inside, vec3 view, float thickness, float room_left, float pooled) {
    float to_wall = max(cross_liquid_box(inside).leave, 0.0);
    float filled = smoothstep(0.5, 0.85, (thickness + 1) / (room_left + 1));
    float run = mix(min(thickness, to_wall), to_wall, filled * pooled);
    float trapped = filled * pooled * smoothstep(0.05, 0.2, -inside.direction.z);
    // The slope of the far side is unknown, so the ray is taken to keep most of its turn.
    vec3 heading = normalize(mix(inside.direction, view, 0.4 * (1 - trapped)));
    return Passage(inside, Ray(along(inside, run), heading), run, filled, trapped);
}

// 1 where a point of the free surface has a pool under it, and 0 in a splash.
float pool_under(vec3 point) {
    vec3 under = vec3(point.xy, max(point.z - 4, -tank_half.z));
    return smoothstep(1.0, 4.0, textureLod(thicknesses, project(camera, under).xy, 0).x);
}

// Whether the scene shows something there that room() does not.
bool is_drawn(vec2 uv) {
    return HOSTED || fetch(scene_depths, ivec2(uv * target_size - jitter)).x < 1;
}

// The light from behind the liquid, and the length of liquid that it passes.
vec4 transmitted(Passage passage, float depth, out float path) {
    Ray onward = passage.onward;
    float to_floor = (onward.origin.z + tank_half.z) / max(-onward.direction.z, 0.05);
    vec2 pixel = pixel_size();
    pixel.x += pixel.y * (depth + passage.run);
    vec4 light = HOSTED ? scene_color(pixel_uv()) : room(onward, pixel, passage.trapped);
    path = passage.run + (HOSTED ? 0 : passage.trapped * to_floor);
    if (!SOLIDS && !HOSTED)
        return light;

    bool lost;
    float run = march(passage.inside, passage.run, lost);
    vec3 place = project(camera, along(passage.inside, run));
    if (is_drawn(place.xy) &&
        (run < passage.run || scene_depth(place.xy) > (HOSTED ? depth : place.z))) {
        path = run;
        return scene_color(place.xy);
    }
    // Inside a vessel, the ray is soon lost behind its near side; the straight one stands in.
    vec2 uv = pixel_uv();
    if (lost && is_drawn(uv)) {
        path = clamp(scene_depth(uv) - depth, 0.0, passage.run);
        return scene_color(uv);
    }
    return light;
}

// A sheet or a droplet is a strong lens: it shows the sky at its foot, the bright floor at its top
// and the dark ground between them. The result is that light, and how much of the view it takes.
vec2 gathered_light(vec3 normal, vec3 view) {
    vec3 sideways = normal - view * dot(normal, view);
    vec3 heading = normalize(view - 1.5 * sideways);
    float height = to_ground(heading).z;
    float light = 0.22 + 1.15 * smoothstep(-0.2, 0.25, height) +
                  0.75 * smoothstep(0.62, 0.92, -height) +
                  1.5 * smoothstep(0.5, 1.0, dot(heading, sun.back));
    return vec2(light, mix(0.25, 1.0, smoothstep(0.05, 0.45, length(sideways))));
}

// The light that leaves the liquid's body, which `diffuse` falls on.
vec4 body_light(Passage passage, Surface surface, vec3 color, vec2 gathered, vec3 diffuse) {
    float path;
    vec4 behind = transmitted(passage, surface.depth, path);
    float airy = (1 - passage.filled) * (0.45 - 0.2 * exp(-passage.run / 2)) +
                 (0.25 - 0.1 * passage.filled) * (1 - surface.bulk);
    if (path < passage.run) // a solid in the liquid stays clear
        airy *= 0.3;
    // A thin body of a pale liquid is given some colour, to be seen at all.
    float rich = richness(color), tinge = tint_length * (1 - 0.6 * rich);
    if (!PLAIN && !HOSTED) // the sky has too little red in it to show wine as the eye does
        behind.rgb = mix(behind.rgb, vec3(luminance(behind.rgb)), 0.7 * rich);
    vec4 through =
        mix(filtered(behind, absorption(color, path + tinge * (0.26 - 0.14 * exp(-path / 4)))),
            own(gathered.x * absorption(color, 0.45 * tinge + 0.6 * path)), airy * gathered.y);
    // Light that is reflected inside a rich one keeps it from going black before a dark ground.
    through.rgb += 0.2 * rich * diffuse * absorption(color, 0.2 * tint_length + 0.6 * path);
    return mix(own(liquid_albedo(color) * diffuse), through, clarity(path + 0.5));
}

// Adds what the free surface reflects, or less of it for a wall.
vec4 add_reflections(vec4 light, vec3 normal, vec3 view, vec3 sunlight, bool free,
                     float rich) {
    float strength = MAPPED ? 0.1 : 1;
    vec3 mirrored = reflect(view, normal);
    // Where a dark liquid mirrors an even sky, it would look matte.
    vec3 around = (1 - 0.55 * rich) * surroundings(mirrored) +
                  (free && !MAPPED ? (PLAIN ? 1 : rich) * lamps(mirrored) : 0);
    light = mix(light, own(around),
                (free ? 1 : 0.5) * strength * fresnel(-dot(view, normal), 0.025));
    // The bright sky opposite the sun puts glints on the sides that face the camera.
    vec3 opposite = normalize(sun.back - 2.4 * turn_from_ground(vec3(to_ground(sun.back).xy, 0)) +
                              0.5 * camera.back);
    vec3 glints = sunlight * (5 * highlight(normal, view, sun.back, 1600) +
                              0.08 * highlight(normal, view, sun.back, 70)) +
                  0.8 * highlight(normal, view, opposite, 260);
    return free ? light + own(strength * glints) : light;
}

// The liquid nearer than the depth `limit` along a camera ray.
Sight see_water(vec2 uv, Ray ray, float limit) {
    Surface surface = surface_at(uv);
    float end = cross_liquid_box(ray).leave;
    Wall wall = wall_at(uv, ray);
    // Where the surface lies in front of the wall, the wall is seen.
    bool free = surface.depth > wall.depth;
    float meniscus = free ? 1 - smoothstep(0.1, 0.7, surface.depth - wall.depth) : 0;
    surface.depth = max(surface.depth, wall.depth);
    if (surface.cover == 0 || surface.depth >= min(end, limit))
        return NOTHING;
    if (MAPPED && !free) // a flat cut, which has exactly the legend's colours
        return Sight(own(map_color(paint_on_wall(uv, surface))), surface.cover, surface.depth);

    float stretch = length(ray.direction);
    vec3 view = ray.direction / stretch;
    vec3 point = along(ray, surface.depth);
    vec3 normal =
        normalize(mix(turn_from_eye(camera, surface.normal), wall.normal, free ? 0 : surface.bulk));
    normal = normalize(normal - view * max(dot(normal, view) + 0.05, 0.0)); // never facing away

    float thickness = stretch * textureLod(thicknesses, uv, 0).x;
    float room_left = stretch * (min(end, max(scene_depth(uv), surface.depth)) - surface.depth);
    float pooled = surface.bulk * (free ? pool_under(point) : 1);
    Ray inside = Ray(point, refract(view, normal, 1 / REFRACTIVE_INDEX));
    vec3 sunlight = SUNLIGHT * (FULL && SOLIDS ? solid_shadow(point, normal) : 1);
    // Light spreads inside a cloudy liquid, and wraps round it.
    vec3 diffuse =
        ambient_light(normal) + 0.6 * sunlight * smoothstep(-1.0, 1.2, dot(normal, sun.back));

    vec3 color = liquid_color(uv);
    vec4 light = MAPPED ? own(map_color(surface.paint) * mix(vec3(1), diffuse, 0.3))
                        : body_light(find_passage(inside, view, thickness, room_left, pooled),
                                     surface, color, gathered_light(normal, view), diffuse);
    // Near its outline, a stream reflects within itself all that would come from the backdrop.
    float slant = smoothstep(0.35 - 0.3 * richness(color), 0.9, 1 + dot(view, normal));
    float rim = free ? slant + 0.5 * (1 - surface.bulk) : 0;
    if (!MAPPED)
        light = filtered(light, vec3(1 - min(rim, 1.0) * clarity(tint_length) *
                                             max(0.75 * richness(color), PLAIN ? 0.5 : 0.0)));
    float foam =
        MAPPED ? 0 : 0.6 * smoothstep(0.15, 1.1, surface.paint) * smoothstep(-1.0, 5.0, thickness);
    // Bubbles scatter light so many times that foam is bright on every side.
    light = mix(light, own(foam_albedo(color) * (0.55 + 0.7 * diffuse)),
                max(foam, 0.22 * meniscus * (1 - 0.85 * richness(color))));
    return Sight(add_reflections(light, normal, view, sunlight, free, richness(color)),
                 surface.cover, surface.depth);
}
