/* The machine's limits: its peak rate of single-precision multiply-adds, and the memory bandwidth
 * of a = b + s c over arrays far larger than the caches (McCalpin's STREAM triad). */
#include "base/system.h"
#include "harness.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CHAINS = 12, /* independent ones, enough to hide the latency of two FMA units */
    MOST_LANES = 16,
    ROUNDS = 10000000,
    ELEMENTS = 1 << 25
};

typedef struct Machine {
    int threads;
    double flops; /* done by the last call of multiply_add() */
    float *a, *b, *c;
} Machine;

/* Returns the operations done. Inlined with a constant width, its values stay in registers. */
static inline __attribute__((always_inline)) double run_chains(int lanes) {
    volatile float opaque = 0.5f; /* keeps the compiler from doing the work, or dropping it */
    float half = opaque, values[CHAINS * MOST_LANES];
    for (int k = 0; k < CHAINS * lanes; k++)
        values[k] = half * (float)k;
    for (int round = 0; round < ROUNDS; round++) {
#pragma omp simd
        for (int k = 0; k < CHAINS * lanes; k++)
            values[k] = values[k] * half + half;
    }
    for (int k = 0; k < CHAINS * lanes; k++)
        opaque += values[k];
    return 2.0 * ROUNDS * CHAINS * lanes;
}

static double chains_portable(void) {
    return run_chains(4);
}

#ifdef __x86_64__
__attribute__((target("avx2,fma"))) static double chains_avx2(void) {
    return run_chains(8);
}

__attribute__((target("avx512f,fma"))) static double chains_avx512(void) {
    return run_chains(MOST_LANES);
}
#else
#define chains_avx2 chains_portable
#define chains_avx512 chains_portable
#endif

static void multiply_add(void *job) {
    double (*const chains[])(void) = {chains_portable, chains_avx2, chains_avx512};
    Machine *machine = job;
    double flops = 0;
#pragma omp parallel num_threads(machine->threads) reduction(+ : flops)
    flops += chains[system_simd()]();
    machine->flops = flops;
}

static void triad(void *job) {
    const Machine *machine = job;
    float *restrict a = machine->a, *restrict b = machine->b, *restrict c = machine->c;
#pragma omp parallel for simd num_threads(machine->threads) schedule(static)
    for (int i = 0; i < ELEMENTS; i++)
        a[i] = b[i] + 3 * c[i];
}

static void measure(Machine *machine, int threads) {
    machine->threads = threads;
    double computing = harness_time(multiply_add, machine), moving = harness_time(triad, machine);
    printf("| %d | %.1f | %.1f |\n", threads, 1e-9 * machine->flops / computing,
           1e-9 * 3 * ELEMENTS * sizeof(float) / moving);
}

int main(int argc, char **argv) {
    int threads = (int)harness_count(argc, argv, "THREADS", omp_get_max_threads(), 1, 1024);
    float *arrays = harness_allocate(ELEMENTS, 3 * sizeof(float));
    Machine machine = {.a = arrays, .b = arrays + ELEMENTS, .c = arrays + 2 * ELEMENTS};
#pragma omp parallel for num_threads(threads) schedule(static)
    for (int i = 0; i < ELEMENTS; i++)
        machine.a[i] = machine.b[i] = machine.c[i] = (float)i;

    puts("| threads | multiply-add, GFLOP/s | memory, GB/s |\n| ---: | ---: | ---: |");
    measure(&machine, 1);
    if (threads > 1)
        measure(&machine, threads);
    free(arrays);
    return 0;
}
