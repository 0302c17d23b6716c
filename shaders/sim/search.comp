// Lists each particle's neighbours, a row for the count and then a row for each, so that
// neighbouring invocations read neighbouring entries.
#include "sim/cells.glsl"

void main() {
    uint i = launch.x + gl_GlobalInvocationID.x;
    if (!gate_is_open() || i >= control.count)
        return;
    vec4 self = load_position(i);
    uint count = 0u;
    for (start_runs(self); next_run();)
        for (uint j = run_first; j < run_end; j++)
            if (are_neighbours(self, load_position(j)) && ++count < params.list_rows)
                store_lists(count * params.list_stride + i, j);
    store_lists(i, count);
}
