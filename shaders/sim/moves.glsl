// How far a pass moves particles, for backend/skin.h: its MOVE_BOUNDS, and then whether any particle
// was removed. Floats from 0 up have the order of their bits, so integer atomics find the bounds.

shared int group_moves[MOVE_BOUNDS + 1];

// Every invocation calls this before the pass, and report_moves() after it.
void clear_moves() {
    if (gl_LocalInvocationIndex <= uint(MOVE_BOUNDS))
        group_moves[gl_LocalInvocationIndex] = 0;
    memoryBarrierShared();
    barrier();
}

void note_move(vec3 offset) {
    for (int axis = 0; axis < 3; axis++)
        atomicMax(group_moves[offset[axis] < 0.0 ? axis + 3 : axis],
                  floatBitsToInt(abs(offset[axis])));
    atomicMax(group_moves[MOVE_BOUNDS - 1], floatBitsToInt(dot(offset, offset)));
}

void note_removal() {
    atomicMax(group_moves[MOVE_BOUNDS], 1);
}

void report_moves() {
    memoryBarrierShared();
    barrier();
    uint k = gl_LocalInvocationIndex;
    if (k <= uint(MOVE_BOUNDS))
        atomicMax(moves_values[k], group_moves[k]);
}
