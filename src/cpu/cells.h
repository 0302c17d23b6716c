/* Keys of cells, and the runs of particles around one. */
#ifndef SPUME_CPU_CELLS_H
#define SPUME_CPU_CELLS_H

#include "backend/grid.h"
#include "cpu/dialect.h"

typedef uint32_t Keys __attribute__((vector_size(4 * LANES)));

FUNCTION Keys cell_index(real coordinate, float per_metre) {
    real cells = lesser(greater(coordinate * per_metre, splat(-1e9f)), splat(1e9f));
    whole truncated = to_whole(cells);
    return (Keys)(truncated + (cells < to_real(truncated)));
}

FUNCTION Keys cell_keys(const Cpu *cpu, real3 position) {
    float per_metre = 1 / cpu->cell;
    if (cpu->base.options & OPTION_PERIODIC) {
        const Float4 *rows = cpu->params.cell_rows;
        position = make3(dot3(position, splat3(rows[0])), dot3(position, splat3(rows[1])),
                         dot3(position, splat3(rows[2])));
        per_metre = 1;
    }
    return (cell_index(position.x, per_metre) +
            cell_index(position.y, per_metre) * cpu->params.stride_y +
            cell_index(position.z, per_metre) * cpu->params.stride_z) &
           cpu->params.key_mask;
}

/* Two rings of cells make 25 rows, and each may wrap around the table's end. */
typedef struct Runs {
    int count;
    size_t particles;
    uint32_t first[50], end[50];
} Runs;

FUNCTION void add_run(const Cpu *cpu, Runs *runs, size_t first_key, size_t end_key) {
    runs->first[runs->count] = cpu_start(cpu, first_key);
    runs->end[runs->count] = cpu_start(cpu, end_key);
    runs->particles += runs->end[runs->count] - runs->first[runs->count];
    runs->count++;
}

FUNCTION void find_runs(const Cpu *cpu, uint32_t key, int rings, Runs *runs) {
    runs->count = 0;
    runs->particles = 0;
    size_t key_count = (size_t)cpu->params.key_mask + 1;
    for (int row = 0; row < grid_row_count(&cpu->params, rings); row++) {
        size_t first = (key + grid_row_offset(&cpu->params, rings, row)) & cpu->params.key_mask;
        size_t end = first + 2 * (size_t)rings + 1;
        add_run(cpu, runs, first, end < key_count ? end : key_count);
        if (end > key_count)
            add_run(cpu, runs, 0, end - key_count);
    }
}

#endif
