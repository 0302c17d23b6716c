#include "base/system.h"
#include "cpu/cpu.h"
#include "cpu/state.h"

#include <stdlib.h>
#include <string.h>

typedef struct Array {
    void **data;
    size_t bytes, kept; /* `kept` bytes survive growth */
} Array;

enum { MAX_ARRAYS = 2 * FIELD_COUNT + 7, NARROWEST_GROUP = 4 };

/* Every array whose size follows the capacity. */
static size_t list_arrays(Cpu *cpu, size_t capacity, size_t key_count, Array *arrays) {
    size_t count = 0;
    size_t padded = capacity + PADDING;
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        bool carried = field_is_carried(field, cpu->base.options);
        size_t bytes = field_bytes(field, field_length(field, padded));
        if (field_exists(field, cpu->base.options))
            arrays[count++] = (Array){(void **)&cpu->field[field], bytes,
                                      carried ? field_bytes(field, cpu->control.count) : 0};
        if (carried && sort_host(field) == field)
            arrays[count++] = (Array){(void **)&cpu->spare[field], bytes, 0};
    }
    size_t blocks = (padded + MAX_POINTS) / BLOCK + 1;
    arrays[count++] = (Array){(void **)&cpu->blocks, blocks * sizeof(BlockTotals), 0};
    arrays[count++] = (Array){(void **)&cpu->lists, padded / NARROWEST_GROUP * sizeof(List), 0};
    arrays[count++] = (Array){(void **)&cpu->starts, (key_count + 1) * sizeof(uint32_t), 0};
    arrays[count++] =
        (Array){(void **)&cpu->scan_sums, (key_count / 1024 + 1) * sizeof(uint32_t), 0};
    arrays[count++] = (Array){(void **)&cpu->keys, padded * sizeof(uint32_t), 0};
    arrays[count++] = (Array){(void **)&cpu->slot_ids, padded * sizeof(uint32_t), 0};
    if (cpu->base.options & OPTION_ACCURATE)
        arrays[count++] = (Array){(void **)&cpu->least_distances, padded * sizeof(float), 0};
    return count;
}

static void destroy(Backend *backend) {
    Cpu *cpu = (Cpu *)backend;
    Array arrays[MAX_ARRAYS];
    size_t count = list_arrays(cpu, cpu->capacity, cpu->key_count, arrays);
    for (size_t k = 0; k < count; k++)
        system_release(*arrays[k].data, arrays[k].bytes);
    system_release(cpu->pool, cpu_pool_bytes(cpu, cpu->pool_size));
    for (int k = 0; cpu->workers && k < cpu->tuning.threads; k++) {
        free(cpu->workers[k].candidates.data);
        free(cpu->workers[k].found.data);
    }
    system_release(cpu->workers, (size_t)cpu->tuning.threads * sizeof(Worker));
    free(cpu);
}

static spume_status reserve(Backend *backend, size_t capacity, size_t key_count,
                            spume_error *error) {
    Cpu *cpu = (Cpu *)backend;
    Array old[MAX_ARRAYS];
    Array wanted[MAX_ARRAYS];
    void *fresh[MAX_ARRAYS];
    size_t count = list_arrays(cpu, cpu->capacity, cpu->key_count, old);
    list_arrays(cpu, capacity, key_count, wanted);
    for (size_t k = 0; k < count; k++) {
        fresh[k] = system_allocate(wanted[k].bytes);
        if (!fresh[k]) {
            while (k--)
                system_release(fresh[k], wanted[k].bytes);
            return OUT_OF_MEMORY(error);
        }
    }
    for (size_t k = 0; k < count; k++) {
        if (*old[k].data)
            memcpy(fresh[k], *old[k].data, old[k].kept);
        system_release(*old[k].data, old[k].bytes);
        *old[k].data = fresh[k];
    }
    cpu->capacity = capacity;
    cpu->key_count = key_count;
    return SPUME_OK;
}

static spume_status set_volumes(Backend *backend, const float *values, size_t count,
                                spume_error *error) {
    (void)count, (void)error;
    ((Cpu *)backend)->volumes = values;
    return SPUME_OK;
}

static void set_params(Backend *backend, const Params *params) {
    ((Cpu *)backend)->params = *params;
}

static void set_scenery(Backend *backend, const Scenery *scenery) {
    Cpu *cpu = (Cpu *)backend;
    cpu->scenery = scenery;
    cpu->control.wall_speed = scenery->top_speed;
}

static void read_control(Backend *backend, Control *control) {
    *control = ((Cpu *)backend)->control;
}

static void set_control(Backend *backend, const Control *control) {
    ((Cpu *)backend)->control = *control;
}

