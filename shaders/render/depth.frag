// The nearest sphere at each pixel.
#include "render/surface.glsl"

in vec2 disc;
flat in vec3 sphere;
flat in vec3 velocity;
flat in float paint;

layout(location = 0) out vec2 front; // depth, which is 0 where there is no liquid, and paint
layout(location = 1) out vec4 front_velocity;
layout(depth_greater) out float gl_FragDepth; // keeps early depth tests

void main() {
    // The outline averages a dithered edge, so it does not step from one row of texels to the next.
    float edge = 1 - sphere.z * fract(dot(gl_FragCoord.xy, vec2(0.618034, 0.414214)));
    if (dot(disc, disc) > edge * edge)
        discard;
    float height_squared = max(1 - dot(disc, disc), 0.0);
    float depth = sphere.x - sphere.y * sqrt(height_squared);
    front = vec2(max(depth, 0.01 * camera.near), paint);
    front_velocity = vec4(velocity, 0);
    gl_FragDepth = max(depth_order(depth), gl_FragCoord.z);
}
