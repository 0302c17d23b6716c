/* A file is imported only if the previous scene has not baked it in the same way already. */
#include "schema/mesh_part.h"

#include "base/system_path.h"
#include "import/import.h"
#include "schema/outline.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The most nodes in a grid, and the most for a mesh that cannot be meant as it is. */
#define MAX_GRID_NODES (1 << 24)
#define TOKEN_GRID_NODES (1 << 17)

struct MeshSource {
    const Node *node; /* the file's name, or the outline */
    NamedFile file;   /* of an outline, its key and its points */
    double scale;
    Up up;
    Holes holes;
    bool is_drawn;     /* it is a lathe or a polygon */
    double span[2];    /* of a polygon, along y; equal for a lathe */
    uint32_t checksum; /* of all the above, and the files that the file names */
    Bounds bounds;     /* in metres, before `position` and `rotation` */
    Mesh mesh;         /* centred on them */
    Findings findings;
    Repairs repairs;
};

void mesh_source_destroy(MeshSource *source) {
    if (!source)
        return;
    named_file_free(&source->file);
    mesh_free(&source->mesh);
    free(source);
}

static uint32_t with_numbers(uint32_t crc, const double *numbers, size_t size) {
    return (uint32_t)crc32_z(crc, (const Bytef *)numbers, size);
}

/* Checkpoints store the result, so it must never change. It is never 0, which means no link. */
static uint32_t with_link(uint32_t crc, uint32_t link) {
    Bytef bytes[] = {(Bytef)link, (Bytef)(link >> 8), (Bytef)(link >> 16), (Bytef)(link >> 24)};
    crc = (uint32_t)crc32_z(crc, bytes, sizeof bytes);
    return crc + (crc == 0);
}

/* A mesh of the previous scene with this source, and with this recipe unless that is NULL. */
static const Shape *find_baked(const Scene *scene, uint32_t source, const uint32_t *recipe) {
    for (size_t i = 0; scene && i < scene->solid_count + scene->fluid_count; i++) {
        const Shape *shape = i < scene->solid_count ? &scene->solids[i].shape
                                                    : &scene->fluids[i - scene->solid_count].shape;
        if (shape->kind == SHAPE_MESH && shape->baked.source == source &&
            (!recipe || shape->baked.recipe == *recipe))
            return shape;
    }
    return NULL;
}

static MeshFile file_of(const MeshSource *source) {
    return (MeshFile){source->file.path, source->file.data, source->file.size, source->up};
}

static void centre_and_scale(MeshSource *source, int dimensions) {
    Triangles *all = &source->mesh.triangles;
    Bounds bounds = mesh_bounds(&source->mesh);
    if (dimensions == 2)
        bounds.min.y = bounds.max.y = 0;
    Vec middle = bounds_middle(bounds);
    for (size_t i = 0; i < 3 * all->vertex_count; i++)
        all->vertices[i] = (float)((all->vertices[i] - middle.at[i % 3]) * source->scale);
    Vec origin = source->findings.origin;
    source->bounds = (Bounds){vec_scale(vec_add(origin, bounds.min), source->scale),
                              vec_scale(vec_add(origin, bounds.max), source->scale)};
}

static spume_status make_triangles(MeshSource *source, int dimensions, spume_error *error) {
    MeshFile file = file_of(source);
    if (!source->is_drawn)
        return mesh_import(&file, dimensions, &source->mesh, &source->findings, error);
    const Vec *outline = (const Vec *)file.bytes;
    size_t count = file.size / sizeof(Vec);
    if (source->span[0] < source->span[1])
        return mesh_extrude(file.path, outline, count, source->span, dimensions, &source->mesh,
                            &source->findings, error);
    mesh_add_turned(&source->mesh, outline, count);
    return SPUME_OK;
}

