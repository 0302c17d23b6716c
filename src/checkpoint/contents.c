#include "checkpoint/contents.h"

#include "base/sized.h"
#include "flow/probes.h"

#define TYPE_OF(value) _Generic(value, bool : TYPE_U8, uint64_t : TYPE_U64, default : TYPE_F64)

/* A member of each of `count` structs. A vector or a quaternion is a row of doubles. */
#define MEMBER(name, structs, count, member)                                                       \
    {name,                                                                                         \
     TYPE_OF((structs)->member),                                                                   \
     &(structs)->member,                                                                           \
     count,                                                                                        \
     (sizeof(structs)->member + sizeof(double) - 1) / sizeof(double),                              \
     sizeof *(structs)},

size_t contents_of(const Model *model, State *state, Array *arrays) {
    Progress *progress = &state->progress;
    BodyState *bodies = bodies_state(state->bodies, 0);
    Tally *tallies = state->tallies;
    size_t emitter_count = model->scene->emitter_count;
    size_t body_count = model_body_count(model);
    size_t columns = probes_column_count(model->scene);
#define OF_PROGRESS(name, type) MEMBER(#name, progress, 1, name)
    // clang-format off
    const Array all[] = {
        PROGRESS_TABLE(OF_PROGRESS)
        MEMBER("origin",               progress,           1,             origin)
        MEMBER("emitters.poured",      progress->outflows, emitter_count, poured)
        MEMBER("emitters.withheld",    progress->outflows, emitter_count, withheld)
        MEMBER("bodies.position",      bodies,             body_count,    pose.position)
        MEMBER("bodies.rotation",      bodies,             body_count,    pose.rotation)
        MEMBER("bodies.velocity",      bodies,             body_count,    velocity)
        MEMBER("bodies.spin",          bodies,             body_count,    spin)
        MEMBER("bodies.steered",       bodies,             body_count,    steered)
        MEMBER("bodies.goal_position", bodies,             body_count,    goal.position)
        MEMBER("bodies.goal_rotation", bodies,             body_count,    goal.rotation)
        MEMBER("bodies.arrival",       bodies,             body_count,    arrival)
        MEMBER("bodies.lag_offset",    bodies,             body_count,    lag.offset)
        MEMBER("bodies.lag_turn",      bodies,             body_count,    lag.turn)
        MEMBER("bodies.lag_start",     bodies,             body_count,    lag.start)
        MEMBER("bodies.lag_end",       bodies,             body_count,    lag.end)
        MEMBER("bodies.travel",        bodies,             body_count,    travel)
        MEMBER("bodies.turned",        bodies,             body_count,    turned)
        MEMBER("columns.integral",     tallies,            columns,       integral)
        MEMBER("columns.span",         tallies,            columns,       span)
        MEMBER("columns.latest",       tallies,            columns,       latest)
        MEMBER("columns.min",          tallies,            columns,       peak.min)
        MEMBER("columns.min_time",     tallies,            columns,       peak.min_time)
        MEMBER("columns.max",          tallies,            columns,       peak.max)
        MEMBER("columns.max_time",     tallies,            columns,       peak.max_time)
    };
    // clang-format on
    _Static_assert(COUNT_OF(all) + STATE_FIELDS < MAX_ARRAYS, "an archive lists them all");
    memcpy(arrays, all, sizeof all);
    return COUNT_OF(all);
}

Array contents_of_field(FieldId field, void *values, size_t count) {
    Array array = {.type = field == FIELD_id ? TYPE_U32 : TYPE_F32,
                   .values = values,
                   .count = count,
                   .width = fields[field].width,
                   .stride = field_bytes(field, 1)};
    text_format(array.name, sizeof array.name, "particles.%s", fields[field].name);
    return array;
}
