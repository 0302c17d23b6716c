#define _GNU_SOURCE
#include "base/system.h"

#include "base/system_linux/cgroup.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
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

static uint64_t resource_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

uint64_t system_memory_bytes(void) {
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    bytes = (uint64_t)fmin((double)bytes, cgroup_memory_bytes(""));
    return lesser(bytes, lesser(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA)));
}

/* OpenMP heeds the set of cores, but not a quota. Threads beyond one use it up while they wait for
 * each other. */
int system_default_threads(void) {
    const char *asked = getenv("OMP_NUM_THREADS");
    double quota = asked && *asked ? INFINITY : cgroup_cpu_quota("");
    return (int)fmin(omp_get_max_threads(), ceil(quota));
}

void system_cpu_name(char *name, size_t size) {
    char model[256];
    read_after("/proc/cpuinfo", "model name\t: ", model, sizeof model);
    text_format(name, size, "%s", model[0] ? model : "CPU");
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

FILE *system_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool system_remove(const char *path) {
    return remove(path) == 0;
}

bool system_seek(FILE *stream, uint64_t offset) {
    return fseeko(stream, (off_t)offset, SEEK_SET) == 0;
}

bool system_sync(FILE *stream) {
    return fflush(stream) == 0 && fsync(fileno(stream)) == 0;
}

static void close_keeping_errno(int file) {
    int cause = errno;
    close(file);
    errno = cause;
}

/* Some file systems cannot sync a folder, and say so with EINVAL. */
bool system_sync_path(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool synced = fsync(file) == 0 || errno == EINVAL;
    close_keeping_errno(file);
    return synced;
}

bool system_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

enum { MAX_CLAIM_ATTEMPTS = 1000 };

struct Claim {
    int file;
};

/* False only if somebody else holds the lock: not every file system has locks. */
static bool lock(int file, bool wait) {
    while (flock(file, wait ? LOCK_EX : LOCK_EX | LOCK_NB) != 0)
        if (errno != EINTR)
            return errno != EWOULDBLOCK;
    return true;
}

static bool is_still_at(const char *path, int file) {
    struct stat named, opened;
    return stat(path, &named) == 0 && fstat(file, &opened) == 0 && named.st_dev == opened.st_dev &&
           named.st_ino == opened.st_ino;
}

/* It is removed and not reused, as a killed run's ffmpeg may still be writing to it. True if it is
 * worth trying again to make the file. */
static bool remove_unclaimed(const char *path, bool wait) {
    int file = open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return errno == ENOENT || (errno == ELOOP && unlink(path) == 0);
    bool is_gone = lock(file, wait) && (!is_still_at(path, file) || unlink(path) == 0);
    close_keeping_errno(file);
    return is_gone;
}

static bool has_name(int file) {
    struct stat status;
    return fstat(file, &status) != 0 || status.st_nlink > 0;
}

static int create_locked(const char *path, bool wait) {
    for (int attempt = 0; attempt < MAX_CLAIM_ATTEMPTS; attempt++) {
        int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && (errno != EEXIST || !remove_unclaimed(path, wait)))
            return -1;
        if (file < 0)
            continue;
        /* Until it is locked, somebody else may take it for unclaimed, and remove it. */
        if (lock(file, true) && (has_name(file) || is_still_at(path, file)))
            return file;
        close(file);
    }
    errno = EWOULDBLOCK;
    return -1;
}

Claim *system_claim_file(const char *path, bool wait) {
    Claim *claim = malloc(sizeof *claim);
    if (!claim || (claim->file = create_locked(path, wait)) >= 0)
        return claim;
    int cause = errno;
    free(claim);
    errno = cause;
    return NULL;
}

/* A child that is being started shares the lock for a moment, so closing alone would not do. */
void system_release_claim(Claim *claim) {
    if (!claim)
        return;
    flock(claim->file, LOCK_UN);
    close(claim->file);
    free(claim);
}

/* ---- Threads -------------------------------------------------------------------------------- */

/* A forked child has only the thread that forked, and GCC's OpenMP would wait in it for that
 * thread's team for ever. So the team is dismissed first, and each process starts a new one. */
static void dismiss_team(void) {
    omp_pause_resource_all(omp_pause_soft);
}

__attribute__((constructor)) static void prepare_for_forks(void) {
    pthread_atfork(dismiss_team, NULL, NULL);
}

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