static spume_status import(const Reader *reader, MeshSource *source) {
    Findings *findings = &source->findings;
    Mesh *mesh = &source->mesh;
    spume_error cause;
    if (mesh->triangles.count > 0)
        return SPUME_OK;
    TRY(named_file_load(reader, source->node, MAX_MESH_BYTES, &source->file));
    MeshFile file = file_of(source);
    if (make_triangles(source, reader->scene->dimensions, &cause) != SPUME_OK)
        return REFUSE_AS(reader, cause.status, source->node, "%s", cause.message);
    free(source->file.data);
    source->file.data = NULL;
    if (mesh->failed || !mesh_repair(mesh, source->holes, &source->repairs))
        return OUT_OF_MEMORY(reader->error);
    if (mesh->triangles.count == 0)
        return REFUSE(reader, source->node,
                      "%s: the mesh is empty: it has no triangle with an area%s%s", file.path,
                      findings->caveat[0] ? ", and " : "", findings->caveat);
    Bounds whole = mesh_bounds(mesh);
    if (vec_length(bounds_size(whole)) * source->scale > LARGEST_VALUE)
        return REFUSE(reader, source->node, "%s: the mesh is larger than %g m", file.path,
                      LARGEST_VALUE);
    if (reader->scene->dimensions == 2 && !mesh_section(mesh))
        return OUT_OF_MEMORY(reader->error);
    if (mesh->triangles.count == 0)
        return REFUSE(reader, source->node,
                      "%s: a 2D scene takes the mesh's section at y = 0, and it has none: its y "
                      "goes from %g to %g m",
                      file.path, whole.min.y * source->scale, whole.max.y * source->scale);
    centre_and_scale(source, reader->scene->dimensions);
    return SPUME_OK;
}

/* Adds the files that the mesh's file names to its checksum, and to the scene's. */
static spume_status sum_links(const Reader *reader, MeshSource *source) {
    MeshFile file = file_of(source);
    uint32_t *links = &source->file.entry->links, *all = &reader->scene->linked_fingerprint;
    spume_error cause;
    if (file.bytes && mesh_links_checksum(&file, links, &cause) != SPUME_OK)
        return REFUSE_AS(reader, cause.status, source->node, "%s", cause.message);
    if (*links != 0) {
        source->checksum = with_link(source->checksum, *links);
        *all = with_link(*all, *links);
    }
    return SPUME_OK;
}

spume_status mesh_part_load(Reader *reader, const ShapeDraft *draft, Part *part) {
    MeshSource *source = part->mesh = malloc(sizeof *source);
    if (!source)
        return OUT_OF_MEMORY(reader->error);
    Holes usual = part->role == ROLE_FLUID ? HOLES_ALL : HOLES_SMALL;
    *source = (MeshSource){.node = draft->file ? draft->file : draft->outline,
                           .is_drawn = !draft->file,
                           .scale = draft->scale > 0 ? draft->scale : 1,
                           .up = (Up)draft->up,
                           .holes = draft->holes ? (Holes)draft->holes : usual};
    if (source->up == UP_USUAL && reader->description->has_first_defaults)
        source->up = UP_OF_FORMAT;
    TRY(source->is_drawn ? read_outline(reader, draft, &source->file, source->span)
                         : read_named_file(reader, source->node, MAX_MESH_BYTES, &source->file));
    double choices[] = {source->scale, source->up, source->holes, reader->scene->dimensions};
    source->checksum = with_numbers(source->file.crc, choices, sizeof choices);
    if (!source->is_drawn)
        TRY(sum_links(reader, source));
    const Shape *baked = find_baked(reader->previous, source->checksum, NULL);
    if (baked)
        source->bounds = baked->baked.bounds;
    else
        TRY(import(reader, source));
    *part->shape = (Shape){.kind = SHAPE_MESH,
                           .half = vec_scale(bounds_size(source->bounds), 0.5),
                           .pose = {bounds_middle(source->bounds), quat_identity()}};
    return SPUME_OK;
}

static double longest_side(Vec half) {
    return 2 * half.at[largest_axis(half)];
}

static bool looks_like_millimetres(const Scene *scene, const Part *part) {
    double ratio = longest_side(part->half) / longest_side(scene->tank.shape.half);
    return !part->mesh->is_drawn && ratio > 8 && (part->mesh->scale == 1 || ratio > 100);
}

