// Keys of cells, and the runs of particles around one. Needs load_starts().
// No particle has moved further than the skin since it was sorted, so the cells around any place
// still hold all that are within the radius of it.

uint cell_key(vec3 position) {
    vec3 place = position / (control.cell + skin.width);
    if (HAS(OPTION_PERIODIC))
        place = position * mat3(params.cell_rows[0].xyz, params.cell_rows[1].xyz, params.cell_rows[2].xyz);
    uvec3 cell = uvec3(ivec3(floor(place)));
    return (cell.x + cell.y * params.stride_y + cell.z * params.stride_z) & params.key_mask;
}

#ifdef HAS_starts
uint run_key;
int run_rings, run_row;
uint run_first, run_end;
uint run_wrapped; // the cells of the last row that lie past the table's end

uint row_offset(int row, int rings) {
    int side = 2 * rings + 1;
    ivec2 place = DIMENSIONS == 3 ? ivec2(row % side, row / side) - rings : ivec2(0, row - rings);
    return uint(place.x) * params.stride_y + uint(place.y) * params.stride_z - uint(rings);
}

void start_runs(vec4 position) {
    run_key = cell_key(position.xyz);
    run_rings = HAS(OPTION_ADAPTIVE) && !HAS(OPTION_PERIODIC) && position.w > control.cell ? 2 : 1;
    run_row = 0;
    run_wrapped = 0u;
}

// The cells of a row along x are consecutive keys, so their particles are one run.
bool next_run() {
    int side = 2 * run_rings + 1;
    uint first = 0u;
    uint end = run_wrapped;
    if (run_wrapped == 0u) {
        if (run_row == (DIMENSIONS == 3 ? side * side : side))
            return false;
        first = (run_key + row_offset(run_row++, run_rings)) & params.key_mask;
        end = first + uint(side);
    }
    run_wrapped = end - min(end, params.key_mask + 1u);
    run_first = load_starts(first);
    run_end = load_starts(end - run_wrapped);
    return true;
}

bool are_neighbours(vec4 self, vec4 other, float margin) {
    vec3 offset = self.xyz - other.xyz;
    if (HAS(OPTION_PERIODIC))
        offset = min(abs(offset), abs(abs(offset) - params.period.xyz));
    float reach = margin + (HAS(OPTION_ADAPTIVE) ? min(self.w, other.w) : params.radius);
    return dot(offset, offset) < reach * reach;
}
#endif
