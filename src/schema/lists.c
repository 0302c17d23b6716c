/* The items of fluid, solids, emitters, drains and probes. */
#include "schema/stages.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

/* Names become column titles and parts of files, so they must not split a cell of a CSV file or
 * start a spreadsheet's formula. */
static spume_status check_name(const Reader *reader, const Node *node) {
    const char *name = node->text;
    size_t length = strlen(name);
    bool plain = !strpbrk(name, ",;\"") && name[0] != ' ' && name[length - 1] != ' ';
    for (size_t i = 0; i < length; i++)
        plain &= (unsigned char)name[i] >= ' ' && name[i] != 0x7f;
    if (length > LONGEST_NAME)
        return REFUSE(reader, node, "a name can have at most %d bytes", LONGEST_NAME);
    if (strchr("=+-@", name[0]))
        return REFUSE(reader, node,
                      "the name '%s' cannot start with '%c', which a spreadsheet would take for a "
                      "formula",
                      name, name[0]);
    if (!plain)
        return REFUSE(reader, node,
                      "the name '%s' cannot hold a comma, a semicolon, a double quote or a control "
                      "character, or start or end with a space",
                      name);
    return SPUME_OK;
}

/* `name` may be NULL, which gives "solid0" and the like. */
static spume_status take_name(const Reader *reader, const Node *name, const char *kind,
                              size_t index, char **copy) {
    char numbered[32];
    text_format(numbered, sizeof numbered, "%s%zu", kind, index);
    if (name)
        TRY(check_name(reader, name));
    *copy = text_copy(name ? name->text : numbered);
    return *copy ? SPUME_OK : OUT_OF_MEMORY(reader->error);
}

static const char *const mounts[] = {"tank", "world", NULL};

static Mount mount_or_default(const Reader *reader, Mount mount) {
    if (mount != MOUNT_UNSET)
        return mount;
    return reader->description->has_first_defaults ? MOUNT_WORLD : MOUNT_TANK;
}

/* ---- Fluid, solids and drains --------------------------------------------------------------- */

typedef struct BodyDraft {
    ShapeDraft shape;
    Vec velocity, color;
    float dye;
    double density, opacity;
    bool visible;
    Mount mount;
    const Node *name, *motion;
} BodyDraft;

#define BODY(member) .offset = offsetof(BodyDraft, member)

static const Key fluid_keys[] = {
    {BODY(shape), .keys = shape_keys},
    {"velocity", read_vector, BODY(velocity)},
    {"color", read_dye, BODY(dye)},
    {0},
};

static const Key solid_keys[] = {
    {"name", read_text, BODY(name)},
    {BODY(shape), .keys = shape_keys},
    {"density", read_number, BODY(density), .positive = true, .min = 1e-6},
    {"velocity", read_vector, BODY(velocity)},
    {"motion", read_later, BODY(motion)},
    {"frame", read_choice, BODY(mount), .choices = mounts},
    {"color", read_color, BODY(color)},
    {"opacity", read_number, BODY(opacity), .max = 1},
    {"visible", read_flag, BODY(visible)},
    {0},
};

static const Key drain_keys[] = {
    {BODY(shape), .keys = shape_keys},
    {"frame", read_choice, BODY(mount), .choices = mounts},
    {0},
};

static spume_status read_fluid(Reader *reader, const Node *node, size_t index) {
    Fluid *fluid = &reader->scene->fluids[index];
    BodyDraft draft = {0};
    TRY(read_mapping(reader, node, fluid_keys, &draft));
    fluid->velocity = draft.velocity;
    fluid->dye = draft.dye;
    return part_add(reader, node, ROLE_FLUID, &draft.shape, &fluid->shape);
}

static spume_status name_solid(const Reader *reader, const Node *node, const Node *name,
                               size_t index) {
    Solid *solids = reader->scene->solids;
    TRY(take_name(reader, name, "solid", index, &solids[index].name));
    if (strcmp(solids[index].name, "tank") == 0)
        return REFUSE(reader, name, "a solid cannot be called 'tank', which names the tank itself");
    for (size_t other = 0; other < index; other++)
        if (strcmp(solids[other].name, solids[index].name) == 0)
            return REFUSE(reader, name ? name : node, "repeated name '%s'; solids.%zu has it too",
                          solids[index].name, other);
    return SPUME_OK;
}

static spume_status read_solid(Reader *reader, const Node *node, size_t index) {
    Solid *solid = &reader->scene->solids[index];
    BodyDraft draft = {.color = vec(-1, -1, -1), .opacity = 1, .visible = true};
    TRY(read_mapping(reader, node, solid_keys, &draft));
    TRY(name_solid(reader, node, draft.name, index));
    solid->density = draft.density;
    solid->velocity = draft.velocity;
    solid->color = draft.color;
    solid->opacity = draft.opacity;
    solid->visible = draft.visible;
    solid->mount = mount_or_default(reader, draft.mount);
    if (draft.density > 0 && draft.motion && draft.motion->kind != NODE_NULL)
        return REFUSE(reader, draft.motion,
                      "'%s' has a density, which makes it a free body, so it cannot have a motion",
                      solid->name);
    if (draft.density == 0 && node_child(node, "velocity"))
        return REFUSE(reader, node_child(node, "velocity"),
                      "only a free body has a velocity; give '%s' a density, or a motion instead",
                      solid->name);
    TRY(part_add(reader, node, ROLE_SOLID, &draft.shape, &solid->shape));
    return read_motion(reader, draft.motion, solid);
}

