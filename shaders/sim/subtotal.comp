// Where a pass leaves more partial totals than one work group should add up, each group here adds
// up a span of them.
#include "sim/totals.glsl"

void main() {
    uint span = launch.x / uint(GROUP) + gl_WorkGroupID.x;
    if (gate_is_open()) {
        vec4 totals = group_totals(own_share_of_span(span));
        if (gl_LocalInvocationIndex == 0u)
            store_subtotals(span, totals);
    }
}