static void write_field(Backend *backend, FieldId field, size_t first, size_t count,
                        const void *values) {
    Cpu *cpu = (Cpu *)backend;
    memcpy(cpu->field[field] + fields[field].width * first, values, field_bytes(field, count));
}

static void read_field(Backend *backend, FieldId field, size_t first, size_t count, void *values) {
    memcpy(values, ((Cpu *)backend)->field[field] + fields[field].width * first,
           field_bytes(field, count));
}

static bool may_work(Cpu *cpu, Gate gate) {
    return !cpu->out_of_memory && !cpu->undeclared && gate_is_open(gate, &cpu->control);
}

static double start_timing(const Cpu *cpu) {
    return cpu->base.profiling ? system_seconds() : 0;
}

static void end_timing(Cpu *cpu, int timing, double start) {
    if (cpu->base.profiling) {
        cpu->base.usage.seconds[timing] += system_seconds() - start;
        cpu->base.usage.calls[timing]++;
    }
}

static void sort(Backend *backend, Gate gate, bool fresh) {
    Cpu *cpu = (Cpu *)backend;
    if (!may_work(cpu, gate) || (!fresh && skin_holds(cpu->skin)))
        return;
    cpu->skin =
        skin_for_search(cpu->skin, cpu->params.radius, fresh, backend->options & OPTION_ACCURATE);
    cpu->cell = cpu->control.cell + cpu->skin.width;
    memcpy(cpu->searched_planes, cpu->scenery->boundary.planes, sizeof cpu->searched_planes);
    backend->usage.searches++;
    double start = start_timing(cpu);
    cpu->kernels.sort(cpu);
    end_timing(cpu, TIMING_SORT, start);
    start = start_timing(cpu);
    cpu->solids_are_nearer = !cpu_mirrors_in_solids(cpu); /* as any will be that are added */
    if (cpu_mirrors_in_solids(cpu))
        cpu->kernels.bound_solids(cpu);
    if (!cpu->kernels.search(cpu))
        cpu->out_of_memory = true;
    end_timing(cpu, TIMING_SEARCH, start);
}

static Float4 add_up_blocks(Cpu *cpu, size_t count, bool moves) {
    Float4 totals = {0};
    double sums[2] = {0};
    float moved[MOVE_BOUNDS] = {0};
    bool removed = false;
    for (size_t k = 0; k * BLOCK < count; k++) {
        const BlockTotals *block = &cpu->blocks[k];
        totals.x = block->totals.x > totals.x ? block->totals.x : totals.x;
        totals.y = block->totals.y > totals.y ? block->totals.y : totals.y;
        sums[0] += block->totals.z;
        sums[1] += block->totals.w;
        for (int bound = 0; bound < MOVE_BOUNDS; bound++)
            moved[bound] = block->moved[bound] > moved[bound] ? block->moved[bound] : moved[bound];
        removed |= block->removed;
    }
    if (moves)
        cpu->skin = skin_after_move(cpu->skin, moved, removed);
    return (Float4){totals.x, totals.y, (float)sums[0], (float)sums[1]};
}

static void store_loads(Cpu *cpu, int set) {
    for (int body = 0; body <= cpu->scenery->boundary.solid_count; body++) {
        float sums[6];
        for (int k = 0; k < 6; k++)
            sums[k] = cpu->params.load_unit * (float)atomic_exchange(&cpu->tally[body][k], 0);
        float arm = cpu->scenery->colliders[body].pivot.w;
        Float4 *load = (Float4 *)cpu->field[FIELD_load] + LOAD_AT(body, set);
        load[0] = (Float4){sums[0], sums[1], sums[2], 0};
        load[1] = (Float4){arm * sums[3], arm * sums[4], arm * sums[5], 0};
    }
}

static bool planes_have_moved(const Cpu *cpu) {
    const Boundary *boundary = &cpu->scenery->boundary;
    for (int k = 0; k < boundary->plane_count; k++) {
        Float4 now = boundary->planes[k], then = cpu->searched_planes[k];
        if (now.x != then.x || now.y != then.y || now.z != then.z || now.w != then.w)
            return true;
    }
    return false;
}

static void look_for_nearer_solids(Cpu *cpu, Worker *worker, size_t first, size_t end) {
    (void)worker;
    const Float4 *contacts = (const Float4 *)cpu->field[FIELD_contact];
    bool is_nearer = false;
    for (size_t i = first; i < end; i++)
        is_nearer |= contacts[i].w < cpu->least_distances[i];
    if (is_nearer)
        cpu->solids_are_nearer = true;
}

