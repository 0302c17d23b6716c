// Adds a particle's mapped value to the faces that it touches, as a probe there would read it.
#include "render/pixel.glsl"
#include "render/wall.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D faces;

flat in vec4 reach;
flat in float paint;

out vec4 result; // the mapped value, 1 and the face's depth, each times a weight

void main() {
    Ray ray = camera_ray(pixel_uv());
    vec4 face = LIQUID ? vec4(0, 0, 0, wall_at(pixel_uv(), ray).depth)
                       : fetch(faces, ivec2(gl_FragCoord.xy));
    vec3 point = along(ray, face.w);
    vec3 offset = (point - reach.xyz) * vec3(1, FLAT ? 0 : 1, 1);
    float falloff = 1 - dot(offset, offset) / (reach.w * reach.w);
    if (face.w == 0 || falloff <= 0 || dot(offset, face.xyz) > 0.1) // the last is behind it
        discard;
    result = falloff * falloff * falloff *
             vec4(paint + dot(paint_slope, offset), 1, depth_from_middle(camera, point), 0);
}
