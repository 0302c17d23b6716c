// Sorting, 5 of 5: moves each particle to its cell, ranked by id so that the order is repeatable.

void main() {
    uint i = launch.x + gl_GlobalInvocationID.x;
    if (!gate_is_open() || i >= launch.z)
        return;
    uint key = load_places(i).x;
    if (key == REMOVED_ID)
        return;
    uint id = load_id(i);
    uint sorted = load_starts(key);
    for (uint slot = sorted, end = load_starts(key + 1u); slot < end; slot++)
        sorted += load_slot_ids(slot) < id ? 1u : 0u;
    MOVE_CARRIED_FIELDS(i, sorted);
}
