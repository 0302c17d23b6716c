/* Shares blocks out among threads. */
#include "base/system.h"
#include "cpu/state.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>

static void work_through(Cpu *cpu, Worker *worker, Worker *owner, size_t count, size_t block,
                         BlockWork *work) {
    for (;;) {
        size_t index = atomic_fetch_add_explicit(&owner->next_block, 1, memory_order_relaxed);
        if (index >= owner->end_block)
            return;
        size_t first = index * block;
        work(cpu, worker, first, first + block < count ? first + block : count);
    }
}

/* A thread starts on the same share in every pass, which is then still in its cache, and helps
 * with the others' when it is done. */
static void work_together(Cpu *cpu, size_t threads, size_t count, size_t block, BlockWork *work) {
#pragma omp parallel num_threads((int)threads)
    {
        size_t self = (size_t)omp_get_thread_num();
        for (size_t k = 0; k < threads; k++)
            work_through(cpu, &cpu->workers[self], &cpu->workers[(self + k) % threads], count,
                         block, work);
        cpu->workers[self].done_at = system_seconds();
    }
}

void cpu_for_blocks(Cpu *cpu, size_t count, size_t block, BlockWork *work) {
    size_t blocks = (count + block - 1) / block;
    size_t threads = blocks < 4 ? 1 : (size_t)cpu->crew.working;
    for (size_t k = 0; k < threads; k++) {
        atomic_store_explicit(&cpu->workers[k].next_block, blocks * k / threads,
                              memory_order_relaxed);
        cpu->workers[k].end_block = blocks * (k + 1) / threads;
        cpu->workers[k].done_at = INFINITY;
    }
    double start = system_seconds();
    if (threads == 1)
        work_through(cpu, cpu->workers, cpu->workers, count, block, work);
    else
        work_together(cpu, threads, count, block, work);
    double end = system_seconds(), first_done = end;
    for (size_t k = 0; k < threads; k++)
        first_done = fmin(first_done, cpu->workers[k].done_at);
    crew_note_pass(&cpu->crew, start, end, end - first_done);
}

void *cpu_grow_scratch(Cpu *cpu, Scratch *scratch, size_t bytes) {
    size_t roomy = 2 * bytes + 65536; /* the first size serves the widest group in any usual flow */
    void *data = realloc(scratch->data, roomy);
    if (data)
        *scratch = (Scratch){data, roomy};
    else
        cpu->out_of_memory = true;
    return data;
}
