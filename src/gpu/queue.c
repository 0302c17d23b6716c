/* The programs that make up a pass, and a sort. */
#include "gpu/state.h"

static void start_timing(Gpu *gpu, int timing) {
    if (gpu->base.profiling)
        gl_timer_begin(gpu->timer, &gpu->base.usage.seconds[timing]);
}

static void end_timing(Gpu *gpu) {
    if (gpu->base.profiling)
        gl_timer_end(gpu->timer);
}

static void queue(Gpu *gpu, int program, Gate gate, Launch launch) {
    uint64_t bytes = gpu_dispatch(gpu, program, gate, launch);
    *(launch.is_planned ? &gpu->bytes_per_sort : &gpu->base.usage.bytes_moved) += bytes;
}

/* ---- Sorting -------------------------------------------------------------------------------- */

/* What plan.comp is asked to do, besides taking the last moves from the skin. */
typedef enum Request { REQUEST_NO_SORT, REQUEST_SORT_IF_NEEDED, REQUEST_FRESH_SORT } Request;

static void queue_plan(Gpu *gpu, Gate gate, Request request, const GLuint groups[PLAN_ROWS]) {
    if (gpu_use(gpu, PROGRAM_PLAN))
        gpu->gl->Uniform4ui(1, groups[0], groups[1], groups[2], request);
    queue(gpu, PROGRAM_PLAN, gate, gpu_launch(gpu, 1, 1));
    gpu->has_moved = false;
}

static Launch planned(Launch launch, PlanRow row) {
    launch.is_planned = true;
    launch.plan_row = row;
    return launch;
}

/* The host does not learn whether this sort happens, so the fields end in the buffers in which they
 * began. */
void gpu_sort(Backend *backend, Gate gate, bool fresh) {
    Gpu *gpu = (Gpu *)backend;
    int group = gpu->tuning.group;
    size_t scanners = ((size_t)gpu->params.key_mask + 1) / SCAN_KEYS;
    Launch particles = planned(gpu_launch(gpu, gpu->count, group), PLAN_PARTICLES);
    Launch cells = planned(gpu_launch(gpu, scanners, SCAN_GROUP), PLAN_CELLS);
    Launch searches =
        planned(gpu_launch_over_neighbours(gpu, gpu->count, gpu->list_rows > 0), PLAN_SEARCHES);
    const GLuint groups[PLAN_ROWS] = {[PLAN_PARTICLES] = gpu_groups_per_slice(particles, group),
                                      [PLAN_CELLS] = gpu_groups_per_slice(cells, SCAN_GROUP),
                                      [PLAN_SEARCHES] = gpu_groups_per_slice(searches, group)};
    int batches = gpu_sort_batches(gpu);
    gpu->bytes_per_sort = 0;

    start_timing(gpu, TIMING_SORT);
    queue_plan(gpu, gate, fresh ? REQUEST_FRESH_SORT : REQUEST_SORT_IF_NEEDED, groups);
    queue(gpu, PROGRAM_COUNT_CELLS, gate, particles);
    queue(gpu, PROGRAM_SCAN_BLOCKS, gate, cells);
    queue(gpu, PROGRAM_SCAN_CELLS, gate, cells);
    for (int batch = 0; batch < batches; batch++)
        queue(gpu, PROGRAM_SCATTER + batch, gate, particles);
    for (int batch = 0; batch < batches; batch++)
        queue(gpu, PROGRAM_REORDER + batch, gate, particles);
    end_timing(gpu);
    if (gpu->list_rows) {
        start_timing(gpu, TIMING_SEARCH);
        queue(gpu, PROGRAM_SEARCH, gate, searches);
        end_timing(gpu);
    }
}

void gpu_count_sorts(Gpu *gpu, uint sorts_so_far) {
    Usage *usage = &gpu->base.usage;
    uint sorts =
        sorts_so_far - (uint)usage->searches; /* right even once the device's count wraps */
    usage->searches += sorts;
    usage->bytes_moved += sorts * gpu->bytes_per_sort;
    if (gpu->base.profiling) {
        usage->calls[TIMING_SORT] += sorts;
        usage->calls[TIMING_SEARCH] += gpu->list_rows ? sorts : 0;
    }
}

/* ---- Passes --------------------------------------------------------------------------------- */

/* The moves of two passes add up, so the skin must take one's before the next is noted. */
static void prepare_for_moves(Gpu *gpu) {
    if (gpu->has_moved)
        queue_plan(gpu, GATE_OPEN, REQUEST_NO_SORT, (const GLuint[PLAN_ROWS]){0});
    gpu->has_moved = true;
}

static void queue_finish(Gpu *gpu, PassId pass, Gate gate) {
    size_t spans = pieces_of(gpu->count, (size_t)gpu->tuning.group * PARTIALS_PER_SPAN);
    if (pass_has_totals(pass) && spans > 1)
        queue(gpu, PROGRAM_SUBTOTAL, gate, gpu_launch(gpu, spans * FINISH_GROUP, FINISH_GROUP));
    size_t items = pass_load_set(pass) >= 0 ? BODY_SLOTS : 1;
    queue(gpu, PROGRAM_FINISH + (int)pass, gate, gpu_launch(gpu, items, FINISH_GROUP));
}

void gpu_run(Backend *backend, PassId pass, Gate gate, size_t points) {
    Gpu *gpu = (Gpu *)backend;
    size_t items = pass_is_over_points(pass) ? points : gpu->count;
    start_timing(gpu, (int)pass);
    backend->usage.calls[pass] += backend->profiling;
    if (gpu_notes_moves(gpu, pass))
        prepare_for_moves(gpu);
    queue(gpu, (int)pass, gate,
          passes[pass].gathers ? gpu_launch_over_neighbours(gpu, items, gpu_reads_lists(gpu, pass))
                               : gpu_launch(gpu, items, gpu->tuning.group));
    if (passes[pass].finish != FINISH_NONE)
        queue_finish(gpu, pass, gate);
    end_timing(gpu);
}
