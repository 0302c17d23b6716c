#define _GNU_SOURCE
#include "base/system.h"

#include "base/text.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* ---- The machine ---------------------------------------------------------------------------- */

static uint64_t lesser(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* What follows `marker` on the first line of a file that has it; "" if none does. */
static void read_after(const char *path, const char *marker, char *value, size_t size) {
    value[0] = '\0';
    FILE *stream = fopen(path, "re");
    if (!stream)
        return;
    char line[PATH_MAX];
    while (!value[0] && fgets(line, sizeof line, stream)) {
        line[strcspn(line, "\n")] = '\0';
        const char *found = strstr(line, marker);
        if (found)
            text_format(value, size, "%s", found + strlen(marker));
    }
    fclose(stream);
}

/* A control group is bound by its ancestors' limits too. */
static uint64_t cgroup_limit(const char *marker, const char *root, const char *file) {
    char group[PATH_MAX];
    read_after("/proc/self/cgroup", marker, group, sizeof group);
    uint64_t limit = UINT64_MAX;
    for (;;) {
        char path[PATH_MAX];
        char value[32];
        double bytes = 0;
        text_format(path, sizeof path, "%s%s/%s", root, group, file);
        read_after(path, "", value, sizeof value);
        if (text_to_number(value, &bytes))
            limit = lesser(limit, (uint64_t)bytes);
        char *slash = strrchr(group, '/');
        if (!slash)
            return limit;
        *slash = '\0';
    }
}

static uint64_t resource_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

uint64_t system_memory_bytes(void) {
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    bytes = lesser(bytes, cgroup_limit("0::", "/sys/fs/cgroup", "memory.max"));
    bytes =
        lesser(bytes, cgroup_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"));
    return lesser(bytes, lesser(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA)));
}

void system_cpu_name(char *name, size_t size) {
    char model[256];
    read_after("/proc/cpuinfo", "model name\t: ", model, sizeof model);
    text_format(name, size, "%s", model[0] ? model : "CPU");
}

bool system_has_avx2_fma(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    return false;
#endif
}

/* ---- Memory --------------------------------------------------------------------------------- */

enum { CACHE_LINE = 64, SMALLEST_MAPPING = 1 << 16 };

/* AddressSanitizer checks the bounds of heap blocks only. */
static bool is_mapped(size_t bytes) {
#ifdef __SANITIZE_ADDRESS__
    (void)bytes;
    return false;
#else
    return bytes >= SMALLEST_MAPPING;
#endif
}

void *system_allocate(size_t bytes) {
    void *block = NULL;
    if (!is_mapped(bytes))
        return posix_memalign(&block, CACHE_LINE, bytes ? bytes : 1) ? NULL
                                                                     : memset(block, 0, bytes);
    block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
    madvise(block, bytes,
            MADV_HUGEPAGE); /* neighbour reads are scattered, and would miss the TLB */
    return block;
}

void system_release(void *block, size_t bytes) {
    if (block && is_mapped(bytes))
        munmap(block, bytes);
    else
        free(block);
}

/* ---- Text ----------------------------------------------------------------------------------- */

int system_vformat(char *buffer, size_t size, const char *format, va_list values) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t previous = uselocale(plain);
    int length = vsnprintf(buffer, size, format, values);
    uselocale(previous);
    freelocale(plain);
    return length;
}

double system_strtod(const char *text, char **end) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    double number = strtod_l(text, end, plain);
    freelocale(plain);
    return number;
}

/* ---- Files ---------------------------------------------------------------------------------- */

PathKind system_path_kind(const char *path, uint64_t *bytes) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    bool ordinary = exists && S_ISREG(status.st_mode);
    if (bytes)
        *bytes = ordinary ? (uint64_t)status.st_size : 0;
    if (!exists)
        return PATH_NOTHING;
    if (ordinary)
        return PATH_FILE;
    return S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_STREAM;
}

bool system_sync(FILE *stream) {
    return fflush(stream) == 0 && fsync(fileno(stream)) == 0;
}

bool system_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

/* ---- Threads -------------------------------------------------------------------------------- */

struct Thread {
    pthread_t handle;
    void (*work)(void *argument);
    void *argument;
};

static void *thread_main(void *argument) {
    Thread *thread = argument;
    thread->work(thread->argument);
    return NULL;
}

Thread *thread_start(void (*work)(void *argument), void *argument) {
    Thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (Thread){.work = work, .argument = argument};
    if (pthread_create(&thread->handle, NULL, thread_main, thread) == 0)
        return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    if (!thread)
        return;
    pthread_join(thread->handle, NULL);
    free(thread);
}
