/* The cpu backend's data. Fields are arrays in cell order. Consecutive particles form a group, one
 * per vector lane, and groups form a block, the unit that threads share out and totals add up in.
 */
#ifndef SPUME_CPU_STATE_H
#define SPUME_CPU_STATE_H

#include "backend/backend.h"
#include "backend/tuning.h"
#include "cpu/crew.h"

#include <stdatomic.h>

enum { BLOCK = 256, PADDING = 32 };

/* The neighbours of a group, interleaved so that one vector step takes one for each lane. An entry
 * is twice an index, which addressing modes can scale to a record or a float. Shorter lanes are
 * filled with a particle that is far from everything, at index `capacity`. */
typedef struct List {
    const uint32_t *first, *end;
    const uint32_t *mirrored_end; /* none after it has an image in reach */
} List;

typedef struct Scratch {
    void *data;
    size_t bytes;
} Scratch;

typedef struct Worker {
    _Alignas(64) atomic_size_t next_block;
    size_t end_block;
    double done_at; /* when it last ran out of blocks */
    Scratch candidates, found;
    size_t page, page_end; /* its unused part of the pool */
    size_t listed;         /* entries, in this search */
} Worker;

typedef struct BlockTotals {
    Float4 totals;
    float moved[MOVE_BOUNDS];
    bool removed;
} BlockTotals;

typedef struct Cpu Cpu;

/* The code that is compiled once for each instruction set. */
typedef struct CpuKernels {
    void (*run)(Cpu *cpu, PassId pass, size_t count);
    void (*sort)(Cpu *cpu);
    void (*bound_solids)(Cpu *cpu); /* fills `least_distances` */
    bool (*search)(Cpu *cpu);       /* false when out of memory */
} CpuKernels;

struct Cpu {
    Backend base;
    Tuning tuning;
    CpuKernels kernels;
    Params params;
    const Scenery *scenery;
    Control control;
    const float *volumes;

    size_t capacity, key_count;
    float *field[FIELD_COUNT];
    float *spare[FIELD_COUNT]; /* where a sort puts the carried fields that have no host */
    BlockTotals *blocks;
    _Atomic int64_t tally[BODY_SLOTS][6]; /* integers, so that their order does not matter */

    float cell;
    _Atomic uint32_t *starts; /* the first particle of each key, and the count at the end */
    uint32_t *scan_sums, *keys, *slot_ids;

    Skin skin;
    List *lists;
    /* `mirrored_end` holds while the planes stay, and no particle is nearer to the solids than
     * this. */
    Float4 searched_planes[6];
    float *least_distances;
    bool planes_have_moved;
    atomic_bool solids_are_nearer;
    uint32_t *pool; /* where there are solves, a slope is kept `pool_size` after each entry */
    size_t pool_size, pool_peak;
    atomic_size_t pool_used;
    atomic_bool out_of_memory;
    _Atomic FieldSet undeclared; /* what a pass has used, but its row in the table lacks */
    PassId last_pass;

    Worker *workers;
    Crew crew;
    uint8_t pack[256][8];
};

typedef void BlockWork(Cpu *cpu, Worker *worker, size_t first, size_t end);

/* Calls `work` for each run of `block` items out of `count`. */
void cpu_for_blocks(Cpu *cpu, size_t count, size_t block, BlockWork *work);

/* Grows, keeping the contents. On failure it is NULL, and sets out_of_memory. */
void *cpu_grow_scratch(Cpu *cpu, Scratch *scratch, size_t bytes);

static inline void *cpu_scratch(Cpu *cpu, Scratch *scratch, size_t bytes) {
    return bytes <= scratch->bytes ? scratch->data : cpu_grow_scratch(cpu, scratch, bytes);
}

/* To save memory, a sort moves some fields to the array of one that it leaves undefined anyway. Any
 * other is its own host, and has a spare array. */
static inline FieldId sort_host(FieldId field) {
    if (field == FIELD_position)
        return FIELD_acceleration;
    if (field == FIELD_imbalance)
        return FIELD_spread;
    return field == FIELD_velocity ? FIELD_wall : field;
}

static inline size_t cpu_pool_bytes(const Cpu *cpu, size_t entries) {
    return entries * sizeof(uint32_t) * (cpu->base.options & SOLVES ? 2 : 1);
}

static inline bool cpu_mirrors_in_solids(const Cpu *cpu) {
    return (cpu->base.options & OPTION_ACCURATE) && cpu->scenery->boundary.solid_count > 0;
}

static inline uint32_t cpu_start(const Cpu *cpu, size_t key) {
    return atomic_load_explicit(&cpu->starts[key], memory_order_relaxed);
}

#define DECLARE_KERNELS(variant)                                                                   \
    void cpu_run_##variant(Cpu *cpu, PassId pass, size_t count);                                   \
    void cpu_sort_##variant(Cpu *cpu);                                                             \
    void cpu_bound_solids_##variant(Cpu *cpu);                                                     \
    bool cpu_search_##variant(Cpu *cpu);                                                           \
    List cpu_search_points_##variant(Cpu *cpu, Worker *worker, size_t first, size_t end);
DECLARE_KERNELS(portable)
DECLARE_KERNELS(avx2)
DECLARE_KERNELS(avx512)

#endif
