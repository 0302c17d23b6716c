/* The items of `probes`. */
#include "schema/items.h"

#include <string.h>

static spume_status read_footprint(Reader *reader, const Key *key, const Node *node, void *value) {
    (void)key;
    const Shape *tank = &reader->scene->tank.shape;
    Vec *point = value;
    point->z = tank->pose.position.z - tank->half.z;
    if (reader->scene->dimensions == 3)
        return read_numbers(reader, node, 2, "2 numbers, [x, y]", point->at);
    return read_numbers(reader, node, 1, "one number in 2D, [x]", point->at);
}

typedef struct ProbeDraft {
    const Node *name;
    Vec point, about;
    Bounds box;
    int solid;
} ProbeDraft;

static const Key probe_keys[] = {
    {"name", read_text, .offset = offsetof(ProbeDraft, name)},
    {"pressure", read_vector, .offset = offsetof(ProbeDraft, point)},
    {"height", read_footprint, .offset = offsetof(ProbeDraft, point)},
    {"force", read_solid_name, .offset = offsetof(ProbeDraft, solid)},
    {"position", read_solid_name, .offset = offsetof(ProbeDraft, solid)},
    {"torque", read_solid_name, .offset = offsetof(ProbeDraft, solid)},
    {"about", read_vector, .offset = offsetof(ProbeDraft, about)},
    {"rotation", read_solid_name, .offset = offsetof(ProbeDraft, solid)},
    {"velocity", read_vector, .offset = offsetof(ProbeDraft, point)},
    {"level", read_footprint, .offset = offsetof(ProbeDraft, point)},
    {"flow", read_section, offsetof(ProbeDraft, box), .keys = box_keys},
    {"volume", read_section, offsetof(ProbeDraft, box), .keys = box_keys},
    {0},
};

static spume_status check_rectangle(const Reader *reader, const Node *node, Bounds box) {
    int flat = 0, inverted = 0;
    for (int axis = 0; axis < 3; axis++) {
        flat += axis_used(reader->scene->dimensions, axis) && box.max.at[axis] == box.min.at[axis];
        inverted += box.max.at[axis] < box.min.at[axis];
    }
    if (flat != 1 || inverted > 0)
        return REFUSE(
            reader, node,
            "%s must be flat: min and max equal on one axis, and max above min on the rest",
            node_path(node).text);
    return SPUME_OK;
}

static spume_status check_parts(Reader *reader, const Node *node, const Probe *probe) {
    if (probe->kind != PROBE_TORQUE && node_child(node, "about"))
        return REFUSE(reader, node_child(node, "about"), "'about' goes only with 'torque'");
    if (probe->kind == PROBE_FLOW)
        return check_rectangle(reader, node_child(node, "flow"), probe->box);
    return probe->kind == PROBE_VOLUME
               ? part_make_box(reader, node_child(node, "volume"), probe->box, &(Shape){0})
               : SPUME_OK;
}

spume_status read_probe(Reader *reader, const Node *node, size_t index) {
    static const char *const kinds[] = {[PROBE_PRESSURE] = "pressure",
                                        [PROBE_HEIGHT] = "height",
                                        [PROBE_FORCE] = "force",
                                        [PROBE_POSITION] = "position",
                                        [PROBE_TORQUE] = "torque",
                                        [PROBE_ROTATION] = "rotation",
                                        [PROBE_VELOCITY] = "velocity",
                                        [PROBE_LEVEL] = "level",
                                        [PROBE_FLOW] = "flow",
                                        [PROBE_VOLUME] = "volume",
                                        NULL};
    Probe *probes = reader->scene->probes;
    ProbeDraft draft = {.about = vec(NAN, NAN, NAN), .solid = SPUME_TANK};
    int kind = 0;
    TRY(read_mapping(reader, node, probe_keys, &draft));
    TRY(read_one_of(reader, node, kinds, &kind));
    probes[index] = (Probe){.kind = (ProbeKind)kind,
                            .point = kind == PROBE_TORQUE ? draft.about : draft.point,
                            .box = draft.box,
                            .solid = draft.solid};
    TRY(check_parts(reader, node, &probes[index]));
    TRY(take_name(reader, draft.name, "probe", index, &probes[index].name));
    if (strcmp(probes[index].name, "time") == 0)
        return REFUSE(reader, draft.name,
                      "a probe cannot be called 'time', as the first column is");
    for (size_t other = 0; other < index; other++)
        if (strcmp(probes[other].name, probes[index].name) == 0)
            return REFUSE(reader, draft.name ? draft.name : node,
                          "repeated name '%s'; probes.%zu has it too", probes[index].name, other);
    return SPUME_OK;
}
