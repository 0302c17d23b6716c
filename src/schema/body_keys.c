/* The items of `fluid` and `solids`. */
#include "schema/items.h"

#include "base/sized.h"

#include <string.h>

static spume_status read_inertia(Reader *reader, const Key *key, const Node *node, void *value) {
    (void)key;
    Vec *moments = value;
    if (reader->scene->dimensions == 3) {
        TRY(read_numbers(reader, node, 3, "3 numbers, [xx, yy, zz]", moments->at));
    } else {
        TRY(read_numbers(reader, node, 1, "one number in 2D", &moments->y));
        moments->x = moments->z = moments->y;
    }
    if (!(fmin(fmin(moments->x, moments->y), moments->z) > 0))
        return REFUSE(reader, node, "%s must be above 0", node_path(node).text);
    return SPUME_OK;
}

typedef struct BodyDraft {
    ShapeDraft shape;
    Vec velocity, color;
    float dye;
    double density, opacity;
    bool visible;
    Heft heft;
    Mount mount;
    Slip slip;
    const Node *name, *motion, *hinge, *slide;
} BodyDraft;

#define BODY(member) .offset = offsetof(BodyDraft, member)

static const Key fluid_keys[] = {
    {BODY(shape), .keys = shape_keys},
    {"fill", read_later, BODY(shape.fill)},
    {"velocity", read_vector, BODY(velocity)},
    {"color", read_dye, BODY(dye)},
    {0},
};

static const Key solid_keys[] = {
    {"name", read_text, BODY(name)},
    {BODY(shape), .keys = shape_keys},
    {"density", read_number, BODY(density), .positive = true, .min = 1e-6},
    {"mass", read_number, BODY(heft.mass), .positive = true, .min = 1e-18},
    {"center_of_mass", read_vector, BODY(heft.center)},
    {"inertia", read_inertia, BODY(heft.inertia)},
    {"velocity", read_vector, BODY(velocity)},
    {"hinge", read_later, BODY(hinge)},
    {"slide", read_later, BODY(slide)},
    {"walls", read_choice, BODY(slip), .choices = slip_names},
    {"motion", read_later, BODY(motion)},
    {"frame", read_choice, BODY(mount), .choices = mount_names},
    {"color", read_color, BODY(color)},
    {"opacity", read_number, BODY(opacity), .max = 1},
    {"visible", read_flag, BODY(visible)},
    {0},
};

