// For fragment shaders.
#include "render/frame.glsl"

vec2 pixel_uv() {
    return (gl_FragCoord.xy - target_origin + jitter) / target_size;
}

// Filters treat the picture as going on past its border.
vec4 fetch(sampler2D image, ivec2 texel) {
    return texelFetch(image, clamp(texel, ivec2(0), textureSize(image, 0) - 1), 0);
}

// A cubic B-spline from four bilinear reads (Sigg and Hadwiger 2005). Magnified, it shows no grid.
vec4 sample_cubic(sampler2D image, vec2 uv) {
    vec2 size = textureSize(image, 0);
    vec2 place = uv * size - 0.5;
    vec2 f = fract(place), g = 1 - f;
    vec2 w0 = g * g * g / 6, w1 = 2.0 / 3 - 0.5 * f * f * (2 - f), w3 = f * f * f / 6;
    vec2 low = w0 + w1;
    vec2 a = (floor(place) - 0.5 + w1 / low) / size;
    vec2 b = (floor(place) + 1.5 + w3 / (1 - low)) / size;
    return mix(mix(textureLod(image, b, 0), textureLod(image, vec2(a.x, b.y), 0), low.x),
               mix(textureLod(image, vec2(b.x, a.y), 0), textureLod(image, a, 0), low.x), low.y);
}
