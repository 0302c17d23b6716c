#include "render/pixel.glsl"
#include "render/room.glsl"

out vec4 result;

void main() {
    Ray ray = camera_ray(pixel_uv());
    result = FLAT ? panel(along(ray, depth_of(camera, vec3(0))).xz)
                  : room(Ray(ray.origin, normalize(ray.direction)), pixel_size(), 0);
}