spume_status read_fluid(Reader *reader, const Node *node, size_t index) {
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

/* ---- Joints --------------------------------------------------------------------------------- */

static spume_status read_limits(Reader *reader, const Key *key, const Node *node, void *value) {
    (void)key;
    double *limits = value;
    TRY(read_numbers(reader, node, 2, "2 numbers, [lowest, highest]", limits));
    if (limits[0] > 0 || limits[1] < 0 || limits[0] == limits[1])
        return REFUSE(reader, node,
                      "%s count from where the body starts, so 0 must lie between them",
                      node_path(node).text);
    return SPUME_OK;
}

#define JOINT(member) .offset = offsetof(Joint, member)

static const Key joint_keys[] = {
    {"axis", read_vector, JOINT(axis)},
    {"stiffness", read_number, JOINT(stiffness)},
    {"damping", read_number, JOINT(damping)},
    {"limits", read_limits, JOINT(limits)},
    {0},
};

static const Key hinge_keys[] = {
    {"point", read_vector, JOINT(point), .required = true},
    {.keys = joint_keys},
    {"torque", read_number, JOINT(drive), .min = -LARGEST_VALUE},
    {0},
};

static const Key slide_keys[] = {
    {.keys = joint_keys},
    {"force", read_number, JOINT(drive), .min = -LARGEST_VALUE},
    {0},
};

static spume_status read_joint(Reader *reader, const Node *node, JointKind kind, Solid *solid) {
    Joint *joint = &solid->joint;
    *joint = (Joint){.kind = kind, .limits = {-INFINITY, INFINITY}};
    TRY(read_mapping(reader, node, kind == JOINT_HINGE ? hinge_keys : slide_keys, joint));
    const Node *axis = node_child(node, "axis");
    if (kind == JOINT_HINGE && reader->scene->dimensions == 2) {
        if (axis)
            return REFUSE(reader, axis, "a hinge has no axis in 2D");
        joint->axis = vec(0, -1, 0); /* counter-clockwise as drawn */
    }
    if (vec_length(joint->axis) == 0)
        return REFUSE(reader, axis ? axis : node, "%s needs an axis that is not zero",
                      node_path(node).text);
    if (node_child(node, "limits") && solid->mount == MOUNT_WORLD)
        return REFUSE(
            reader, node_child(node, "limits"),
            "a joint's limits are fixed to the tank, so they do not go with 'frame: world'");
    joint->axis = vec_unit(joint->axis);
    for (int side = 0; kind == JOINT_HINGE && side < 2; side++)
        joint->limits[side] *= RADIANS_PER_DEGREE;
    return SPUME_OK;
}

/* ---- Solids --------------------------------------------------------------------------------- */

static spume_status check_freedom(const Reader *reader, const Node *node, const BodyDraft *draft,
                                  const char *name) {
    static const char *const of_free_bodies[] = {"hinge", "slide", "center_of_mass", "inertia"};
    bool has_mass = !isnan(draft->heft.mass), is_free = draft->density > 0 || has_mass;
    if (has_mass && draft->density > 0)
        return REFUSE(reader, node_child(node, "mass"),
                      "'%s' has both a density and a mass; it takes only one of them", name);
    if (draft->hinge && draft->slide)
        return REFUSE(reader, draft->slide,
                      "'%s' has both a hinge and a slide; it takes only one of them", name);
    if (is_free && draft->motion && draft->motion->kind != NODE_NULL)
        return REFUSE(reader, draft->motion,
                      "'%s' has a %s, which makes it a free body, so it cannot have a motion", name,
                      has_mass ? "mass" : "density");
    if (!is_free && node_child(node, "velocity"))
        return REFUSE(reader, node_child(node, "velocity"),
                      "only a free body has a velocity; give '%s' a density, or a motion instead",
                      name);
    for (size_t i = 0; !is_free && i < COUNT_OF(of_free_bodies); i++)
        if (node_child(node, of_free_bodies[i]))
            return REFUSE(reader, node_child(node, of_free_bodies[i]),
                          "'%s' is %s, so it cannot have '%s'; give it a mass or a density", name,
                          draft->motion ? "led by its motion" : "fixed", of_free_bodies[i]);
    return SPUME_OK;
}

spume_status read_solid(Reader *reader, const Node *node, size_t index) {
    Solid *solid = &reader->scene->solids[index];
    Vec unset = vec(NAN, NAN, NAN);
    BodyDraft draft = {
        .color = vec(-1, -1, -1), .opacity = 1, .visible = true, .heft = {NAN, unset, unset}};
    TRY(read_mapping(reader, node, solid_keys, &draft));
    TRY(name_solid(reader, node, draft.name, index));
    TRY(check_freedom(reader, node, &draft, solid->name));
    solid->density = isnan(draft.heft.mass) ? draft.density : 1; /* until its volume is known */
    solid->heft = draft.heft;
    solid->velocity = draft.velocity;
    solid->slip = draft.slip;
    solid->color = draft.color;
    solid->opacity = draft.opacity;
    solid->visible = draft.visible;
    solid->mount = mount_or_default(reader, draft.mount);
    if (draft.hinge)
        TRY(read_joint(reader, draft.hinge, JOINT_HINGE, solid));
    if (draft.slide)
        TRY(read_joint(reader, draft.slide, JOINT_SLIDE, solid));
    TRY(part_add(reader, node, ROLE_SOLID, &draft.shape, &solid->shape));
    return read_motion(reader, draft.motion, solid->shape.pose.position, true, &solid->motion);
}
