// The liquid, to be blended into a host's picture.
#include "render/sheet.glsl"
#include "render/water.glsl"

out vec4 result;

void main() {
    vec2 uv = pixel_uv();
    Ray ray = camera_ray(uv);
    // The depth test hides the liquid, at each of the host's samples.
    Sight liquid = FLAT ? see_sheet(uv, ray, FAR_AWAY) : see_water(uv, ray, FAR_AWAY);
    if (liquid.cover == 0)
        discard;
    result = vec4(encode(liquid.light.rgb), liquid.cover);
    gl_FragDepth = to_depth_buffer(liquid.depth);
}
