// Sorting, 3 of 5: where each cell starts. A group adds up the blocks before its own, which costs
// less than a dispatch to scan them. It leaves the counts zero for the next sort.
#include "sim/scan.glsl"

shared uint block_start;

void main() {
    if (has_cells()) {
        uint lane = gl_LocalInvocationIndex;
        uint earlier = 0u;
        for (uint block = lane; block < scan_block(); block += uint(GROUP))
            earlier += load_block_sums(block);
        earlier = group_scan(earlier);
        if (lane == uint(GROUP - 1))
            block_start = earlier;

        uint own = own_count();
        uint start = group_scan(own) - own;
        start += block_start;
        uint end = first_key() + uint(SCAN_KEYS);
        for (uint key = first_key(); key < end; key++) {
            store_starts(key, start);
            start += load_counts(key);
            store_counts(key, 0u);
        }
        if (end > params.key_mask) {
            store_starts(end, start);
            control.count = start;
        }
    }
}
