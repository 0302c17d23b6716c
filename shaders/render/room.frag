#include "render/pixel.glsl"
#include "render/room.glsl"

out vec4 result;

void main() {
    Ray ray = camera_ray(pixel_uv());
    vec3 light = FLAT ? panel(along(ray, -to_eye(camera, vec3(0)).z).xz)
                      : room(Ray(ray.origin, normalize(ray.direction)), pixel_size(), 0);
    result = vec4(light, 1);
}
