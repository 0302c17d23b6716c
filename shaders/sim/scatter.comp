// Sorting, 4 of 5: lists the ids in each cell, in whatever order the atomics gave.

void main() {
    uint i = launch.x + gl_GlobalInvocationID.x;
    if (!gate_is_open() || i >= launch.z)
        return;
    uvec2 place = load_places(i);
    if (place.x != REMOVED_ID)
        store_slot_ids(load_starts(place.x) + place.y, load_id(i));
}
