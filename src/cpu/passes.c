/* Compiles the passes of physics/ as loops over groups. */
#include "cpu/dialect.h"

#include "physics/density.h"
#include "physics/forces.h"
#include "physics/image_loads.h"
#include "physics/integrate.h"
#include "physics/loads.h"
#include "physics/locate.h"
#include "physics/pressure.h"
#include "physics/projection.h"
#include "physics/stress.h"
#include "physics/tension.h"
#include "physics/tools.h"
#include "physics/viscosity.h"

/* The options that are tested inside loops over neighbours. Each pass is compiled once more with
 * them known to be as in its scheme's defaults, so that the default path pays nothing for them.
 * There it is compiled twice, so that the same holds for solids away from them. */
#define INNER_OPTIONS                                                                              \
    (OPTION_WENDLAND | OPTION_ADAPTIVE | OPTION_TENSION | OPTION_NOZZLES | OPTION_PERIODIC)
#define USUAL_OPTIONS(gathers) ((gathers)&F(contact) ? OPTION_WENDLAND : 0U)

FUNCTION void enter_group(Context cx, Worker *worker, bool over_points, size_t first, size_t end) {
    cx->first = first;
    cx->active = first_lanes((int32_t)(end - first));
    cx->list = over_points ? VARIANT(cpu_search_points)(cx->cpu, worker, first, end)
                           : cx->cpu->lists[first / LANES];
    if (!(cx->writable & F(shift))) /* only the passes that survey take several sweeps */
        return;
    size_t rows = (size_t)(cx->list.end - cx->list.first) / LANES;
    char *room = cpu_scratch(cx->cpu, &worker->found, (rows + 1) * STAGED_REALS * sizeof(real));
    if (room)
        cx->stage = room + -(uintptr_t)room % sizeof(real);
    else
        cx->list.end = cx->list.mirrored_end = cx->list.first;
}

FUNCTION BlockTotals block_totals(Context cx) {
    BlockTotals block = {.totals = {lane_max(cx->totals.xyz.x), lane_max(cx->totals.xyz.y),
                                    lane_sum(cx->totals.xyz.z), lane_sum(cx->totals.w)},
                         .removed = any_lane(cx->removed)};
    for (int k = 0; k < MOVE_BOUNDS; k++)
        block.moved[k] = lane_max(cx->moved[k]);
    return block;
}

#define DEFINE_BLOCK(function, name, reads, gathers, writes, known, on)                            \
    static void function(Cpu *cpu, Worker *worker, size_t first, size_t end) {                     \
        Group group = {.cpu = cpu,                                                                 \
                       .scenery = cpu->scenery,                                                    \
                       .readable = (reads) | (gathers) | (writes),                                 \
                       .gatherable = (gathers),                                                    \
                       .writable = (writes),                                                       \
                       .params = cpu->params,                                                      \
                       .control = cpu->control,                                                    \
                       .pool_size = cpu->pool_size,                                                \
                       .options = (cpu->base.options & ~(known)) | (on)};                          \
        for (size_t at = first; at < end; at += LANES) {                                           \
            enter_group(&group, worker, ((reads)&F(point)) != 0, at, end);                         \
            group.may_be_by_solid = true;                                                          \
            if ((known) && ((gathers)&F(contact)) && !read_self(&group).is_by_solid) {             \
                group.may_be_by_solid = false;                                                     \
                pass_##name(&group);                                                               \
            } else {                                                                               \
                pass_##name(&group);                                                               \
            }                                                                                      \
        }                                                                                          \
        cpu->blocks[first / BLOCK] = block_totals(&group);                                         \
    }

#define DEFINE_PASS(name, topic, reads, gathers, writes, ...)                                      \
    DEFINE_BLOCK(name##_plain, name, reads, gathers, writes, INNER_OPTIONS,                        \
                 USUAL_OPTIONS(gathers))                                                           \
    DEFINE_BLOCK(name##_general, name, reads, gathers, writes, 0U, 0U)
PASS_TABLE(DEFINE_PASS)

#define PASS_ROW(name, topic, reads, gathers, ...)                                                 \
    {(gathers) != 0 ? name##_plain : name##_general, name##_general},
static BlockWork *const block_work[PASS_COUNT][2] = {PASS_TABLE(PASS_ROW)};

void VARIANT(cpu_run)(Cpu *cpu, PassId pass, size_t count) {
    bool is_unusual = (cpu->base.options & INNER_OPTIONS) != USUAL_OPTIONS(passes[pass].gathers);
    cpu_for_blocks(cpu, count, BLOCK, block_work[pass][is_unusual]);
}

/* The distance to the solids, less what a particle can move before the next search, and less some
 * rounding. */
FUNCTION void pass_bound_solids(Context cx) {
    locate_solids(cx, READ4(position).xyz);
    float slack = cx->cpu->skin.width + 1e-3f * PARAMS.spacing;
    store(cx->cpu->least_distances + cx->first, positive(READ4(contact).w - slack));
}

DEFINE_BLOCK(bound_solids, bound_solids, F(position), 0, F(contact) | F(contact_body) | F(advance),
             0U, 0U)

void VARIANT(cpu_bound_solids)(Cpu *cpu) {
    cpu_for_blocks(cpu, cpu->control.count, BLOCK, bound_solids);
}
