// Sorting, 4 of 5: lists the ids in each cell, in whatever order the atomics gave, and sets a
// batch of the carried fields aside.

void main() {
    uint i = launch.x + gl_GlobalInvocationID.x;
    if (i >= launch.z)
        return;
    MOVE_BATCH(i, i);
#ifdef HAS_slot_ids
    uvec2 place = load_places(i);
    if (place.x != REMOVED_ID)
        store_slot_ids(load_starts(place.x) + place.y, load_id(i));
#endif
}
