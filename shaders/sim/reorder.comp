// Sorting, 5 of 5: moves a batch of each particle's fields back, to its cell. Particles are ranked
// by id there, so that the order is repeatable.

void main() {
    uint i = launch.x + gl_GlobalInvocationID.x;
    if (i >= launch.z)
        return;
    uint key = load_places(i).x;
    if (key == REMOVED_ID)
        return;
    uint id = load_unsorted_id(i);
    uint sorted = load_starts(key);
    for (uint slot = sorted, end = load_starts(key + 1u); slot < end; slot++)
        sorted += load_slot_ids(slot) < id ? 1u : 0u;
    MOVE_BATCH(i, sorted);
}
