#include "base/system.h"

#include "base/system_windows/native.h"
#include "base/text.h"

#include <malloc.h>
#include <omp.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>

double system_seconds(void) {
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}

/* ---- The machine ---------------------------------------------------------------------------- */

/* Containers and batch systems set their limits on the process's job. */
uint64_t system_memory_bytes(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    GlobalMemoryStatusEx(&memory);
    uint64_t bytes = memory.ullTotalPhys;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job;
    if (!QueryInformationJobObject(NULL, JobObjectExtendedLimitInformation, &job, sizeof job, NULL))
        return bytes;
    DWORD limits = job.BasicLimitInformation.LimitFlags;
    if (limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY && job.ProcessMemoryLimit < bytes)
        bytes = job.ProcessMemoryLimit;
    if (limits & JOB_OBJECT_LIMIT_JOB_MEMORY && job.JobMemoryLimit < bytes)
        bytes = job.JobMemoryLimit;
    return bytes;
}

int system_default_threads(void) {
    return omp_get_max_threads();
}

void system_cpu_name(char *name, size_t size) {
    char model[256] = "";
    DWORD bytes = sizeof model;
    RegGetValueA(HKEY_LOCAL_MACHINE, "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0",
                 "ProcessorNameString", RRF_RT_REG_SZ, NULL, model, &bytes);
    for (size_t length = strlen(model); length > 0 && model[length - 1] == ' ';)
        model[--length] = '\0';
    text_format(name, size, "%s", model[0] ? model : "CPU");
}

/* ---- Memory --------------------------------------------------------------------------------- */

enum { CACHE_LINE = 64, SMALLEST_MAPPING = 1 << 16 };

void *system_allocate(size_t bytes) {
    if (bytes >= SMALLEST_MAPPING)
        return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    void *block = _aligned_malloc(bytes ? bytes : 1, CACHE_LINE);
    return block ? memset(block, 0, bytes) : NULL;
}

void system_release(void *block, size_t bytes) {
    if (block && bytes >= SMALLEST_MAPPING)
        VirtualFree(block, 0, MEM_RELEASE);
    else
        _aligned_free(block);
}

/* ---- Threads -------------------------------------------------------------------------------- */

enum { STACK_BYTES = 8 << 20 }; /* as on Linux, whatever the host has for its own */

struct Thread {
    HANDLE handle;
    void (*work)(void *argument);
    void *argument;
};

static unsigned WINAPI thread_main(void *argument) {
    Thread *thread = argument;
    thread->work(thread->argument);
    return 0;
}

Thread *thread_start(void (*work)(void *argument), void *argument) {
    Thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (Thread){.work = work, .argument = argument};
    thread->handle = (HANDLE)_beginthreadex(NULL, STACK_BYTES, thread_main, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    if (!thread)
        return;
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}
