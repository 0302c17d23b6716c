/* What the particles of a cell test for neighbours: those in the cells around it, cut down to the
 * ones near their bounding box. */
#ifndef SPUME_CPU_CANDIDATES_H
#define SPUME_CPU_CANDIDATES_H

#include "cpu/cells.h"

/* x, y, z and radius, each as an array. */
typedef struct Columns {
    float *of[4];
} Columns;

typedef struct Candidates {
    Columns columns;
    uint32_t *entries;
    size_t count;
    float *clearances; /* see clearance_of(); NULL where no wall is near */
} Candidates;

/* The sorted positions, in the array of a field that no pass has yet written. */
FUNCTION Columns position_columns(const Cpu *cpu) {
    float *first = cpu->field[FIELD_acceleration];
    size_t stride = cpu->capacity + PADDING;
    return (Columns){{first, first + stride, first + 2 * stride, first + 3 * stride}};
}

FUNCTION real3 load_columns(const Columns *columns, size_t at) {
    return make3(load(columns->of[0] + at), load(columns->of[1] + at), load(columns->of[2] + at));
}

/* The search is compiled once more with neither. */
typedef struct Kind {
    bool adaptive, periodic;
} Kind;

/* The size of each component, the short way round. */
FUNCTION real3 apart(const Cpu *cpu, Kind kind, real3 offset) {
    offset = make3(absolute(offset.x), absolute(offset.y), absolute(offset.z));
    if (kind.periodic) {
        offset.x = lesser(offset.x, absolute(offset.x - cpu->params.period.x));
        offset.y = lesser(offset.y, absolute(offset.y - cpu->params.period.y));
    }
    return offset;
}

typedef struct Box {
    real3 center, half;
    float radius; /* the largest in it */
} Box;

FUNCTION Box bounding_box(const Cpu *cpu, size_t first, size_t end) {
    const Record *records = (const Record *)cpu->field[FIELD_position];
    Record low = records[first];
    Record high = low;
    for (size_t i = first + 1; i < end; i++) {
        low = record_min(low, records[i]);
        high = record_max(high, records[i]);
    }
    Record center = 0.5f * (low + high);
    Record half = record_max(high - center, center - low);
    return (Box){make3(splat(center[0]), splat(center[1]), splat(center[2])),
                 make3(splat(half[0]), splat(half[1]), splat(half[2])), high[3]};
}

/* A particle closes in on an image up to twice as fast as on its original. */
FUNCTION float image_reach(const Cpu *cpu) {
    return 1.001f * (cpu->params.radius + 2 * cpu->skin.width);
}

FUNCTION real plane_clearance(const Cpu *cpu, real3 position) {
    const Boundary *boundary = &cpu->scenery->boundary;
    real least = splat(1e9f);
    for (int k = 0; k < boundary->plane_count; k++)
        least = lesser(least, dot3(splat3(boundary->planes[k]), position) + boundary->planes[k].w);
    return positive(least);
}

FUNCTION real3 position_of(const Cpu *cpu, size_t particle) {
    return splat3(((const Float4 *)cpu->field[FIELD_position])[particle]);
}

/* The distance to the nearest wall, be it a plane of the tank or a solid. An image in one adds at
 * least four times the product of the two clearances to a pair's squared distance. */
FUNCTION float clearance_of(const Cpu *cpu, size_t particle) {
    float clearance = plane_clearance(cpu, position_of(cpu, particle))[0];
    return cpu_mirrors_in_solids(cpu) && cpu->least_distances[particle] < clearance
               ? cpu->least_distances[particle]
               : clearance;
}

FUNCTION bool is_by_wall(const Cpu *cpu, Box box, size_t first, size_t end) {
    float least = (plane_clearance(cpu, box.center) - length3(box.half))[0];
    for (size_t i = first; i < end && cpu_mirrors_in_solids(cpu); i++)
        least = cpu->least_distances[i] < least ? cpu->least_distances[i] : least;
    return (cpu->base.options & OPTION_ACCURATE) && least < image_reach(cpu);
}

/* With `has_solids`, the distances to them are there already. */
FUNCTION void note_clearances(const Cpu *cpu, const Candidates *candidates, bool has_solids) {
    for (size_t k = 0; k < candidates->count; k += LANES) {
        real clearance = plane_clearance(cpu, load_columns(&candidates->columns, k));
        float *noted = candidates->clearances + k;
        store(noted, has_solids ? lesser(load(noted), clearance) : clearance);
    }
}

FUNCTION bool collect_candidates(Cpu *cpu, Worker *worker, size_t first, size_t end, Kind kind,
                                 Candidates *candidates) {
    Box box = bounding_box(cpu, first, end);
    Runs runs;
    if (kind.adaptive && !kind.periodic && box.radius > cpu->cell)
        find_runs(cpu, cpu->keys[first], 2, &runs);
    else
        find_runs(cpu, cpu->keys[first], 1, &runs);
    size_t stride = (runs.particles + 2 * (size_t)LANES) / LANES * LANES;
    float *scratch = cpu_scratch(cpu, &worker->candidates, 6 * stride * sizeof(float));
    if (!scratch)
        return false;
    const Columns from = position_columns(cpu);
    const Columns to = {{scratch, scratch + stride, scratch + 2 * stride, scratch + 3 * stride}};
    uint32_t *entries = (uint32_t *)scratch + 4 * stride;
    float *clearances = is_by_wall(cpu, box, first, end) ? scratch + 5 * stride : NULL;
    bool has_solids = clearances && cpu_mirrors_in_solids(cpu);
    const PackTable *pack = (const PackTable *)&cpu->pack;
    float reach = 1.001f * (box.radius + cpu->skin.width);
    size_t count = 0;
    for (int run = 0; run < runs.count; run++) {
        int32_t run_end = (int32_t)runs.end[run];
        for (int32_t j = (int32_t)runs.first[run]; j < run_end; j += LANES) {
            real3 position = load_columns(&from, (size_t)j);
            real3 gap = sub3(apart(cpu, kind, sub3(position, box.center)), box.half);
            gap = make3(positive(gap.x), positive(gap.y), positive(gap.z));
            whole index = lane_numbers() + j;
            unsigned bits = lane_bits((length2(gap) < reach * reach) & (index < run_end));
            Packing packing = packing_of(bits, *pack);
            store(to.of[0] + count, packed(position.x, packing));
            store(to.of[1] + count, packed(position.y, packing));
            store(to.of[2] + count, packed(position.z, packing));
            if (kind.adaptive)
                store(to.of[3] + count, packed(load(from.of[3] + j), packing));
            if (has_solids)
                store(clearances + count, packed(load(cpu->least_distances + j), packing));
            store(entries + count, packed((real)(index + index), packing));
            count += bit_count(bits);
        }
    }
    for (int column = 0; column < 4; column++)
        store(to.of[column] + count, splat(column ? 0 : 1e18f));
    *candidates = (Candidates){to, entries, count, clearances};
    if (clearances)
        note_clearances(cpu, candidates, has_solids);
    return true;
}

#endif
