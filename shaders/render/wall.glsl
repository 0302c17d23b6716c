// What liquid can be seen to lie against: the tank, a section, or the inside of a glass.
#include "render/frame.glsl"

layout(binding = WALLS_UNIT) uniform sampler2D glass_walls;

struct Wall {
    float depth;
    vec3 normal; // towards the camera
};

Wall wall_at(vec2 uv, Ray ray) {
    Crossing box = cross_liquid_box(ray);
    // A camera under the liquid looks straight into it.
    Wall wall = Wall(max(box.enter, camera.near),
                     box.enter > camera.near ? box.enter_normal : -normalize(ray.direction));
    vec4 glass = GLASS && !FLAT ? textureLod(glass_walls, uv, 0) : vec4(0);
    float presence = length(glass.xyz);
    if (presence > 0.01 && glass.w / presence > wall.depth)
        return Wall(glass.w / presence, glass.xyz / presence);
    return wall;
}
