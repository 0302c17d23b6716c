// Lists each particle's neighbours, a row for the count and then a row for each, so that
// neighbouring invocations read neighbouring entries. Each slice has a buffer of its own.
#include "sim/cells.glsl"

void main() {
    uint column = gl_GlobalInvocationID.x;
    uint i = launch.x + column;
    if (i >= control.count)
        return;
    vec4 self = load_position(i);
    uint count = 0u;
    for (start_runs(self); next_run();)
        for (uint j = run_first; j < run_end; j++)
            if (are_neighbours(self, load_position(j), skin.width) && ++count < params.list_rows)
                store_lists(count * params.list_stride + column, j);
    store_lists(column, count);
}
