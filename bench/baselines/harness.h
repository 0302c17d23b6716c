/* What every baseline program needs: its argument, memory, a stopwatch and a verdict. */
#ifndef SPUME_BENCH_HARNESS_H
#define SPUME_BENCH_HARNESS_H

#include <stdbool.h>
#include <stddef.h>

/* The program's one optional argument, a count of `what`. Exits with status 2 on a bad one. */
size_t harness_count(int argc, char **argv, const char *what, size_t usual, size_t least,
                     size_t most);

/* Zeroed. Exits when memory runs out. */
void *harness_allocate(size_t count, size_t size);

/* The shortest of a few runs of `work`, in seconds. Slow work is run fewer times. */
double harness_time(void (*work)(void *job), void *job);

/* Exits with status 1 unless the variant gave the same answer as the others. */
void harness_require_agreement(bool agrees, const char *variant);

#endif
