/* The gpu backend's data: buffers, and the programs that say which of them they use. */
#ifndef SPUME_GPU_STATE_H
#define SPUME_GPU_STATE_H

#include "gl/gl.h"
#include "gl/timer.h"
#include "gpu/gpu.h"

enum {
    MAX_GROUPS = 65535, /* in one dispatch */
    MAX_LIST_BUFFERS = 128,
    SCAN_GROUP = 256,
    SCAN_KEYS = 8,
    FINISH_GROUP = 256,
    PARTIALS_PER_SPAN = 8 * FINISH_GROUP /* the partial totals that one work group adds up */
};

/* The fields come first, then where a sort sets them aside. */
enum {
    BUFFER_UNSORTED = FIELD_COUNT,
    BUFFER_COUNTS = 2 * FIELD_COUNT,
    BUFFER_STARTS,
    BUFFER_BLOCK_SUMS,
    BUFFER_PLACES,
    BUFFER_SLOT_IDS,
    BUFFER_PARTIALS,
    BUFFER_SUBTOTALS,
    BUFFER_LISTS, /* one for each slice */
    /* From here on, sizes do not follow the capacity. */
    BUFFER_TALLY = BUFFER_LISTS + MAX_LIST_BUFFERS,
    BUFFER_MOVES,
    BUFFER_PLAN,
    BUFFER_VOLUMES,
    BUFFER_COLLIDERS,
    BUFFER_ROWS,
    /* From here on, they are not arrays to shaders. */
    BUFFER_PARAMS,
    BUFFER_BOUNDARY,
    BUFFER_REPORT,
    BUFFER_UPLOAD,
    BUFFER_DOWNLOAD,
    BUFFER_INBOX,
    BUFFER_COUNT
};

/* BUFFER_REPORT, in std140. What follows the control block is the device's alone to write. */
typedef struct DeviceReport {
    Control control;
    _Alignas(16) Skin skin;
    _Alignas(16) uint sorts_so_far;
} DeviceReport;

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
    PROGRAM_SUBTOTAL = 2 * PASS_COUNT,
    PROGRAM_PLAN,
    PROGRAM_COUNT_CELLS,
    PROGRAM_SCAN_BLOCKS,
    PROGRAM_SCAN_CELLS,
    PROGRAM_SEARCH,
    PROGRAM_SCATTER, /* these two come once for each batch of carried fields */
    PROGRAM_REORDER = PROGRAM_SCATTER + FIELD_COUNT,
    PROGRAM_COUNT = PROGRAM_REORDER + FIELD_COUNT
};

/* BUFFER_PLAN has the arguments of an indirect dispatch for each shape of the sort's work. */
typedef enum PlanRow { PLAN_PARTICLES, PLAN_CELLS, PLAN_SEARCHES, PLAN_ROWS } PlanRow;

/* A program's work, which is cut into slices of one dispatch each. */
typedef struct Launch {
    size_t items, slice;
    double pairs;    /* what an item costs */
    bool is_planned; /* then the device gives each slice its work groups, or none */
    PlanRow plan_row;
} Launch;

/* A read that waits in BUFFER_INBOX. */
typedef struct Delivery {
    void *to;
    size_t bytes;
} Delivery;

enum { INBOX_BYTES = 4 << 20, MAX_DELIVERIES = 16384 };

typedef struct Inbox {
    Delivery deliveries[MAX_DELIVERIES];
    size_t count, bytes;
    char contents[INBOX_BYTES];
} Inbox;

typedef struct Gpu {
    Backend base;
    spume_gl *context;
    GladGLContext *gl;
    Tuning tuning;
    int dimensions;
    double neighbours; /* within the radius and the widest skin, in the bulk */

    Params params;
    size_t count;                /* the device's own count may have fallen below `count` */
    uint list_stride, list_rows; /* of each buffer of lists; 0 where lists are not used */
    bool has_moved;              /* whether BUFFER_MOVES may hold what the skin has yet to take */
    uint64_t bytes_per_sort;

    Buffer buffers[BUFFER_COUNT];
    Program programs[PROGRAM_COUNT];
    double unflushed_pairs;
    Inbox inbox;
    DeviceReport report; /* as last delivered */
    GLsync fence;        /* follows the request for the report */
    GlTimer *timer, *busy_timer;
    bool is_busy; /* whether busy_timer runs */
    spume_error error;
} Gpu;

