// The shape that the surface passes give to the particles, in spacings.
#include "render/frame.glsl"

// Spheres this large leave no holes between them. The outline is then cut back to where
// OUTLINE_LEVEL of the disc of OUTLINE_RADIUS around a point is liquid, which removes their
// scallops and leaves a lone particle with about its true volume.
const float SPHERE_RADIUS = FLAT ? 1.2 : 0.95;
const float OUTLINE_RADIUS = FLAT ? 2.0 : 1.45;
const float OUTLINE_LEVEL = FLAT ? 0.64 : 0.63;

// Neighbouring depths further apart than this belong to different layers.
const float LAYER_GAP = 2.0;

// Orders depths from 0 to 1, with even precision where the tank is.
float depth_order(float depth) {
    float reach = length(tank_half) + 4 * SPHERE_RADIUS;
    return clamp(0.5 + 0.49 * (depth + to_eye(camera, vec3(0)).z) / reach, 0.0, 0.999);
}
