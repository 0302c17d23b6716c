#include "schema/part.h"

#include "schema/fill_part.h"
#include "schema/mesh_part.h"

const Key box_keys[] = {
    {"min", read_vector, offsetof(Bounds, min), .required = true},
    {"max", read_vector, offsetof(Bounds, max), .required = true},
    {0},
};

#define AT(member) offsetof(ShapeDraft, member)

static const Key sphere_keys[] = {
    {"center", read_vector, AT(from), .required = true},
    {"radius", read_number, AT(radius), .required = true, .positive = true},
    {0},
};

static const Key cylinder_keys[] = {
    {"from", read_vector, AT(from), .required = true},
    {"to", read_vector, AT(to), .required = true},
    {"radius", read_number, AT(radius), .required = true, .positive = true},
    {0},
};

static const Key mesh_keys[] = {
    {"file", read_text, AT(file), .required = true},
    {"scale", read_number, AT(scale), .positive = true},
    {"up", read_choice, AT(up), .choices = (const char *const[]){"x", "y", "z", NULL}},
    {"holes", read_choice, AT(holes),
     .choices = (const char *const[]){"auto", "fill", "keep", NULL}},
    {0},
};

static const Key lathe_keys[] = {
    {"profile", read_later, AT(outline), .required = true},
    {0},
};

static const Key polygon_keys[] = {
    {"points", read_later, AT(outline), .required = true},
    {"y", read_later, .offset = AT(span)},
    {0},
};

const Key shape_keys[] = {
    {"box", read_section, AT(box), .keys = box_keys},
    {"sphere", read_section, 0, .keys = sphere_keys},
    {"cylinder", read_section, 0, .keys = cylinder_keys},
    {"mesh", read_section, 0, .keys = mesh_keys},
    {"lathe", read_section, 0, .keys = lathe_keys},
    {"polygon", read_section, 0, .keys = polygon_keys},
    {"position", read_vector, .offset = AT(position)},
    {"rotation", read_angles, .offset = AT(rotation)},
    {0},
};

spume_status part_make_box(Reader *reader, const Node *node, Bounds box, Shape *shape) {
    for (int axis = 0; axis < 3; axis++)
        if (axis_used(reader->scene->dimensions, axis) && box.max.at[axis] <= box.min.at[axis])
            return REFUSE(reader, node_child(node, "max"),
                          "%s.max must be above min on every axis, but %c goes from %g to %g",
                          node_path(node).text, "xyz"[axis], box.min.at[axis], box.max.at[axis]);
    *shape = (Shape){.kind = SHAPE_BOX,
                     .half = vec_scale(bounds_size(box), 0.5),
                     .pose = {bounds_middle(box), quat_identity()}};
    return SPUME_OK;
}

static Shape round_shape(ShapeKind kind, int dimensions, double radius, double half_height,
                         Pose pose) {
    return (Shape){
        .kind = kind, .half = vec(radius, dimensions == 3 ? radius : 0, half_height), .pose = pose};
}

static spume_status make_cylinder(Reader *reader, const Node *node, const ShapeDraft *draft,
                                  Shape *shape) {
    int dimensions = reader->scene->dimensions;
    Vec axis = vec_sub(draft->to, draft->from);
    if (vec_length(axis) == 0)
        return REFUSE(reader, node, "%s has no length: 'from' and 'to' are the same point%s",
                      node_path(node).text, dimensions == 2 ? "; a disc is a sphere" : "");
    Vec hinge = vec_cross(vec(0, 0, 1), axis);
    double angle = vec_length(hinge) > 0 ? atan2(vec_length(hinge), axis.z) : 0;
    Pose pose = {vec_add_scaled(draft->from, axis, 0.5),
                 quat_from_turn(vec_scale(vec_unit(hinge), angle))};
    *shape = round_shape(dimensions == 3 ? SHAPE_CYLINDER : SHAPE_BOX, dimensions, draft->radius,
                         vec_length(axis) / 2, pose);
    return SPUME_OK;
}

spume_status part_add(Reader *reader, const Node *node, Role role, const ShapeDraft *draft,
                      Shape *shape) {
    static const char *const kinds[] = {[SHAPE_BOX] = "box",
                                        [SHAPE_SPHERE] = "sphere",
                                        [SHAPE_CYLINDER] = "cylinder",
                                        [SHAPE_MESH] = "mesh",
                                        "lathe",
                                        "polygon",
                                        NULL};
    if (draft->fill)
        return fill_part_add(reader, node, draft->fill, shape);
    int kind = 0;
    TRY(read_one_of(reader, node, kinds, &kind));
    const Node *written = node_child(node, kinds[kind]);
    Part *part = &reader->parts[reader->part_count++];
    *part = (Part){.role = role,
                   .node = node,
                   .shape = shape,
                   .moves = node_child(node, "density") || node_child(node, "mass") ||
                            node_child(node, "motion")};
    if (kind == SHAPE_BOX)
        TRY(part_make_box(reader, written, draft->box, shape));
    else if (kind == SHAPE_SPHERE)
        *shape = round_shape(SHAPE_SPHERE, reader->scene->dimensions, draft->radius, draft->radius,
                             (Pose){draft->from, quat_identity()});
    else if (kind == SHAPE_CYLINDER)
        TRY(make_cylinder(reader, written, draft, shape));
    else
        TRY(mesh_part_load(reader, draft, part));
    part->half = shape->half;
    shape->pose.position = vec_add(shape->pose.position, draft->position);
    shape->pose.rotation = quat_multiply(quat_from_angles(draft->rotation), shape->pose.rotation);
    return SPUME_OK;
}

/* Particles would pass through anything thinner than themselves. */
static void thicken(const Reader *reader, const Part *part) {
    double spacing = reader->scene->spacing, thinnest = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (!axis_used(reader->scene->dimensions, axis))
            continue;
        thinnest = fmin(thinnest, 2 * part->half.at[axis]);
        part->shape->half.at[axis] = fmax(part->half.at[axis], spacing / 2);
    }
    if (thinnest < 0.999 * spacing)
        reader_tell(reader, SPUME_NOTE_WARNING, part->node,
                    "%s is %g m thin, so it is thickened to one spacing, %g m",
                    node_path(part->node).text, thinnest, spacing);
}

spume_status parts_fit(Reader *reader) {
    for (Part *part = reader->parts; part < reader->parts + reader->part_count; part++) {
        if (part->mesh) {
            TRY(mesh_part_fit(reader, part));
        } else if (part->role == ROLE_SOLID) {
            thicken(reader, part);
            if (!shape_triangulate(part->shape, reader->scene->dimensions))
                return OUT_OF_MEMORY(reader->error);
        }
    }
    return fill_parts_fit(reader);
}

void parts_free(Reader *reader) {
    for (size_t i = 0; i < reader->part_count; i++)
        mesh_source_destroy(reader->parts[i].mesh);
    reader->part_count = 0;
}