static void run(Backend *backend, PassId pass, Gate gate, size_t points) {
    Cpu *cpu = (Cpu *)backend;
    if (!may_work(cpu, gate))
        return;
    double start = start_timing(cpu);
    Control *control = &cpu->control;
    size_t count = pass_is_over_points(pass) ? points : control->count;
    cpu->last_pass = pass;
    cpu->planes_have_moved = planes_have_moved(cpu);
    cpu->kernels.run(cpu, pass, count);
    if ((passes[pass].writes & F(contact)) && !cpu->solids_are_nearer)
        cpu_for_blocks(cpu, count, 16 * (size_t)BLOCK, look_for_nearer_solids);
    Float4 totals = {0};
    bool moves = pass_moves_particles(pass);
    if (pass_has_totals(pass) || moves)
        totals = add_up_blocks(cpu, count, moves);
    if (pass_load_set(pass) >= 0)
        store_loads(cpu, pass_load_set(pass));
    *control = control_finish(passes[pass].finish, *control, cpu->params, totals);
    end_timing(cpu, (int)pass, start);
}

static spume_status collect(Backend *backend, Control *control, spume_error *error) {
    Cpu *cpu = (Cpu *)backend;
    *control = cpu->control;
    if (cpu->undeclared)
        return FAIL(error, SPUME_ERROR_DEVICE,
                    "the pass %s uses the field %s in a way that backend/passes.h does not declare",
                    passes[cpu->last_pass].name, fields[__builtin_ctzll(cpu->undeclared)].name);
    return cpu->out_of_memory
               ? FAIL(error, SPUME_ERROR_MEMORY, "out of memory for the neighbour lists")
               : SPUME_OK;
}

static uint64_t memory_bytes(Backend *backend) {
    Cpu *cpu = (Cpu *)backend;
    Array arrays[MAX_ARRAYS];
    size_t count = list_arrays(cpu, cpu->capacity, cpu->key_count, arrays);
    uint64_t bytes = cpu_pool_bytes(cpu, cpu->pool_peak);
    for (size_t k = 0; k < count; k++)
        bytes += arrays[k].bytes;
    return bytes;
}

static const BackendOps ops = {.destroy = destroy,
                               .reserve = reserve,
                               .set_volumes = set_volumes,
                               .set_params = set_params,
                               .set_scenery = set_scenery,
                               .set_control = set_control,
                               .write = write_field,
                               .read = read_field,
                               .read_later = read_field,
                               .read_control_later = read_control,
                               .sort = sort,
                               .run = run,
                               .collect = collect,
                               .memory_bytes = memory_bytes};

#define KERNELS(variant)                                                                           \
    { cpu_run_##variant, cpu_sort_##variant, cpu_bound_solids_##variant, cpu_search_##variant }

static const struct {
    const char *name;
    CpuKernels kernels;
} builds[] = {
    [SIMD_PORTABLE] = {"portable", KERNELS(portable)},
#ifdef SPUME_AVX
    [SIMD_AVX2] = {"avx2+fma", KERNELS(avx2)},
    [SIMD_AVX512] = {"avx512", KERNELS(avx512)},
#endif
};

static size_t widest_build(Simd limit) {
    size_t widest = sizeof builds / sizeof *builds - 1;
    while (widest > limit || widest > system_simd())
        widest--;
    return widest;
}

const char *cpu_instructions(void) {
    return builds[widest_build(SIMD_AVX512)].name;
}

int cpu_default_threads(void) {
    return system_default_threads();
}

double cpu_bytes_per_particle(unsigned options, double neighbours) {
    double skin = options & (OPTION_INCOMPRESSIBLE | OPTION_ADAPTIVE) ? 1 : 1.4;
    double per_entry = options & SOLVES ? 8 : 4;
    return (double)fields_bytes_per_particle(options) + 24 + per_entry * skin * neighbours;
}

spume_status cpu_create(unsigned options, const Tuning *tuning, Backend **backend,
                        spume_error *error) {
    Cpu *cpu = calloc(1, sizeof *cpu);
    if (!cpu)
        return OUT_OF_MEMORY(error);
    cpu->base = (Backend){.ops = &ops, .options = options};
    cpu->tuning = *tuning;
    cpu->crew = crew_of(tuning->threads);
    cpu->skin.widest = (float)tuning_skin(tuning, options);
    cpu->kernels = builds[widest_build(tuning->simd)].kernels;
    for (unsigned bits = 0; bits < 256; bits++)
        for (unsigned lane = 0, taken = 0; lane < 8; lane++)
            if (bits >> lane & 1)
                cpu->pack[bits][taken++] = (uint8_t)lane;
    cpu->workers = system_allocate((size_t)tuning->threads * sizeof(Worker));
    if (!cpu->workers) {
        destroy(&cpu->base);
        return OUT_OF_MEMORY(error);
    }
    *backend = &cpu->base;
    return SPUME_OK;
}
