// The particles style.
#include "render/light.glsl"

in vec2 disc;
flat in vec4 ball;
flat in vec3 albedo;

out vec4 result;

void main() {
    float height_squared = 1 - dot(disc, disc);
    if (height_squared < 0)
        discard;
    vec3 bulge = vec3(disc, sqrt(height_squared));
    vec3 eye = ball.xyz + ball.w * bulge;
    vec3 point = camera.eye + turn_from_eye(camera, eye);
    vec3 normal = turn_from_eye(camera, bulge);
    // The liquid's own shadow brings out the shape of the whole.
    vec3 sunlight = FLAT ? SUNLIGHT : sunlight_at(point + 1.5 * sun.back, normal);
    vec3 light = shade_paint(albedo, normal, -camera.back, sunlight);
    // Darker edges part each ball from those behind it; mapped colours stay near the legend's.
    light = mix(light, albedo, MAPPED || FLAT ? 0.6 : 0.2) * (0.55 + 0.45 * bulge.z);
    result = vec4(encode(light), HOSTED ? 1 : 0);
    gl_FragDepth = to_depth_buffer(-eye.z);
}
