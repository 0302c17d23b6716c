/* Everything that differs between operating systems. */
#ifndef SPUME_BASE_SYSTEM_H
#define SPUME_BASE_SYSTEM_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* A monotonic clock, in seconds. */
double system_seconds(void);

/* The memory that this process may use: the machine's, or a lower limit set on the process. */
uint64_t system_memory_bytes(void);

void system_cpu_name(char *name, size_t size);
bool system_has_avx2_fma(void);

/* Zeroed and aligned to a cache line, or NULL. Pages cost nothing until they are touched. */
void *system_allocate(size_t bytes);
void system_release(void *block, size_t bytes);

/* vsnprintf and strtod in the "C" locale, whatever the process has set. */
int system_vformat(char *buffer, size_t size, const char *format, va_list values);
double system_strtod(const char *text, char **end);

typedef enum PathKind { PATH_NOTHING, PATH_FILE, PATH_FOLDER, PATH_STREAM } PathKind;

/* `bytes`, which may be NULL, gets a file's size. */
PathKind system_path_kind(const char *path, uint64_t *bytes);
/* These two set errno when they fail. Syncing returns once the stream's data is on the disk. */
bool system_sync(FILE *stream);
bool system_replace(const char *from, const char *to);

typedef struct Thread Thread;

/* NULL if the thread could not start. Joining frees it. */
Thread *thread_start(void (*work)(void *argument), void *argument);
void thread_join(Thread *thread);

#endif
