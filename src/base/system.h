/* What differs between operating systems is declared here and in system_*.h, and defined once in
 * each of the folders system_*. Paths are UTF-8. */
#ifndef SPUME_BASE_SYSTEM_H
#define SPUME_BASE_SYSTEM_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* MinGW's GCC would take a plain `printf` for the one of Microsoft's C library, which lacks %zu. */
#ifdef __MINGW_PRINTF_FORMAT
#define PRINTF_STYLE __MINGW_PRINTF_FORMAT
#else
#define PRINTF_STYLE printf
#endif

/* A monotonic clock, in seconds. */
double system_seconds(void);

/* The memory that this process may use: the machine's, or a lower limit set on the process. */
uint64_t system_memory_bytes(void);

/* The threads to work with unless a number is asked for: OMP_NUM_THREADS, or else one for each core
 * that this process may run on, within a container's quota. */
int system_default_threads(void);

void system_cpu_name(char *name, size_t size);

/* Each includes the ones before it. AVX2 is with FMA, and AVX-512 with its DQ and VL parts. */
typedef enum Simd { SIMD_PORTABLE, SIMD_AVX2, SIMD_AVX512 } Simd;
Simd system_simd(void);

/* Zeroed and aligned to a cache line, or NULL. Pages cost nothing until they are touched. */
void *system_allocate(size_t bytes);
void system_release(void *block, size_t bytes);

/* vsnprintf and strtod in the "C" locale, whatever the process has set. */
int system_vformat(char *buffer, size_t size, const char *format, va_list values);
double system_strtod(const char *text, char **end);

typedef enum PathKind { PATH_NOTHING, PATH_FILE, PATH_FOLDER, PATH_STREAM } PathKind;

/* `bytes`, which may be NULL, gets a file's size. */
PathKind system_path_kind(const char *path, uint64_t *bytes);
/* These set errno when they fail. Syncing returns once the data, or a folder's list of names, is on
 * the disk. */
FILE *system_open(const char *path, const char *mode); /* as fopen(), always binary */
bool system_remove(const char *path);                  /* a file */
bool system_seek(FILE *stream, uint64_t offset);
bool system_sync(FILE *stream);
bool system_sync_path(const char *path);
bool system_replace(const char *from, const char *to);

typedef struct Claim Claim;

/* Makes a new, empty file, in place of any that nobody claims. If somebody does, it waits for them,
 * or fails with EWOULDBLOCK. NULL sets errno. A claim ends with its process. */
Claim *system_claim_file(const char *path, bool wait);
/* Takes NULL. Rename or remove the file first. */
void system_release_claim(Claim *claim);

typedef struct Thread Thread;

/* NULL if the thread could not start. Joining frees it. */
Thread *thread_start(void (*work)(void *argument), void *argument);
void thread_join(Thread *thread);

#endif
