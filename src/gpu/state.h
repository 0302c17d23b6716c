/* The gpu backend's data: buffers, and the programs that say which of them they use. */
#ifndef SPUME_GPU_STATE_H
#define SPUME_GPU_STATE_H

#include "gl/gl.h"
#include "gl/timer.h"
#include "gpu/gpu.h"

/* The fields come first, then the buffers that a sort moves them to. */
enum {
    BUFFER_SORTED = FIELD_COUNT,
    BUFFER_COUNTS = 2 * FIELD_COUNT,
    BUFFER_STARTS,
    BUFFER_BLOCK_SUMS,
    BUFFER_PLACES,
    BUFFER_SLOT_IDS,
    BUFFER_LISTS,
    BUFFER_PARTIALS,
    BUFFER_TALLY, /* from here on, sizes do not follow the capacity */
    BUFFER_VOLUMES,
    BUFFER_PARAMS,
    BUFFER_BOUNDARY,
    BUFFER_REPORT,
    BUFFER_COUNT
};

typedef struct Buffer {
    GLuint name, texture;
    size_t bytes;
    GLbitfield pending; /* the barriers that its next use of each kind must wait for */
} Buffer;

/* How shaders see a buffer. */
typedef struct BufferType {
    const char *name, *element;
    GLenum format;
    size_t element_bytes;
} BufferType;

BufferType gpu_buffer_type(int buffer);

typedef enum Access { ACCESS_TEXTURE, ACCESS_READ, ACCESS_WRITE } Access;

typedef struct Binding {
    int buffer;
    Access access;
    GLuint slot;
} Binding;

typedef struct Program {
    GLuint name;
    int group;
    bool writes_report;
    int binding_count;
    Binding bindings[STORAGE_BINDINGS + TEXTURE_UNITS];
} Program;

/* The passes come first, then what finishes each. */
enum {
    PROGRAM_FINISH = PASS_COUNT,
    PROGRAM_COUNT_CELLS = 2 * PASS_COUNT,
    PROGRAM_SCAN_BLOCKS,
    PROGRAM_SCAN_CELLS,
    PROGRAM_SCATTER,
    PROGRAM_REORDER,
    PROGRAM_SEARCH,
    PROGRAM_COUNT
};

enum { SCAN_GROUP = 256, SCAN_KEYS = 8 };

typedef struct Gpu {
    Backend base;
    spume_gl *context;
    GladGLContext *gl;
    Tuning tuning;
    int dimensions;
    double neighbours;

    Params params;
    size_t capacity, count; /* the device's own count may have fallen below `count` */
    uint list_rows;         /* 0 where lists are not used */
    uint sorts;             /* queued so far, as the control block counts them */

    Buffer buffers[BUFFER_COUNT];
    Program programs[PROGRAM_COUNT];
    size_t unflushed; /* invocations */
    GLsync fence;
    GlTimer *timer, *busy_timer;
    bool is_busy; /* whether busy_timer runs */
    spume_error error;
} Gpu;

/* buffers.c */
spume_status gpu_reserve(Backend *backend, size_t capacity, size_t key_count, spume_error *error);
/* Makes a buffer of zeros, or of `values`. */
void gpu_allocate(Gpu *gpu, int buffer, size_t bytes, const void *values);
void gpu_release(Gpu *gpu, Buffer *buffer);
void gpu_upload(Gpu *gpu, int buffer, size_t offset, size_t bytes, const void *values);
void gpu_download(Gpu *gpu, int buffer, size_t offset, size_t bytes, void *values);
/* Issues those of `bits` that the buffer still waits for. */
void gpu_await(Gpu *gpu, int buffer, GLbitfield bits);
void gpu_barrier(Gpu *gpu, GLbitfield bits);

/* programs.c: compiled on first use; NULL after a failure, which is kept in gpu->error. */
const Program *gpu_program(Gpu *gpu, int program);
void gpu_forget_programs(Gpu *gpu);

/* dispatch.c */
void gpu_sort(Backend *backend, Gate gate, bool fresh);
void gpu_run(Backend *backend, PassId pass, Gate gate, size_t points);
void gpu_swap_sorted(Gpu *gpu);

#endif
