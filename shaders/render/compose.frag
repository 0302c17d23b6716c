// One sample of the picture: the liquid over the scene, and the tank's edges over both. Any
// glass is still to come.
#include "render/sheet.glsl"
#include "render/water.glsl"

layout(early_fragment_tests) in;

out vec4 result;

void main() {
    vec2 uv = pixel_uv();
    Ray ray = camera_ray(uv);
    float limit = scene_depth(uv);
    Sight liquid = !LIQUID ? NOTHING : FLAT ? see_sheet(uv, ray, limit) : see_water(uv, ray, limit);
    vec4 light = mix(scene_color(uv), liquid.light, liquid.cover);
    if (!FLAT && tank_shown)
        light = add_edges(light, ray, (liquid.cover > 0.5 ? liquid.depth : limit) + 0.3);
    result = GLASS ? light : amount * develop(light);
}
