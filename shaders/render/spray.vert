// Specks of foam and spray, `amount` to a particle. Each keeps its place beside its particle, and
// grows in with the violence of the flow, so that they need no state of their own.
#include "render/particle.glsl"

layout(binding = SURFACE_UNIT) uniform sampler2D surfaces;

out vec2 disc;
flat out vec4 speck; // colour and opacity
flat out float speck_depth;

const int CORNERS[6] = int[](0, 1, 2, 3, 2, 1); // two triangles, or the first four as a strip

void main() {
    vec3 scatter = 2 * random(uvec3(particle_id, gl_VertexID / 6, 1)) - 1;
    vec3 chance = random(uvec3(particle_id, gl_VertexID / 6, 2));
    vec3 center = particle_center();
    vec3 place = project(camera, center);
    vec4 surface = textureLod(surfaces, place.xy, 0);
    surface.xyz /= max(surface.w, 1e-6);

    // Foam lies on a churned surface, with bubbles under it; spray leaves fast, torn liquid.
    float sunk = FLAT || surface.w < 0.5 ? 0 : max(place.z - surface.x - 1.5, 0.0);
    float foam = smoothstep(0.2, 1.0, surface.y) * exp(-sunk / 4);
    float spray = min(particle_spray(), surface.w < 0.5 ? 1.0 : 2 * max(surface.y - 0.15, 0.0));
    float grown = smoothstep(0.0, 0.25, max(foam, 0.9 * spray) - chance.x);

    // Spray trails along its flight.
    vec3 flight =
        rotate(particle_to_tank.rotation, particle_velocity) / max(length(particle_velocity), 1e-6);
    center += (0.75 + 0.3 * spray) * scatter * vec3(1, FLAT ? 0 : 1, 1) +
              spray * (2 - 6 * chance.z) * flight;
    vec3 eye = to_eye(camera, center);
    speck_depth = max(-eye.z, camera.near);
    float radius =
        grown * (0.035 + 0.05 * chance.y * chance.y * chance.y) * sqrt(MAX_SPECKS / amount);
    // A speck smaller than a pixel is drawn as a fainter pixel.
    float drawn = max(radius, 0.9 / pixels_per_spacing(camera, speck_depth, target_size.y));
    speck = vec4(mix(vec3(0.97), particle_color(), min(0.08 + 0.1 * sunk + 0.3 * opacity, 1.0)),
                 0.85 * exp(-sunk / 6) * radius * radius / (drawn * drawn));

    disc = quad_corner(CORNERS[gl_VertexID % 6]);
    bool hidden = grown == 0 || speck_depth > -eye.z ||
                  any(greaterThan(abs(center - liquid_center), liquid_half));
    gl_Position = hidden ? CULLED : sprite_corner(camera, eye, 1.3 * drawn * disc);
}
