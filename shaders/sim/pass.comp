// Runs the function PASS of src/physics for each particle or sample point.
#include "sim/totals.glsl"

void main() {
    uint group_first = launch.x + gl_WorkGroupID.x * uint(GROUP);
    self_index = group_first + gl_LocalInvocationIndex;
#ifdef HAS_point
    uint count = launch.z;
#else
    uint count = control.count;
#endif
    // This is the same for the whole group, as its barriers need.
    if (gate_is_open() && group_first < count) {
#if defined(HAS_starts) && defined(NEIGHBOURS_TILE)
        load_tile(group_first);
#endif
        clear_moves();
        if (self_index < count) {
#if defined(HAS_point)
            searcher = vec4(load_point(self_index).xyz, params.radius);
#elif defined(HAS_starts)
            searcher = load_position(self_index);
#endif
            PASS(0);
        }
        report_moves();
#ifdef HAS_partials
        vec4 totals = group_totals(own_totals);
        if (gl_LocalInvocationIndex == 0u)
            store_partials(group_first / uint(GROUP), totals);
#endif
    }
}
