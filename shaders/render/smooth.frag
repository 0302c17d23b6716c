// One direction of the narrow-range filter (Truong and Yuksel 2018), `amount` spacings wide. Only
// depths in a narrow range count, and the range follows the surface outwards. Where the paper drops
// samples in pairs to avoid bias, this fits a line to those that remain: the free surface then runs
// straight on into a wall, which cuts it off in a sharp waterline.
#include "render/pixel.glsl"
#include "render/surface.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D depths;

out vec2 result;

const int MAX_TAPS = FULL ? 14 : 8; // on each side
const float REACH = 2.4;            // in standard deviations

// Weighted sums over the samples in range; x is the offset and z the depth less the centre's.
struct Sums {
    float all, paint;
    float free, x, xx, z, xz; // of the free surface only
};

void add(inout Sums sums, inout vec2 range, vec2 sampled, float x, float weight, float depth) {
    float z = abs(sampled.x) - depth;
    if (sampled.x == 0 || z < range.x || z > range.y)
        return;
    range = vec2(min(range.x, z - LAYER_GAP), max(range.y, z + LAYER_GAP));
    sums.all += weight;
    sums.paint += weight * sampled.y;
    weight *= step(0.0, sampled.x);
    sums.free += weight;
    sums.x += weight * x;
    sums.xx += weight * x * x;
    sums.z += weight * z;
    sums.xz += weight * x * z;
}

float fit_at_centre(Sums sums) {
    float mean_x = sums.x / sums.free, mean_z = sums.z / sums.free;
    float variance = sums.xx / sums.free - mean_x * mean_x;
    float slope = (sums.xz / sums.free - mean_x * mean_z) / (variance + 0.004);
    return clamp(mean_z - slope * mean_x, -LAYER_GAP, LAYER_GAP);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    result = fetch(depths, texel).xy;
    float depth = abs(result.x);
    float scale = pixels_per_spacing(camera, max(depth, camera.near), target_size.y);
    float deviation = max(amount * scale / length(stride), 1.0);
    int taps = depth == 0 ? 0 : min(int(ceil(REACH * deviation)), MAX_TAPS);
    float pitch = max(REACH * deviation / MAX_TAPS, 1.0);

    Sums sums = Sums(0, 0, 0, 0, 0, 0, 0);
    vec2 ahead = vec2(-LAYER_GAP, LAYER_GAP), behind = ahead;
    add(sums, ahead, result, 0, 1, depth);
    for (int i = 1; i <= taps; i++) {
        float texels = round(i * pitch);
        float x = texels / deviation;
        float weight = max(exp(-0.5 * x * x) - exp(-0.5 * REACH * REACH), 0.0);
        ivec2 offset = ivec2(texels * stride);
        add(sums, ahead, fetch(depths, texel + offset).xy, x, weight, depth);
        add(sums, behind, fetch(depths, texel - offset).xy, -x, weight, depth);
    }
    if (depth == 0)
        return;

    result.y = sums.paint / sums.all;
    if (sums.free > 0.25 * sums.all)
        result.x = max(depth + fit_at_centre(sums), 0.01 * camera.near);
    else // outvoted: at most a dimple in the wetted wall
        result.x = -depth;
}
