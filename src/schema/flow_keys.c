/* The items of `emitters`, `drains`, `inlets`, `outlets` and `absorbers`. */
#include "schema/items.h"

#include "schema/tables/series.h"

#include <string.h>

static const char *const side_names[] = {"min_x", "max_x", "min_y", "max_y", NULL};

/* ---- Taps and inlets ------------------------------------------------------------------------ */

typedef struct EmitterDraft {
    Emitter emitter;
    int side; /* from 1 */
    const Node *rate, *motion;
} EmitterDraft;

#define EMITTER(member) .offset = offsetof(EmitterDraft, emitter.member)

static const Key pouring_keys[] = {
    {"start", read_number, EMITTER(start)},
    {"stop", read_number, EMITTER(stop)},
    {"color", read_dye, EMITTER(dye)},
    {0},
};

static const Key tap_keys[] = {
    {"position", read_vector, EMITTER(position), .required = true},
    {"direction", read_vector, EMITTER(direction)},
    {"radius", read_number, EMITTER(radius), .required = true, .positive = true},
    {"rate", read_later, offsetof(EmitterDraft, rate), .required = true},
    {.keys = pouring_keys},
    {"motion", read_later, .offset = offsetof(EmitterDraft, motion)},
    {"frame", read_choice, EMITTER(mount), .choices = mount_names},
    {0},
};

static const Key inlet_keys[] = {
    {"face", read_choice, offsetof(EmitterDraft, side), .required = true, .choices = side_names},
    {"level", read_number, EMITTER(inlet.level), .required = true, .min = -LARGEST_VALUE},
    {"velocity", read_number, EMITTER(inlet.speed)},
    {"rate", read_later, .offset = offsetof(EmitterDraft, rate)},
    {.keys = pouring_keys},
    {0},
};

static spume_status read_pouring(Reader *reader, const Node *node, const EmitterDraft *draft,
                                 Emitter *emitter) {
    *emitter = draft->emitter;
    if (emitter->stop < emitter->start)
        return REFUSE(reader, node_child(node, "stop"),
                      "%s stops at %g s, before its start at %g s", node_path(node).text,
                      emitter->stop, emitter->start);
    if (!draft->rate)
        return SPUME_OK;
    if (draft->rate->kind != NODE_MAP)
        return read_number(reader, &(Key){0}, draft->rate, &emitter->rate);
    TRY(read_rates(reader, draft->rate, &emitter->rates));
    emitter->rate = series_peak(&emitter->rates).x;
    return SPUME_OK;
}

spume_status read_tap(Reader *reader, const Node *node, size_t index) {
    Emitter *emitter = &reader->scene->emitters[index];
    EmitterDraft draft = {.emitter = {.direction = vec(0, 0, -1), .stop = INFINITY}};
    TRY(read_mapping(reader, node, tap_keys, &draft));
    if (vec_length(draft.emitter.direction) == 0)
        return REFUSE(reader, node_child(node, "direction"), "%s.direction cannot be zero",
                      node_path(node).text);
    TRY(read_pouring(reader, node, &draft, emitter));
    emitter->direction = vec_unit(emitter->direction);
    emitter->mount = mount_or_default(reader, emitter->mount);
    return read_motion(reader, draft.motion, emitter->position, false, &emitter->motion);
}

/* A side can be one thing only. */
static spume_status check_side(const Reader *reader, const Node *node, int face, double level) {
    const Scene *scene = reader->scene;
    const Node *named = node_child(node, "face"), *root = reader->description->root;
    if (!axis_used(scene->dimensions, face / 2))
        return REFUSE(reader, named, "a 2D scene has only the faces min_x and max_x");
    if (scene->period.at[face / 2] > 0)
        return REFUSE(reader, named, "%s cannot be on %s, which tank.periodic joins to %s",
                      node_path(node).text, side_names[face], side_names[face ^ 1]);
    for (int list = 0; list < 2; list++) {
        const Node *items = node_child(root, list ? "outlets" : "inlets");
        for (size_t i = 0; items && i < items->count; i++) {
            const Node *other = node_child(items->children[i], "face");
            if (other && other != named && other->text && strcmp(other->text, named->text) == 0)
                return REFUSE(reader, named, "%s and %s are both on %s", node_path(node).text,
                              node_path(other->parent).text, named->text);
        }
    }
    Bounds tank = shape_bounds(&scene->tank.shape, scene->dimensions, scene->tank.shape.pose);
    if (level <= tank.min.z || level > tank.max.z + 1e-9 * bounds_size(tank).z)
        return REFUSE(reader, node_child(node, "level"),
                      "%s.level must be above the tank's floor, at z = %g m, and no higher than "
                      "its lid, at %g m",
                      node_path(node).text, tank.min.z, tank.max.z);
    return SPUME_OK;
}

spume_status read_inlet(Reader *reader, const Node *node, size_t index) {
    static const char *const amounts[] = {"velocity", "rate", NULL};
    Scene *scene = reader->scene;
    EmitterDraft draft = {
        .emitter = {.stop = INFINITY, .mount = MOUNT_TANK, .is_inlet = true, .inlet.speed = NAN}};
    int amount = 0;
    TRY(read_mapping(reader, node, inlet_keys, &draft));
    TRY(read_one_of(reader, node, amounts, &amount));
    draft.emitter.inlet.face = draft.side - 1;
    TRY(check_side(reader, node, draft.side - 1, draft.emitter.inlet.level));
    return read_pouring(reader, node, &draft,
                        &scene->emitters[scene->emitter_count - scene->inlet_count + index]);
}

/* ---- Drains, outlets and absorbers ---------------------------------------------------------- */

typedef struct DrainDraft {
    ShapeDraft shape;
    Mount mount;
} DrainDraft;

static const Key drain_keys[] = {
    {.offset = offsetof(DrainDraft, shape), .keys = shape_keys},
    {"frame", read_choice, offsetof(DrainDraft, mount), .choices = mount_names},
    {0},
};

spume_status read_drain(Reader *reader, const Node *node, size_t index) {
    Drain *drain = &reader->scene->drains[index];
    DrainDraft draft = {0};
    TRY(read_mapping(reader, node, drain_keys, &draft));
    if (draft.shape.file || draft.shape.outline)
        return REFUSE(reader, node, "a drain must be a box, a sphere or a cylinder");
    drain->mount = mount_or_default(reader, draft.mount);
    return part_add(reader, node, ROLE_DRAIN, &draft.shape, &drain->shape);
}

static const Key outlet_keys[] = {
    {"face", read_choice, offsetof(Outlet, face), .required = true, .choices = side_names},
    {"level", read_number, offsetof(Outlet, level), .min = -LARGEST_VALUE},
    {0},
};

spume_status read_outlet(Reader *reader, const Node *node, size_t index) {
    Outlet *outlet = &reader->scene->outlets[index];
    outlet->level = NAN;
    TRY(read_mapping(reader, node, outlet_keys, outlet));
    outlet->face--;
    return check_side(reader, node, outlet->face, outlet->level);
}

static const Key absorber_keys[] = {
    {"box", read_section, offsetof(Absorber, box), .required = true, .keys = box_keys},
    {0},
};

spume_status read_absorber(Reader *reader, const Node *node, size_t index) {
    Absorber *absorber = &reader->scene->absorbers[index];
    TRY(read_mapping(reader, node, absorber_keys, absorber));
    return part_make_box(reader, node_child(node, "box"), absorber->box, &(Shape){0});
}
