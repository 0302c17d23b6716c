// FOR_NEIGHBOURS, in three variants that visit the same particles in the same order.
#include "sim/cells.glsl"

vec4 searcher; // the position and radius whose neighbours are wanted

#if defined(NEIGHBOURS_TILE)
// The particles of a work group are consecutive, so for each row of cells the runs that they
// search overlap in one longer run. The start of each is kept in shared memory.
#define TILE_ROWS (DIMENSIONS == 3 ? 9 : 3)
#define TILE_LENGTH min(GROUP + 64, 192) // within the guaranteed 32 KiB
shared vec4 tile[TILE_ROWS][TILE_LENGTH];
shared uint tile_first[TILE_ROWS];

void load_tile(uint group_first) {
    uint key = cell_key(load_position(group_first).xyz);
    for (int row = 0; row < TILE_ROWS; row++) {
        uint first = load_starts((key + row_offset(row, 1)) & params.key_mask);
        if (gl_LocalInvocationIndex == 0u)
            tile_first[row] = first;
        for (uint k = gl_LocalInvocationIndex; k < uint(TILE_LENGTH); k += uint(GROUP))
            tile[row][k] = load_position(min(first + k, control.count - 1u));
    }
    memoryBarrierShared();
    barrier();
}

vec4 candidate_position(uint j) {
    int row = min(run_row, TILE_ROWS) - 1;
    uint k = j - tile_first[row];
    return k < uint(TILE_LENGTH) ? tile[row][k] : load_position(j);
}
#else
#define candidate_position load_position
#endif

#if defined(NEIGHBOURS_LIST)
// Row 0 of the lists holds each particle's count. One with more than fit searches the grid.
bool is_listed;

void start_neighbours() {
    start_runs(searcher);
    run_end = load_lists(gl_GlobalInvocationID.x) + 1u;
    is_listed = run_end <= params.list_rows;
}

bool next_neighbours() {
    if (!is_listed)
        return next_run();
    run_first = 1u;
    return run_row++ == 0;
}

bool take_neighbour(uint k, out uint j) {
    j = is_listed ? load_lists(k * params.list_stride + gl_GlobalInvocationID.x) : k;
    return true; // the kernel is zero for those that are too far
}
#else
#define start_neighbours() start_runs(searcher)
#define next_neighbours next_run

bool take_neighbour(uint k, out uint j) {
    j = k;
    return are_neighbours(searcher, candidate_position(k), 0.0);
}
#endif

#define FOR_NEIGHBOURS(j) for (start_neighbours(); next_neighbours();) for (uint k_ = run_first, j; k_ < run_end; k_++) if (take_neighbour(k_, j))
