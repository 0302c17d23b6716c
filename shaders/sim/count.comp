// Sorting, 1 of 5: counts the particles of each cell, and notes each one's key and place in it.
#include "sim/cells.glsl"

void main() {
    uint i = launch.x + gl_GlobalInvocationID.x;
    if (i >= launch.z)
        return;
    uvec2 place = uvec2(REMOVED_ID);
    if (i < control.count && load_id(i) != REMOVED_ID) {
        place.x = cell_key(load_position(i).xyz);
        place.y = atomicAdd(counts_values[place.x], 1u);
    }
    store_places(i, place);
}
