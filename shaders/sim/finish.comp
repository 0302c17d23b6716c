// One work group that follows a pass: it adds up what the pass left, and takes decision FINISH.
#include "sim/totals.glsl"

#ifdef HAS_tally
void store_loads(uint body) {
    float sums[6];
    for (uint k = 0u; k < 6u; k++) {
        uint at = 12u * body + 2u * k;
        uint low = tally_values[at + 1u];
        float high = float(int(tally_values[at] + (low >> 12u)));
        sums[k] = params.load_unit * (4096.0 * high + float(low & 0xfffu));
        tally_values[at] = 0u;
        tally_values[at + 1u] = 0u;
    }
    uint slot = uint((FINISH - FINISH_LOADS) * BODY_SLOTS) + body;
    loads.force[slot] = vec4(sums[0], sums[1], sums[2], 0.0);
    loads.torque[slot] = vec4(sums[3], sums[4], sums[5], 0.0) * boundary.colliders[body].pivot.w;
}
#endif

void main() {
    uint lane = gl_LocalInvocationIndex;
    vec4 totals = vec4(0.0);
#ifdef HAS_partials
    for (uint k = lane; k * uint(GROUP) < control.count; k += uint(GROUP))
        totals = combine_totals(totals, load_partials(k));
    totals = group_totals(totals);
#endif
#ifdef HAS_tally
    if (gate_is_open() && lane <= uint(boundary.solid_count))
        store_loads(lane);
#else
    if (lane == 0u && gate_is_open())
        control = control_finish(FINISH, control, params, totals);
#endif
}
