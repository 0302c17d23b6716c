// Adds up the optical depth of glass along each sunbeam, and its depth times the luminance of that.
#include "render/glass.glsl"

in vec3 point, normal;

out vec4 result;

void main() {
    if (!cut_to_floor(point))
        discard;
    // Light that is bent far misses the shadow too.
    float cosine = abs(dot(facing_normal(normal), sun.back));
    float loss = max(face_loss(cosine), 0.5 * (1 - cosine) * (1 - cosine));
    vec3 depths = face_tint() - log(max((1 - loss) * (1 - face_haze()), 0.01));
    result = vec4(depths, luminance(depths) * depth_from_middle(sun, point));
}
