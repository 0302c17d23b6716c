// Sorting, 2 of 5: the number of particles in each block of cells.
#include "sim/scan.glsl"

void main() {
    if (has_cells()) {
        uint sum = group_scan(own_count());
        if (gl_LocalInvocationIndex == uint(GROUP - 1))
            store_block_sums(scan_block(), sum);
    }
}
