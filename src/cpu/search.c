/* Builds the neighbour lists. Each particle tests a vector of its cell's candidates at a time. */
#include "base/system.h"
#include "cpu/candidates.h"

enum { PAGE = 16384 }; /* list entries that a worker takes from the pool at once */

/* One group's neighbours, lane after lane in the worker's scratch. */
typedef struct Found {
    size_t start[LANES + 1];
    size_t mirrored; /* the most in any lane that have an image, and so come first */
} Found;

static void fill_columns(Cpu *cpu, Worker *worker, size_t first, size_t end) {
    (void)worker;
    Columns columns = position_columns(cpu);
    for (size_t i = first; i < end; i += LANES) {
        real4 position = load_own(cpu->field[FIELD_position] + 4 * i);
        store(columns.of[0] + i, position.xyz.x);
        store(columns.of[1] + i, position.xyz.y);
        store(columns.of[2] + i, position.xyz.z);
        if (cpu->base.options & OPTION_ADAPTIVE)
            store(columns.of[3] + i, position.w);
        store(cpu->keys + i, (real)cell_keys(cpu, position.xyz));
    }
}

FUNCTION uint32_t *append(const Cpu *cpu, uint32_t *list, real entries, unsigned bits) {
    store(list, packed(entries, packing_of(bits, *(const PackTable *)&cpu->pack)));
    return list + bit_count(bits);
}

/* Fills a particle's lane. There must be room for the candidates twice. */
FUNCTION void test_candidates(const Cpu *cpu, Candidates candidates, size_t particle, Kind kind,
                              bool by_wall, uint32_t *entries, Found *found) {
    real3 position = position_of(cpu, particle);
    real radius = splat(cpu->field[FIELD_position][4 * particle + 3] + cpu->skin.width);
    real image_reach2 = splat(image_reach(cpu) * image_reach(cpu));
    float detour = by_wall ? 4 * clearance_of(cpu, particle) : 0;
    uint32_t *lane = entries + found->start[particle % LANES];
    uint32_t *rest = by_wall ? lane + candidates.count + LANES : lane;
    uint32_t *lane_end = lane, *rest_end = rest;
    for (size_t k = 0; k < candidates.count; k += LANES) {
        real reach = kind.adaptive ? lesser(load(candidates.columns.of[3] + k), radius) : radius;
        real3 offset = sub3(position, load_columns(&candidates.columns, k));
        real distance2 = length2(kind.periodic ? apart(cpu, kind, offset) : offset);
        unsigned bits = lane_bits(distance2 < reach * reach);
        if (by_wall) {
            real image2 = distance2 + detour * load(candidates.clearances + k);
            unsigned mirrored = bits & lane_bits(image2 < image_reach2);
            lane_end = append(cpu, lane_end, load(candidates.entries + k), mirrored);
            bits &= ~mirrored;
        }
        rest_end = append(cpu, rest_end, load(candidates.entries + k), bits);
    }
    size_t mirrored = (size_t)(lane_end - lane), others = (size_t)(rest_end - rest);
    if (by_wall)
        memmove(lane_end, rest, others * sizeof *rest);
    found->mirrored = mirrored > found->mirrored ? mirrored : found->mirrored;
    found->start[particle % LANES + 1] = found->start[particle % LANES] + mirrored + others;
}

FUNCTION size_t longest_lane(const Found *found) {
    size_t longest = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        size_t length = found->start[lane + 1] - found->start[lane];
        longest = length > longest ? length : longest;
    }
    return longest;
}

/* It reads and writes up to LANES rows past `length`. */
FUNCTION List interleave(const Cpu *cpu, const uint32_t *entries, const Found *found, size_t length,
                         uint32_t *list) {
    real nobody = (real)((whole){0} + (int32_t)(2 * cpu->capacity));
    for (size_t k = 0; k < length; k += LANES) {
        real rows[LANES];
        for (size_t lane = 0; lane < LANES; lane++) {
            size_t at = found->start[lane] + k;
            mask in_lane = first_lanes((int32_t)found->start[lane + 1] - (int32_t)at);
            rows[lane] = choose(in_lane, load(entries + at), nobody);
        }
        store_transposed(list + k * LANES, rows);
    }
    return (List){list, list + length * LANES, list + found->mirrored * LANES};
}

/* When the pool runs out, the search only counts what it would need. */
FUNCTION void store_list(Cpu *cpu, Worker *worker, const Found *found, size_t group) {
    size_t length = longest_lane(found);
    size_t needed = (length + LANES) * LANES;
    if (worker->page + needed > worker->page_end) {
        size_t size = needed > PAGE ? needed : PAGE;
        worker->page = atomic_fetch_add_explicit(&cpu->pool_used, size, memory_order_relaxed);
        worker->page_end = worker->page + size;
    }
    if (worker->page_end <= cpu->pool_size)
        cpu->lists[group] =
            interleave(cpu, worker->found.data, found, length, cpu->pool + worker->page);
    worker->page += length * LANES;
    worker->listed += length * LANES;
}

