// The surroundings, traced: a glass tank with a tiled floor, on a plain under the sky; or a
// plain backdrop.
#include "render/light.glsl"

// A checker from 0 to 1, averaged over a square `blur` tiles wide.
float checker(vec2 p, float blur) {
    vec2 wave = 2 *
                (abs(fract((p - 0.5 * blur) / 2) - 0.5) - abs(fract((p + 0.5 * blur) / 2) - 0.5)) /
                blur;
    return 0.5 - 0.5 * wave.x * wave.y;
}

// The tiles start in a corner of the tank.
vec3 tile_color(vec2 point, float blur) {
    float pattern = checker((point + tank_half.xy) / tile, max(blur / tile, 1e-3));
    return mix(vec3(0.42, 0.44, 0.44), vec3(0.66, 0.66, 0.62), pattern);
}

vec3 ground_color(vec2 point, float blur) {
    float pattern = checker((point + tank_half.xy) / (4 * tile), max(blur / (4 * tile), 1e-3));
    return mix(vec3(0.050, 0.063, 0.084), vec3(0.062, 0.077, 0.101), pattern);
}

// It takes shadows where the ground would, unless it is to be cut out or is behind a figure.
vec4 plain_backdrop(vec3 ground_point, bool is_ground) {
    vec3 shade = sunlight_at(ground_point, turn_from_ground(vec3(0, 0, 1))) / SUNLIGHT;
    float strength = is_ground && !transparent && !MAPPED ? 0.5 : 0;
    return filtered(vec4(backdrop, 1), mix(vec3(1), shade, strength));
}

// What a ray with a unit direction sees. `pixel` is the size of a pixel at its origin, and how that
// grows with distance. As far as the ray is `trapped`, the walls mirror the floor.
vec4 room(Ray ray, vec2 pixel, float trapped) {
    vec3 start = place(tank_to_ground, ray.origin);
    vec3 heading = to_ground(ray.direction);
    float to_plain = max(start.z, 0.0) / max(-heading.z, 1e-5);
    if (PLAIN)
        return plain_backdrop(along(ray, to_plain), heading.z < 0);
    float to_floor = (tank_half.z + ray.origin.z) / max(-ray.direction.z, 1e-5);
    vec2 on_floor = along(ray, to_floor).xy;
    vec2 on_plain = (start + to_plain * heading).xy;
    bool within = all(lessThan(abs(on_floor), tank_half.xy));
    float floored = tank_shown && ray.direction.z < 0 && to_floor > -1 ? (within ? 1 : trapped) : 0;

    float travel = floored > 0.5 ? to_floor : to_plain;
    float incidence = max(floored > 0.5 ? -ray.direction.z : -heading.z, 0.02);
    float blur = (FULL ? 0.5 : 0.8) * (pixel.x + pixel.y * travel) / incidence;
    vec2 mirrored =
        abs(mod(on_floor - tank_half.xy, 4 * tank_half.xy) - 2 * tank_half.xy) - tank_half.xy;
    vec3 albedo = mix(ground_color(on_plain, blur), tile_color(mirrored, blur), floored);

    vec3 normal = floored > 0.5 ? vec3(0, 0, 1) : turn_from_ground(vec3(0, 0, 1));
    vec3 point = mix(along(ray, to_plain), vec3(mirrored, -tank_half.z), floored);
    vec3 lit = albedo * (SKYLIGHT + sunlight_at(point, normal) * max(dot(normal, sun.back), 0.0));

    float remoteness = max(length(on_plain) / length(tank_half) - 1.2, 0.0);
    float clearness = heading.z < 0 ? exp(-0.028 * remoteness) : 0;
    return own(mix(clear_sky(heading.z), lit, max(clearness, floored)));
}

// How much of a pixel the tank's twelve edges cover, along a camera ray as far as a depth.
float edge_cover(Ray ray, float farthest) {
    const vec4 U = vec4(-1, 1, -1, 1), V = vec4(-1, -1, 1, 1);
    float radius = 0.0011 * length(tank_half);
    float cover = 0;
    vec3 o = ray.origin, d = ray.direction, h = tank_half;
    for (int axis = 0; axis < 3; axis++) {
        vec4 u = U * h.x - o.x, v = V * h.y - o.y; // to the four edges along z
        float across = max(dot(d.xy, d.xy), 1e-12);
        vec4 depth = (u * d.x + v * d.y) / across;
        vec4 miss = abs(u * d.y - v * d.x) * inversesqrt(across);
        vec4 pixel = (camera.projection[3].w - camera.projection[2].w * max(depth, camera.near)) /
                     (0.5 * target_size.y * camera.projection[1].y);
        vec4 covers = clamp((radius - miss) / pixel + 0.5, vec4(0), min(2 * radius / pixel, 1.0)) *
                      step(abs(o.z + depth * d.z), vec4(h.z + radius)) * step(camera.near, depth) *
                      step(depth, vec4(farthest));
        cover = max(cover, max(max(covers.x, covers.y), max(covers.z, covers.w)));
        o = o.yzx, d = d.yzx, h = h.yzx;
    }
    return cover;
}

vec4 add_edges(vec4 light, Ray ray, float farthest) {
    bool on_light = PLAIN && luminance(backdrop) > 0.25;
    vec3 color = on_light ? vec3(0.05, 0.06, 0.07) : vec3(0.62, 0.72, 0.76);
    return mix(light, own(color), (on_light ? 0.8 : 0.55) * edge_cover(ray, farthest));
}

// For room(), along a camera ray.
vec2 pixel_size() {
    vec2 w = vec2(camera.projection[3].w, -camera.projection[2].w);
    return w / (0.5 * target_size.y * abs(camera.projection[1].y));
}

// In 2D, the tank is a tiled panel in a dark frame.
vec4 panel(vec2 point) {
    float pixel = pixel_size().x;
    vec2 past = abs(point) - tank_half.xz;
    float outside = max(past.x, past.y);
    float pattern = checker((point + tank_half.xz) / tile, max(pixel / tile, 1e-3));
    vec4 inside = own(mix(vec3(0.70, 0.72, 0.73), vec3(0.76, 0.77, 0.77), pattern));
    vec4 beyond = own(vec3(0.030, 0.037, 0.050));
    if (PLAIN)
        inside = beyond = vec4(backdrop, 1);
    float rim = 0.008 * length(tank_half.xz);
    vec4 around =
        mix(own(vec3(0.20, 0.23, 0.27)), beyond, clamp((outside - rim) / pixel + 0.5, 0.0, 1.0));
    return tank_shown ? mix(inside, around, clamp(outside / pixel + 0.5, 0.0, 1.0)) : inside;
}
