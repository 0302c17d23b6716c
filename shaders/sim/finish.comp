// Follows a pass. One work group adds up what the pass left and takes decision FINISH, or one
// invocation for each body stores its loads.
#include "sim/totals.glsl"

#ifdef HAS_tally
#include "sim/colliders.glsl"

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
    int slot = LOAD_AT(int(body), FINISH - FINISH_LOADS);
    store_load(slot, vec4(sums[0], sums[1], sums[2], 0.0));
    store_load(slot + 1, vec4(sums[3], sums[4], sums[5], 0.0) * collider_at(int(body)).pivot.w);
}
#endif

#ifdef HAS_partials
// The order follows from the device's count alone, whatever the host last knew of it.
vec4 own_share() {
    uint spans = (partial_count() + uint(PARTIALS_PER_SPAN) - 1u) / uint(PARTIALS_PER_SPAN);
    if (spans <= 1u)
        return own_share_of_span(0u);
    vec4 totals = vec4(0.0);
    for (uint span = gl_LocalInvocationIndex; span < spans; span += uint(GROUP))
        totals = combine_totals(totals, load_subtotals(span));
    return totals;
}
#endif

void main() {
    uint item = launch.x + gl_GlobalInvocationID.x;
    vec4 totals = vec4(0.0);
#ifdef HAS_partials
    totals = group_totals(own_share());
#endif
#ifdef HAS_tally
    if (gate_is_open() && item <= uint(boundary.solid_count))
        store_loads(item);
#else
    if (item == 0u && gate_is_open())
        control = control_finish(FINISH, control, params, totals);
#endif
}