FUNCTION void search_cells(Cpu *cpu, Worker *worker, size_t first, size_t end, Kind kind) {
    Found found = {0};
    for (size_t i = first; i < end;) {
        size_t cell_end = cpu_start(cpu, cpu->keys[i] + 1);
        cell_end = cell_end < end ? cell_end : end;
        Candidates candidates;
        if (!collect_candidates(cpu, worker, i, cell_end, kind, &candidates))
            return;
        for (; i < cell_end; i++) {
            size_t lane = i % LANES;
            size_t room = 2 * (found.start[lane] + candidates.count + LANES);
            uint32_t *entries = cpu_scratch(cpu, &worker->found, room * sizeof *entries);
            if (!entries)
                return;
            if (candidates.clearances && clearance_of(cpu, i) < image_reach(cpu))
                test_candidates(cpu, candidates, i, kind, true, entries, &found);
            else
                test_candidates(cpu, candidates, i, kind, false, entries, &found);
            if (lane + 1 < LANES && i + 1 < end)
                continue;
            for (size_t idle = lane + 1; idle < LANES; idle++)
                found.start[idle + 1] = found.start[idle];
            store_list(cpu, worker, &found, i / LANES);
            found.mirrored = 0;
        }
    }
}

static void search_plain(Cpu *cpu, Worker *worker, size_t first, size_t end) {
    search_cells(cpu, worker, first, end, (Kind){false, false});
}

static void search_general(Cpu *cpu, Worker *worker, size_t first, size_t end) {
    unsigned options = cpu->base.options;
    search_cells(cpu, worker, first, end,
                 (Kind){options & OPTION_ADAPTIVE, options & OPTION_PERIODIC});
}

bool VARIANT(cpu_search)(Cpu *cpu) {
    size_t count = cpu->control.count;
    cpu_for_blocks(cpu, count, 4 * (size_t)BLOCK, fill_columns);
    for (;;) {
        cpu->pool_used = 0;
        for (int k = 0; k < cpu->tuning.threads; k++)
            cpu->workers[k].page = cpu->workers[k].page_end = cpu->workers[k].listed = 0;
        cpu_for_blocks(cpu, count, BLOCK,
                       cpu->base.options & (OPTION_ADAPTIVE | OPTION_PERIODIC) ? search_general
                                                                               : search_plain);
        size_t used = cpu->pool_used, listed = 0;
        /* Not in pages, whose number depends on which thread took which block. */
        for (int k = 0; k < cpu->tuning.threads; k++)
            listed += cpu->workers[k].listed;
        cpu->pool_peak = listed > cpu->pool_peak ? listed : cpu->pool_peak;
        if (cpu->out_of_memory || used <= cpu->pool_size)
            return !cpu->out_of_memory;
        /* Untouched pages cost nothing, so the margin is wide. The odd part keeps an entry and its
         * slope in different cache sets. */
        system_release(cpu->pool, cpu_pool_bytes(cpu, cpu->pool_size));
        cpu->pool_size = (2 * used / PAGE + (size_t)cpu->tuning.threads) * PAGE + PAGE / 32;
        cpu->pool = system_allocate(cpu_pool_bytes(cpu, cpu->pool_size));
        if (!cpu->pool)
            return false;
    }
}

/* Sample points are few, so each simply takes every particle in the cells around it. */
List VARIANT(cpu_search_points)(Cpu *cpu, Worker *worker, size_t first, size_t end) {
    Keys keys = cell_keys(cpu, load_own(cpu->field[FIELD_point] + 4 * first).xyz);
    Found found = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        Runs runs = {0};
        if (first + lane < end)
            find_runs(cpu, keys[lane], 1, &runs);
        size_t count = found.start[lane];
        uint32_t *entries = cpu_scratch(cpu, &worker->found,
                                        2 * (count + runs.particles + LANES) * sizeof *entries);
        if (!entries)
            return (List){0};
        for (int run = 0; run < runs.count; run++)
            for (uint32_t j = runs.first[run]; j < runs.end[run]; j++)
                entries[count++] = 2 * j;
        found.start[lane + 1] = count;
    }
    size_t length = longest_lane(&found);
    uint32_t *list = cpu_scratch(cpu, &worker->candidates, (length + LANES) * LANES * sizeof *list);
    return list ? interleave(cpu, worker->found.data, &found, length, list) : (List){0};
}
