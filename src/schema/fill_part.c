#include "schema/fill_part.h"

#include "seed/basin.h"
#include "seed/lattice.h"

#include <stdlib.h>
#include <string.h>

#define AT(member) .offset = offsetof(Filling, member)

static const Key fill_keys[] = {
    {"from", read_vector, AT(from)},
    {"inside", read_solid_name, AT(inside)},
    {"level", read_number, AT(level), .min = -LARGEST_VALUE},
    {"fraction", read_number, AT(fraction), .positive = true, .max = 1},
    {"volume", read_number, AT(volume), .positive = true},
    {0},
};

_Static_assert(NO_VESSEL == SPUME_TANK, "the tank is filled from its middle");

static spume_status read_filling(Reader *reader, const Node *node, Filling *filling) {
    static const char *const places[] = {"from", "inside", NULL};
    static const char *const amounts[] = {"fraction", "level", "volume", NULL};
    *filling = (Filling){NO_VESSEL, reader->scene->tank.shape.pose.position, NAN, NAN, NAN};
    int which = 0;
    TRY(read_mapping(reader, node, fill_keys, filling));
    TRY(read_one_of(reader, node, places, &which));
    return node->count == 1 && node_child(node, "inside")
               ? SPUME_OK
               : read_one_of(reader, node, amounts, &which);
}

spume_status fill_part_add(Reader *reader, const Node *item, const Node *fill, Shape *shape) {
    const Scene *scene = reader->scene;
    for (size_t i = 0; i < item->count; i++) {
        const char *key = item->children[i]->key;
        if (strcmp(key, "fill") != 0 && strcmp(key, "velocity") != 0 && strcmp(key, "color") != 0)
            return REFUSE(reader, item->children[i], "'%s' does not go with 'fill'", key);
    }
    Filling filling;
    TRY(read_filling(reader, fill, &filling));
    const Shape *vessel = &scene_body(scene, (size_t)filling.inside + 1)->shape;
    Bounds box = shape_bounds(vessel, scene->dimensions, vessel->pose);
    double height = bounds_size(box).z;
    double share = !isnan(filling.level)    ? (filling.level - box.min.z) / height
                   : !isnan(filling.volume) ? filling.volume / bounds_volume(box, scene->dimensions)
                                            : filling.fraction;
    box.max.z = box.min.z + height * fmax(fmin(share, 1), 0.01);
    *shape = (Shape){.half = vec_scale(bounds_size(box), 0.5),
                     .pose = {bounds_middle(box), quat_identity()}};
    reader->parts[reader->part_count++] =
        (Part){.role = ROLE_FLUID, .node = item, .shape = shape, .fill = fill};
    return SPUME_OK;
}

static spume_status explain(const Reader *reader, const Node *node, const Filling *filling,
                            BasinReport report) {
    const char *vessel = scene_body(reader->scene, (size_t)report.vessel + 1)->name;
    bool is_inside = filling->inside != NO_VESSEL;
    switch (report.verdict) {
    case BASIN_FILLED:
        return SPUME_OK;
    case BASIN_TOO_WIDE:
        return REFUSE_AS(
            reader, SPUME_ERROR_LIMIT, node,
            "the space to fill is over the limit of %d cubes of a spacing; give the liquid a shape",
            MAX_BASIN_CELLS);
    case BASIN_BLOCKED:
        return REFUSE(reader, node_child(node, "from"),
                      "the fill starts in a solid or outside the tank");
    case BASIN_EMPTY:
        return is_inside && report.capacity == 0
                   ? REFUSE(reader, node,
                            "the fill leaks: '%s' holds no liquid%s as it stands; close it, or use "
                            "'from' if other walls do",
                            vessel, isnan(filling->level) ? "" : " under that level")
                   : REFUSE(reader, node,
                            "the fill holds no liquid: its level is under the bottom");
    case BASIN_LEAKS:
        return REFUSE(reader, node, "the fill leaks out of '%s' at z = %.3g m; %s", vessel,
                      report.height,
                      is_inside ? "lower its level"
                                : "close it, keep under that level, or fill it with 'inside'");
    case BASIN_OVERFULL:
        return REFUSE(reader, node, "the fill is more than the %.4g m%d that there is room for",
                      report.capacity, reader->scene->dimensions);
    default:
        return OUT_OF_MEMORY(reader->error);
    }
}

/* A running simulation has long had its liquid, whatever has become of the walls. */
static bool copy_fill(const Shape *from, Shape *shape) {
    size_t bytes = grid_node_count(&from->grid) * sizeof(float);
    shape_free(shape);
    *shape = *from;
    shape->grid.values = malloc(bytes);
    return shape->grid.values && memcpy(shape->grid.values, from->grid.values, bytes);
}

static spume_status fit_fill(Reader *reader, const Part *part, const Walls *walls) {
    const Scene *scene = reader->scene;
    if (reader->previous)
        return copy_fill(&reader->previous->fluids[node_index(part->node)].shape, part->shape)
                   ? SPUME_OK
                   : OUT_OF_MEMORY(reader->error);
    Filling filling;
    TRY(read_filling(reader, part->fill, &filling));
    filling.from = mount_start(scene, MOUNT_TANK, (Pose){filling.from, quat_identity()}).position;
    filling.level += walls->tank.position.z - scene->tank_home.position.z;
    return explain(reader, part->fill, &filling, basin_fill(walls, &filling, part->shape));
}

spume_status fill_parts_fit(Reader *reader) {
    spume_status status = SPUME_OK;
    for (const Part *part = reader->parts; part < reader->parts + reader->part_count; part++) {
        if (!part->fill || status != SPUME_OK)
            continue;
        Walls walls;
        status = walls_place(&walls, reader->scene, NULL) ? fit_fill(reader, part, &walls)
                                                          : OUT_OF_MEMORY(reader->error);
        walls_free(&walls);
    }
    return status;
}