static inline size_t pieces_of(size_t items, size_t piece) {
    return (items + piece - 1) / piece;
}

/* The length, in whole groups, of the fewest equal slices within `most`, which is whole groups. */
static inline size_t even_slice(size_t items, size_t most, size_t group) {
    return items ? pieces_of(items, pieces_of(items, most) * group) * group : group;
}

static inline bool gpu_reads_lists(const Gpu *gpu, PassId pass) {
    return gpu->list_rows && passes[pass].gathers && !pass_is_over_points(pass);
}

static inline bool gpu_notes_moves(const Gpu *gpu, PassId pass) {
    return pass_moves_particles(pass) && tuning_skin(&gpu->tuning, gpu->base.options) > 0;
}

static inline bool gpu_holds_lists(int buffer) {
    return buffer >= BUFFER_LISTS && buffer < BUFFER_LISTS + MAX_LIST_BUFFERS;
}

/* room.c */
double gpu_listed_neighbours(unsigned options, int dimensions, double neighbours,
                             const Tuning *tuning);
spume_status gpu_reserve(Backend *backend, size_t capacity, size_t key_count, spume_error *error);

/* buffers.c */
/* Both make a buffer of zeros, or of `values`. The second puts it in its place. */
Buffer gpu_make_buffer(Gpu *gpu, int index, size_t bytes, const void *values);
void gpu_allocate(Gpu *gpu, int buffer, size_t bytes, const void *values);
void gpu_release(Gpu *gpu, Buffer *buffer);
/* Issues those of `bits` that the buffer still waits for. */
void gpu_await(Gpu *gpu, int buffer, GLbitfield bits);
void gpu_barrier(Gpu *gpu, GLbitfield bits);

/* transfer.c */
void gpu_copy(Gpu *gpu, const Buffer *from, size_t from_offset, const Buffer *to, size_t to_offset,
              size_t bytes);
void gpu_upload(Gpu *gpu, int buffer, size_t offset, size_t bytes, const void *values);
void gpu_download(Gpu *gpu, int buffer, size_t offset, size_t bytes, void *values);
/* Queues a download, which gpu_deliver() waits for with all the others. */
void gpu_request(Gpu *gpu, int buffer, size_t offset, size_t bytes, void *values);
void gpu_deliver(Gpu *gpu);

/* programs.c: compiled on first use; NULL after a failure, which is kept in gpu->error. */
const Program *gpu_program(Gpu *gpu, int program);
void gpu_forget_programs(Gpu *gpu);
/* The carried fields move in batches, each within the storage blocks that a program may have. */
int gpu_sort_batches(const Gpu *gpu);

/* dispatch.c */
/* The most items, of `pairs` each, that a dispatch may have: for GL, and for the watchdog. */
size_t gpu_longest_slice(const Gpu *gpu, int group, double pairs);
Launch gpu_launch(const Gpu *gpu, size_t items, int group);
Launch gpu_launch_over_neighbours(const Gpu *gpu, size_t items, bool uses_lists);
GLuint gpu_groups_per_slice(Launch launch, int group);
/* Makes it the current program; NULL after a failure. */
const Program *gpu_use(Gpu *gpu, int id);
/* Returns the bytes that it moves. */
uint64_t gpu_dispatch(Gpu *gpu, int id, Gate gate, Launch launch);

/* queue.c */
void gpu_sort(Backend *backend, Gate gate, bool fresh);
void gpu_run(Backend *backend, PassId pass, Gate gate, size_t points);
/* Adds to the usage the sorts that the device has chosen to do. */
void gpu_count_sorts(Gpu *gpu, uint sorts_so_far);

#endif
