/* Everything that differs between operating systems. */
#ifndef SPUME_BASE_SYSTEM_H
#define SPUME_BASE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A monotonic clock, in seconds. */
double system_seconds(void);

/* The memory that this process may use: the machine's, or a lower limit set on the process. */
uint64_t system_memory_bytes(void);

void system_cpu_name(char *name, size_t size);
bool system_has_avx2_fma(void);

/* Zeroed and aligned to a cache line, or NULL. Pages cost nothing until they are touched. */
void *system_allocate(size_t bytes);
void system_release(void *block, size_t bytes);

typedef struct Thread Thread;

/* NULL if the thread could not start. Joining frees it. */
Thread *thread_start(void (*work)(void *argument), void *argument);
void thread_join(Thread *thread);

#endif