/* Two cells to the spacing. A mesh too large for that is cropped to the tank if neither moves, and
 * otherwise gets larger cells. */
static Baking plan_baking(const Reader *reader, const Part *part) {
    const Scene *scene = reader->scene;
    const Shape *tank = &scene->tank.shape;
    Baking baking = {.dimensions = scene->dimensions,
                     .region = {vec_scale(part->half, -1), part->half},
                     .cell = scene->spacing / 2,
                     .thicken = part->role == ROLE_SOLID,
                     .listener = reader->listener};
    double limit = looks_like_millimetres(scene, part) ? TOKEN_GRID_NODES : MAX_GRID_NODES;
    if (baking_nodes(&baking) > limit && !part->moves && scene->tank.motion.kind == MOTION_NONE) {
        Bounds seen =
            shape_bounds(tank, scene->dimensions, pose_relative(part->shape->pose, tank->pose));
        baking.cropped = bounds_near(baking.region, seen, 0);
        if (baking.cropped)
            baking.region = bounds_shared(baking.region, seen);
        limit = baking.cropped ? MAX_GRID_NODES : TOKEN_GRID_NODES;
    }
    /* At 1000 times the limit, the scene is about to be refused for its size. */
    if (baking_nodes(&baking) > 1000.0 * MAX_GRID_NODES)
        limit = TOKEN_GRID_NODES;
    while (baking_nodes(&baking) > limit)
        baking.cell *= 1.05;
    return baking;
}

