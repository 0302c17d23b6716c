// For vertex shaders that draw a quad for each instance of the simulation's buffers.
#include "render/color.glsl"

layout(location = 0) in vec3 particle_position;
layout(location = 1) in vec3 particle_velocity;
layout(location = 2) in float particle_density;
layout(location = 3) in float particle_pressure;
layout(location = 4) in uint particle_id;
layout(location = 5) in float particle_dye;

const vec4 CULLED = vec4(2, 2, 2, 1);

vec3 particle_center() {
    return place(particle_to_tank, particle_position);
}

// The dye is as src/base/dye.h has it.
vec3 particle_color() {
    if (!DYED || particle_dye == 0)
        return material_color;
    return from_srgb(unpackUnorm4x8(uint(particle_dye) - 1u).bgr);
}

// The share of it that a section leaves.
float particle_share() {
    return clamp(0.5 - past_section(particle_center()), 0.0, 1.0);
}

// The mapped quantity: 0 to 1 over the colour range.
float particle_paint() {
    vec3 quantities = vec3(length(particle_velocity), particle_pressure, particle_density);
    return dot(paint_weights, quantities) + paint_offset;
}

// From 0 at a smooth surface to 1 for a particle with no neighbours.
float particle_loneliness() {
    return 1 - smoothstep(FLAT ? 0.46 : 0.33, 0.7, particle_density);
}

// From 0 to 1: liquid turns to spray where it is fast and has been torn from its neighbours.
float particle_spray() {
    return foam_amount * particle_loneliness() *
           smoothstep(0.2, 1.2, length(particle_velocity) / foam_speed);
}

vec2 quad_corner(int index) {
    return 2 * vec2(index & 1, index >> 1 & 1) - 1;
}

// A corner of a quad that faces the lens, neither clipped nor ordered by its depth.
vec4 sprite_corner(Lens lens, vec3 eye_center, vec2 offset) {
    vec4 clip = lens.projection * vec4(eye_center + vec3(offset, 0), 1);
    return vec4(clip.xy / clip.w - 2 * jitter / target_size, 0, 1);
}
