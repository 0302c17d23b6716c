/* Builds the neighbour lists. The particles of a cell share one set of candidates, cut down to
 * those near their bounding box; each then tests a vector of candidates at a time. */
#include "base/system.h"
#include "cpu/cells.h"

enum { PAGE = 16384 }; /* list entries that a worker takes from the pool at once */

/* x, y, z and radius, each as an array. */
typedef struct Columns {
    float *of[4];
} Columns;

typedef struct Candidates {
    Columns columns;
    uint32_t *entries;
    size_t count;
    float *clearances; /* see clearance_of(); NULL where no plane is near */
} Candidates;

/* One group's neighbours, lane after lane in the worker's scratch. */
typedef struct Found {
    size_t start[LANES + 1];
    size_t mirrored; /* the most in any lane that have an image, and so come first */
} Found;

/* The sorted positions, in the array of a field that no pass has yet written. */
static Columns position_columns(const Cpu *cpu) {
    float *first = cpu->field[FIELD_acceleration];
    size_t stride = cpu->capacity + PADDING;
    return (Columns){{first, first + stride, first + 2 * stride, first + 3 * stride}};
}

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

/* The distance to the tank's nearest plane. An image in one adds at least four times the product of
 * the two clearances to a pair's squared distance. */
FUNCTION real clearance_of(const Cpu *cpu, real3 position) {
    const Boundary *boundary = &cpu->scenery->boundary;
    real least = splat(1e9f);
    for (int k = 0; k < boundary->plane_count; k++)
        least = lesser(least, dot3(splat3(boundary->planes[k]), position) + boundary->planes[k].w);
    return positive(least);
}

FUNCTION bool is_by_plane(const Cpu *cpu, real3 center, real radius) {
    return (clearance_of(cpu, center) - radius)[0] < image_reach(cpu);
}

FUNCTION void note_clearances(const Cpu *cpu, Box box, float *room, Candidates *candidates) {
    if (!(cpu->base.options & OPTION_ACCURATE) || !is_by_plane(cpu, box.center, length3(box.half)))
        return;
    candidates->clearances = room;
    for (size_t k = 0; k < candidates->count; k += LANES)
        store(room + k, clearance_of(cpu, load_columns(&candidates->columns, k)));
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
            store(entries + count, packed((real)(index + index), packing));
            count += bit_count(bits);
        }
    }
    for (int column = 0; column < 4; column++)
        store(to.of[column] + count, splat(column ? 0 : 1e18f));
    *candidates = (Candidates){to, entries, count, NULL};
    note_clearances(cpu, box, scratch + 5 * stride, candidates);
    return true;
}

FUNCTION uint32_t *append(const Cpu *cpu, uint32_t *list, real entries, unsigned bits) {
    store(list, packed(entries, packing_of(bits, *(const PackTable *)&cpu->pack)));
    return list + bit_count(bits);
}

FUNCTION real3 position_of(const Cpu *cpu, size_t particle) {
    return splat3(((const Float4 *)cpu->field[FIELD_position])[particle]);
}

/* Fills a particle's lane. There must be room for the candidates twice. */
FUNCTION void test_candidates(const Cpu *cpu, Candidates candidates, size_t particle, Kind kind,
                              bool by_planes, uint32_t *entries, Found *found) {
    real3 position = position_of(cpu, particle);
    real radius = splat(cpu->field[FIELD_position][4 * particle + 3] + cpu->skin.width);
    real image_reach2 = splat(image_reach(cpu) * image_reach(cpu));
    real detour = by_planes ? 4 * clearance_of(cpu, position) : splat(0);
    uint32_t *lane = entries + found->start[particle % LANES];
    uint32_t *rest = by_planes ? lane + candidates.count + LANES : lane;
    uint32_t *lane_end = lane, *rest_end = rest;
    for (size_t k = 0; k < candidates.count; k += LANES) {
        real reach = kind.adaptive ? lesser(load(candidates.columns.of[3] + k), radius) : radius;
        real3 offset = sub3(position, load_columns(&candidates.columns, k));
        real distance2 = length2(kind.periodic ? apart(cpu, kind, offset) : offset);
        unsigned bits = lane_bits(distance2 < reach * reach);
        if (by_planes) {
            real image2 = distance2 + detour * load(candidates.clearances + k);
            unsigned mirrored = bits & lane_bits(image2 < image_reach2);
            lane_end = append(cpu, lane_end, load(candidates.entries + k), mirrored);
            bits &= ~mirrored;
        }
        rest_end = append(cpu, rest_end, load(candidates.entries + k), bits);
    }
    size_t mirrored = (size_t)(lane_end - lane), others = (size_t)(rest_end - rest);
    if (by_planes)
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
            if (candidates.clearances && is_by_plane(cpu, position_of(cpu, i), splat(0)))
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
            cpu->workers[k].page = cpu->workers[k].page_end = 0;
        cpu_for_blocks(cpu, count, BLOCK,
                       cpu->base.options & (OPTION_ADAPTIVE | OPTION_PERIODIC) ? search_general
                                                                               : search_plain);
        size_t used = cpu->pool_used;
        cpu->pool_peak = used > cpu->pool_peak ? used : cpu->pool_peak;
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