static void *copy_of(const void *bytes, size_t size) {
    void *copy = malloc(size + 1);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

static bool copy_surface(Shape *shape, const Triangles *surface) {
    shape->surface = *surface;
    shape->surface.vertices = copy_of(surface->vertices, surface->vertex_count * sizeof(float[3]));
    shape->surface.indices = copy_of(surface->indices, surface->count * sizeof(uint32_t[3]));
    return shape->surface.vertices && shape->surface.indices;
}

static bool copy_baked(Shape *shape, const Shape *baked) {
    shape->baked = baked->baked;
    shape->grid = baked->grid;
    shape->grid.values = copy_of(baked->grid.values, grid_node_count(&baked->grid) * sizeof(float));
    return shape->grid.values && copy_surface(shape, &baked->surface);
}

static bool bake(const Part *part, Baking baking, uint32_t recipe) {
    const MeshSource *source = part->mesh;
    Shape *shape = part->shape;
    char task[128];
    text_format(task, sizeof task, "baking %s", system_file_name(source->file.path));
    baking.task = task;
    shape->baked = (Baked){.source = source->checksum, .recipe = recipe, .bounds = source->bounds};
    if (!mesh_bake(&source->mesh, &baking, &shape->grid, &shape->baked.thickened))
        return false;
    if (part->role != ROLE_SOLID)
        return true;
    if (baking.dimensions == 3)
        return copy_surface(shape, &source->mesh.triangles);
    Mesh flat = {0};
    mesh_from_flat_grid(&shape->grid, &flat);
    shape->surface = flat.triangles;
    return !flat.failed;
}

static void tell_size(const Reader *reader, const Part *part) {
    const Scene *scene = reader->scene;
    const MeshSource *source = part->mesh;
    const char *path = source->file.path;
    Shape plain = {.kind = SHAPE_BOX, .half = part->half};
    Bounds b = shape_bounds(&plain, scene->dimensions, part->shape->pose);
    double size = longest_side(part->half);
    if (!source->is_drawn)
        reader_tell(reader, SPUME_NOTE_INFO, source->node,
                    "%s has the bounds [%.4g, %.4g, %.4g] to [%.4g, %.4g, %.4g] m", path, b.min.x,
                    b.min.y, b.min.z, b.max.x, b.max.y, b.max.z);
    if (looks_like_millimetres(scene, part))
        reader_tell(reader, SPUME_NOTE_WARNING, source->node,
                    "%s is %.4g m long and the tank %.4g m, so it looks like millimetres; if it "
                    "is, give it 'scale: 0.001'",
                    path, size, longest_side(scene->tank.shape.half));
    else if (size < scene->spacing)
        reader_tell(reader, SPUME_NOTE_WARNING, source->node,
                    "%s is only %.4g m long, less than one spacing; check its scale", path, size);
    else if (part->shape->grid.cell > 0.51 * scene->spacing)
        reader_tell(reader, SPUME_NOTE_WARNING, source->node,
                    "%s is too large for a grid of half a spacing; details under %.3g m are lost",
                    path, 2 * part->shape->grid.cell);
}

static void tell_findings(const Reader *reader, const Part *part) {
    const MeshSource *source = part->mesh;
    const char *path = source->file.path;
    double rounding = source->findings.rounding * source->scale;
    Quat rotation = part->shape->pose.rotation;
    /* A scene that tips the mesh over may be doing so to stand it up. */
    bool tipped = rotation.x != 0 || rotation.y != 0;
    if (source->findings.y_up_by_writer)
        reader_tell(reader, tipped ? SPUME_NOTE_WARNING : SPUME_NOTE_INFO, source->node,
                    "%s is read with y up, as Blender writes it%s; 'up: y' or 'up: z' settles that",
                    path, tipped ? ", before its rotation" : "");
    if (source->findings.caveat[0])
        reader_tell(reader, SPUME_NOTE_WARNING, source->node, "%s %s", path,
                    source->findings.caveat);
    if (rounding > 0.1 * reader->scene->spacing && !looks_like_millimetres(reader->scene, part))
        reader_tell(reader, SPUME_NOTE_WARNING, source->node,
                    "%s holds floats, which so far from its origin are off by up to %.2g m; export "
                    "it near its origin and give it a 'position', or as OBJ",
                    path, rounding);
}

static void tell_repairs(const Reader *reader, const Part *part) {
    const MeshSource *source = part->mesh;
    const char *path = source->file.path;
    double thickness = 2 * part->shape->grid.cell;
    size_t filled = source->repairs.filled;
    if (filled > 0)
        reader_tell(reader, SPUME_NOTE_WARNING, source->node,
                    "%s had %zu hole%s, now filled; 'holes: keep' leaves them open", path, filled,
                    filled == 1 ? "" : "s");
    if (!part->shape->baked.thickened)
        return;
    if (source->repairs.left_open > 0 && !source->is_drawn)
        reader_tell(
            reader, SPUME_NOTE_WARNING, source->node,
            "%s is an open sheet, so it is thickened to %.3g m; 'holes: fill' would close it", path,
            thickness);
    else
        reader_tell(
            reader, SPUME_NOTE_WARNING, source->node,
            "%s has walls or tips thinner than the particles, which are thickened to %.3g m", path,
            thickness);
}

spume_status mesh_part_fit(Reader *reader, const Part *part) {
    Shape *shape = part->shape;
    Baking baking = plan_baking(reader, part);
    Vec low = baking.region.min, high = baking.region.max;
    double choices[] = {baking.cell, baking.thicken, low.x, low.y, low.z, high.x, high.y, high.z};
    uint32_t recipe = with_numbers(part->mesh->checksum, choices, sizeof choices);
    if (!shape->grid.values || shape->baked.recipe != recipe) {
        const Shape *baked = find_baked(reader->previous, part->mesh->checksum, &recipe);
        shape_free(shape);
        if (!baked)
            TRY(import(reader, part->mesh));
        if (!(baked ? copy_baked(shape, baked) : bake(part, baking, recipe)))
            return OUT_OF_MEMORY(reader->error);
    }
    for (int axis = 0; axis < 3; axis += baking.dimensions == 3 ? 1 : 2)
        shape->half.at[axis] = part->half.at[axis] + (shape->baked.thickened ? baking.cell : 0);
    if (part->mesh->mesh.triangles.count > 0) {
        tell_size(reader, part);
        tell_findings(reader, part);
        tell_repairs(reader, part);
    }
    return SPUME_OK;
}
