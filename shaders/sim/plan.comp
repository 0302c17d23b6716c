// One invocation that decides whether the sort and the search that are queued behind it happen. It
// gives them their work groups, or none.

// xyz: the work groups for each row of the plan. w: a Request of src/gpu/queue.c.
layout(location = 1) uniform uvec4 request;

void take_moves() {
    float moved[MOVE_BOUNDS];
    for (int k = 0; k < MOVE_BOUNDS; k++)
        moved[k] = intBitsToFloat(load_moves(k));
    bool removed = load_moves(MOVE_BOUNDS) != 0;
    // A step that was queued and then skipped must leave no trace.
    if (load_moves(MOVE_BOUNDS - 1) != 0 || removed)
        skin = skin_after_move(skin, moved, removed);
    for (int k = 0; k <= MOVE_BOUNDS; k++)
        store_moves(k, 0);
}

void main() {
    take_moves();
    bool fresh = request.w == 2u;
    bool sorts = gate_is_open() && request.w != 0u && (fresh || !skin_holds(skin));
    if (sorts) {
        skin = skin_for_search(skin, params.radius, fresh, HAS(OPTION_ACCURATE));
        sorts_so_far++;
    }
    for (int row = 0; row < 3; row++) {
        store_plan(3 * row, sorts ? request[row] : 0u);
        store_plan(3 * row + 1, 1u);
        store_plan(3 * row + 2, 1u);
    }
}
