/* A parallel counting sort by cell, and by id within a cell, so that the order is the same on any
 * number of threads. */
#include "cpu/cells.h"

enum { KEY_BLOCK = 4096, SORT_BLOCK = 1024 };

/* Each particle's place in its cell, in an array that is idle until the particles are moved. */
static uint32_t *slots(const Cpu *cpu) {
    return (uint32_t *)cpu->field[sort_host(FIELD_position)];
}

static void clear_counts(Cpu *cpu, Worker *worker, size_t first, size_t end) {
    (void)worker;
    memset((void *)(cpu->starts + first), 0, (end - first) * sizeof *cpu->starts);
}

static void count_particles(Cpu *cpu, Worker *worker, size_t first, size_t end) {
    (void)worker;
    const uint32_t *ids = (const uint32_t *)cpu->field[FIELD_id];
    for (size_t i = first; i < end; i += LANES)
        store(cpu->keys + i,
              (real)cell_keys(cpu, load_own(cpu->field[FIELD_position] + 4 * i).xyz));
    for (size_t i = first; i < end; i++)
        if (ids[i] != REMOVED_ID)
            slots(cpu)[i] =
                atomic_fetch_add_explicit(&cpu->starts[cpu->keys[i]], 1, memory_order_relaxed);
}

static void sum_counts(Cpu *cpu, Worker *worker, size_t first, size_t end) {
    (void)worker;
    const uint32_t *counts = (const uint32_t *)cpu->starts;
    uint32_t sum = 0;
    for (size_t key = first; key < end; key++)
        sum += counts[key];
    cpu->scan_sums[first / KEY_BLOCK] = sum;
}

static uint32_t scan(uint32_t *values, size_t count, uint32_t sum) {
    for (size_t i = 0; i < count; i++) {
        uint32_t value = values[i];
        values[i] = sum;
        sum += value;
    }
    return sum;
}

static void scan_counts(Cpu *cpu, Worker *worker, size_t first, size_t end) {
    (void)worker;
    scan((uint32_t *)cpu->starts + first, end - first, cpu->scan_sums[first / KEY_BLOCK]);
}

static void scatter_ids(Cpu *cpu, Worker *worker, size_t first, size_t end) {
    (void)worker;
    const uint32_t *ids = (const uint32_t *)cpu->field[FIELD_id];
    for (size_t i = first; i < end; i++)
        if (ids[i] != REMOVED_ID)
            cpu->slot_ids[cpu_start(cpu, cpu->keys[i]) + slots(cpu)[i]] = ids[i];
}

FUNCTION uint32_t sorted_index(const Cpu *cpu, uint32_t key, uint32_t id) {
    uint32_t index = cpu_start(cpu, key);
    uint32_t end = cpu_start(cpu, key + 1);
    for (uint32_t slot = index; slot < end; slot += 2 * LANES) {
        unsigned smaller = lane_bits((Keys)load(cpu->slot_ids + slot) < id) |
                           lane_bits((Keys)load(cpu->slot_ids + slot + LANES) < id) << LANES;
        unsigned in_cell = end - slot < 2 * LANES ? (1U << (end - slot)) - 1 : ~0U;
        index += (uint32_t)__builtin_popcount(smaller & in_cell);
    }
    return index;
}

static float **destination(Cpu *cpu, FieldId field) {
    return sort_host(field) == field ? &cpu->spare[field] : &cpu->field[sort_host(field)];
}

FUNCTION void move_field(const float *from, float *to, size_t width, const uint32_t *indices,
                         size_t count) {
    for (size_t i = 0; i < count; i++)
        if (indices[i] != REMOVED_ID)
            memcpy(to + width * indices[i], from + width * i, width * sizeof(float));
}

static void reorder(Cpu *cpu, Worker *worker, size_t first, size_t end) {
    (void)worker;
    const uint32_t *ids = (const uint32_t *)cpu->field[FIELD_id];
    uint32_t indices[SORT_BLOCK] = {0};
    for (size_t i = first; i < end; i++)
        indices[i - first] =
            ids[i] == REMOVED_ID ? REMOVED_ID : sorted_index(cpu, cpu->keys[i], ids[i]);
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        if (!field_is_carried(field, cpu->base.options))
            continue;
        float *to = *destination(cpu, field);
        if (fields[field].width == 4)
            move_field(cpu->field[field] + 4 * first, to, 4, indices, end - first);
        else
            move_field(cpu->field[field] + first, to, 1, indices, end - first);
    }
}

static void adopt_sorted_fields(Cpu *cpu) {
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        if (!field_is_carried(field, cpu->base.options))
            continue;
        float *sorted = *destination(cpu, field);
        *destination(cpu, field) = cpu->field[field];
        cpu->field[field] = sorted;
        memset(sorted + fields[field].width * cpu->capacity, 0, field_bytes(field, 1));
    }
    float far = 1e6f * cpu->params.radius + 1e6f;
    const float nowhere[4] = {far, far, far, cpu->params.radius};
    memcpy(cpu->field[FIELD_position] + 4 * cpu->capacity, nowhere, sizeof nowhere);
}

void VARIANT(cpu_sort)(Cpu *cpu) {
    size_t count = cpu->control.count;
    size_t keys = (size_t)cpu->params.key_mask + 1;
    cpu_for_blocks(cpu, keys, KEY_BLOCK, clear_counts);
    cpu_for_blocks(cpu, count, SORT_BLOCK, count_particles);
    cpu_for_blocks(cpu, keys, KEY_BLOCK, sum_counts);
    cpu->control.count = scan(cpu->scan_sums, keys / KEY_BLOCK, 0);
    cpu->starts[keys] = cpu->control.count;
    cpu_for_blocks(cpu, keys, KEY_BLOCK, scan_counts);
    cpu_for_blocks(cpu, count, SORT_BLOCK, scatter_ids);
    cpu_for_blocks(cpu, count, SORT_BLOCK, reorder);
    adopt_sorted_fields(cpu);
}
