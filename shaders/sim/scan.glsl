// A prefix sum over a work group. Each invocation stands for SCAN_KEYS consecutive cells.

shared uint scanned[GROUP];

// The sum of `value` over this invocation and those before it. Every invocation calls it.
uint group_scan(uint value) {
    uint lane = gl_LocalInvocationIndex;
    for (uint reach = 1u; reach < uint(GROUP); reach *= 2u) {
        scanned[lane] = value;
        memoryBarrierShared();
        barrier();
        if (lane >= reach)
            value += scanned[lane - reach];
        barrier();
    }
    return value;
}

uint first_key() {
    return (launch.x + gl_GlobalInvocationID.x) * uint(SCAN_KEYS);
}

uint scan_block() {
    return launch.x / uint(GROUP) + gl_WorkGroupID.x;
}

// The last slice may have work groups to spare.
bool has_cells() {
    return scan_block() * uint(GROUP) < launch.z;
}

uint own_count() {
    uint sum = 0u;
    for (uint k = 0u; k < uint(SCAN_KEYS); k++)
        sum += load_counts(first_key() + k);
    return sum;
}