static spume_status read_drain(Reader *reader, const Node *node, size_t index) {
    Drain *drain = &reader->scene->drains[index];
    BodyDraft draft = {0};
    TRY(read_mapping(reader, node, drain_keys, &draft));
    if (draft.shape.file || draft.shape.profile)
        return REFUSE(reader, node, "a drain must be a box, a sphere or a cylinder");
    drain->mount = mount_or_default(reader, draft.mount);
    return part_add(reader, node, ROLE_DRAIN, &draft.shape, &drain->shape);
}

/* ---- Emitters ------------------------------------------------------------------------------- */

#define EMITTER(member) .offset = offsetof(Emitter, member)

static const Key emitter_keys[] = {
    {"position", read_vector, EMITTER(position), .required = true},
    {"direction", read_vector, EMITTER(direction)},
    {"radius", read_number, EMITTER(radius), .required = true, .positive = true},
    {"rate", read_number, EMITTER(rate), .required = true, .positive = true},
    {"start", read_number, EMITTER(start)},
    {"stop", read_number, EMITTER(stop)},
    {"frame", read_choice, EMITTER(mount), .choices = mounts},
    {"color", read_dye, EMITTER(dye)},
    {0},
};

static spume_status read_emitter(Reader *reader, const Node *node, size_t index) {
    Emitter *emitter = &reader->scene->emitters[index];
    *emitter = (Emitter){.direction = vec(0, 0, -1), .stop = INFINITY};
    TRY(read_mapping(reader, node, emitter_keys, emitter));
    if (vec_length(emitter->direction) == 0)
        return REFUSE(reader, node_child(node, "direction"), "%s.direction cannot be zero",
                      node_path(node).text);
    if (emitter->stop < emitter->start)
        return REFUSE(reader, node_child(node, "stop"),
                      "%s stops at %g s, before its start at %g s", node_path(node).text,
                      emitter->stop, emitter->start);
    emitter->direction = vec_unit(emitter->direction);
    emitter->mount = mount_or_default(reader, emitter->mount);
    return SPUME_OK;
}

/* ---- Probes --------------------------------------------------------------------------------- */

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
    Vec point;
    int solid;
} ProbeDraft;

static const Key probe_keys[] = {
    {"name", read_text, .offset = offsetof(ProbeDraft, name)},
    {"pressure", read_vector, .offset = offsetof(ProbeDraft, point)},
    {"height", read_footprint, .offset = offsetof(ProbeDraft, point)},
    {"force", read_solid_name, .offset = offsetof(ProbeDraft, solid)},
    {"position", read_solid_name, .offset = offsetof(ProbeDraft, solid)},
    {0},
};

static spume_status read_probe(Reader *reader, const Node *node, size_t index) {
    static const char *const kinds[] = {[PROBE_PRESSURE] = "pressure",
                                        [PROBE_HEIGHT] = "height",
                                        [PROBE_FORCE] = "force",
                                        [PROBE_POSITION] = "position",
                                        NULL};
    Probe *probes = reader->scene->probes;
    ProbeDraft draft = {.solid = SPUME_TANK};
    int kind = 0;
    TRY(read_mapping(reader, node, probe_keys, &draft));
    TRY(read_one_of(reader, node, kinds, &kind));
    probes[index] = (Probe){.kind = (ProbeKind)kind, .point = draft.point, .solid = draft.solid};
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

/* ---- The lists ------------------------------------------------------------------------------ */

/* Zeroed room for the list's items; on failure, sets `*status`. */
static void *make_list(const Reader *reader, const char *key, size_t limit, size_t item_size,
                       size_t *count, spume_status *status) {
    const Node *list = node_child(reader->description->root, key);
    if (*status != SPUME_OK || !list || list->kind == NODE_NULL)
        return NULL;
    void *items = NULL;
    if (list->kind != NODE_LIST)
        *status = REFUSE(reader, list, "%s must be a list; start each item with '- '", key);
    else if (list->count > limit)
        *status = REFUSE_AS(reader, SPUME_ERROR_LIMIT, list->children[limit],
                            "%s has %zu items, and the limit is %zu", key, list->count, limit);
    else if (!(items = calloc(list->count + 1, item_size)))
        *status = OUT_OF_MEMORY(reader->error);
    else
        *count = list->count;
    return items;
}

static spume_status read_items(Reader *reader, const char *key,
                               spume_status (*read)(Reader *, const Node *, size_t)) {
    const Node *list = node_child(reader->description->root, key);
    for (size_t i = 0; list && i < list->count; i++)
        TRY(read(reader, list->children[i], i));
    return SPUME_OK;
}

spume_status read_lists(Reader *reader) {
    Scene *s = reader->scene;
    spume_status status = SPUME_OK;
    s->fluids = make_list(reader, "fluid", MAX_FLUIDS, sizeof(Fluid), &s->fluid_count, &status);
    s->solids = make_list(reader, "solids", MAX_SOLIDS, sizeof(Solid), &s->solid_count, &status);
    s->emitters =
        make_list(reader, "emitters", MAX_EMITTERS, sizeof(Emitter), &s->emitter_count, &status);
    s->drains = make_list(reader, "drains", MAX_DRAINS, sizeof(Drain), &s->drain_count, &status);
    s->probes = make_list(reader, "probes", MAX_PROBES, sizeof(Probe), &s->probe_count, &status);
    TRY(status);
    TRY(read_items(reader, "fluid", read_fluid));
    TRY(read_items(reader, "solids", read_solid));
    TRY(read_items(reader, "emitters", read_emitter));
    TRY(read_items(reader, "drains", read_drain));
    return read_items(reader, "probes", read_probe);
}
