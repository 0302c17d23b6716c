/* The nodes of a glTF file's scene, and where each puts its mesh. */
#include "import/gltf/primitive.h"

#include <stdlib.h>

/* A visit's cost is in the steps of gltf_spend(). */
enum { MAX_DEPTH = 1000, VISIT_COST = 40 };

static spume_status check_depth(const Gltf *gltf, const GltfItem *node, int depth) {
    if (depth > MAX_DEPTH)
        return REJECT(gltf->reading,
                      "nodes[%zu] is its own ancestor, or lies more than the limit of %d deep",
                      node->index, MAX_DEPTH);
    return SPUME_OK;
}

static spume_status read_transform(Gltf *gltf, const cJSON *node, Affine *map) {
    Vec scale = vec(1, 1, 1), shift = vec(0, 0, 0);
    double turn[4] = {0, 0, 0, 1}, matrix[16] = {0};
    TRY(gltf_numbers(gltf, node, "matrix", 16, matrix));
    TRY(gltf_numbers(gltf, node, "scale", 3, scale.at));
    TRY(gltf_numbers(gltf, node, "rotation", 4, turn));
    TRY(gltf_numbers(gltf, node, "translation", 3, shift.at));
    *map =
        member(node, "matrix") ? affine_from_matrix(matrix) : affine_from_parts(scale, turn, shift);
    return gltf_spend(gltf, VISIT_COST);
}

static spume_status link_parents(Gltf *gltf) {
    for (size_t i = 0; i < gltf->lists[GLTF_NODES].count; i++) {
        const GltfItem *node = &gltf->lists[GLTF_NODES].items[i];
        const cJSON *reference = NULL, *children = member(node->json, "children");
        cJSON_ArrayForEach(reference, children) {
            GltfItem *child = NULL;
            TRY(gltf_follow(gltf, GLTF_NODES, reference, &child));
            child->parent = node;
        }
    }
    return SPUME_OK;
}

/* Follows `map` by the transforms of a node and of all its ancestors. */
static spume_status lift_to_world(Gltf *gltf, const GltfItem *node, Affine *map) {
    for (int depth = 0; node; node = node->parent) {
        Affine local;
        TRY(check_depth(gltf, node, depth++));
        TRY(read_transform(gltf, node->json, &local));
        *map = affine_multiply(local, *map);
    }
    return SPUME_OK;
}

/* A skin of version 1 has no "joints", and its mesh stays as it was bound. */
static spume_status read_skin(Gltf *gltf, const cJSON *node, Placement *placement) {
    GltfItem *skin = NULL;
    if (member(node, "skin"))
        TRY(gltf_follow(gltf, GLTF_SKINS, member(node, "skin"), &skin));
    const cJSON *reference = NULL, *joints = skin ? member(skin->json, "joints") : NULL;
    size_t count = (size_t)cJSON_GetArraySize(joints);
    if (!skin || count == 0)
        return SPUME_OK;
    Accessor unbinding = {.count = count};
    const cJSON *matrices = member(skin->json, "inverseBindMatrices");
    if (matrices)
        TRY(accessor_open(gltf, matrices, "MAT4", 16, &unbinding));
    if (unbinding.count < count)
        return DAMAGED(gltf->reading, "skins[%zu] has fewer matrices than joints", skin->index);
    if (!(placement->joints = malloc(count * sizeof(Affine))))
        return OUT_OF_MEMORY(gltf->reading->error);
    cJSON_ArrayForEach(reference, joints) {
        GltfItem *joint = NULL;
        double matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
        accessor_get(&unbinding, placement->joint_count, matrix);
        Affine *map = &placement->joints[placement->joint_count++];
        *map = affine_from_matrix(matrix);
        TRY(gltf_follow(gltf, GLTF_NODES, reference, &joint));
        TRY(lift_to_world(gltf, joint, map));
    }
    return SPUME_OK;
}

static spume_status read_instances(Gltf *gltf, const cJSON *node, Placement *placement) {
    const cJSON *attributes = member(extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    const struct {
        const char *key, *type;
        size_t width;
        Accessor *accessor;
    } parts[] = {{"TRANSLATION", "VEC3", 3, &placement->shifts},
                 {"ROTATION", "VEC4", 4, &placement->turns},
                 {"SCALE", "VEC3", 3, &placement->scales}};
    bool counted = false;
    for (int i = 0; i < 3; i++) {
        const cJSON *reference = member(attributes, parts[i].key);
        if (!reference)
            continue;
        TRY(accessor_open(gltf, reference, parts[i].type, parts[i].width, parts[i].accessor));
        if (counted && parts[i].accessor->count != placement->instance_count)
            return DAMAGED(gltf->reading, "the attributes of a node's instances differ in count");
        placement->instance_count = parts[i].accessor->count;
        counted = true;
    }
    return SPUME_OK;
}

static spume_status add_primitives(Gltf *gltf, const cJSON *mesh, const Placement *placement) {
    const cJSON *primitive = NULL, *primitives = member(mesh, "primitives");
    cJSON_ArrayForEach(primitive, primitives) {
        TRY(gltf_add_primitive(gltf, primitive, placement));
    }
    return SPUME_OK;
}

static spume_status add_mesh(Gltf *gltf, const cJSON *node, const cJSON *reference, Affine world) {
    GltfItem *mesh = NULL;
    TRY(gltf_follow(gltf, GLTF_MESHES, reference, &mesh));
    const cJSON *weights = member(node, "weights");
    Placement placement = {.world = world,
                           .weights = weights ? weights : member(mesh->json, "weights"),
                           .instance_count = 1};
    TRY(read_instances(gltf, node, &placement));
    spume_status status = read_skin(gltf, node, &placement);
    if (status == SPUME_OK)
        status = add_primitives(gltf, mesh->json, &placement);
    free(placement.joints);
    return status;
}

static spume_status add_nodes(Gltf *gltf, const cJSON *references, Affine parent, int depth);

/* A node of version 1 has a list of meshes. */
static spume_status add_node(Gltf *gltf, const GltfItem *node, Affine parent, int depth) {
    const cJSON *json = node->json, *mesh = NULL, *meshes = member(json, "meshes");
    Affine local;
    TRY(check_depth(gltf, node, depth));
    TRY(read_transform(gltf, json, &local));
    Affine world = affine_multiply(parent, local);
    if (member(json, "mesh"))
        TRY(add_mesh(gltf, json, member(json, "mesh"), world));
    cJSON_ArrayForEach(mesh, meshes) {
        TRY(add_mesh(gltf, json, mesh, world));
    }
    return add_nodes(gltf, member(json, "children"), world, depth + 1);
}

static spume_status add_nodes(Gltf *gltf, const cJSON *references, Affine parent, int depth) {
    const cJSON *reference = NULL;
    cJSON_ArrayForEach(reference, references) {
        GltfItem *node = NULL;
        TRY(gltf_follow(gltf, GLTF_NODES, reference, &node));
        TRY(add_node(gltf, node, parent, depth));
    }
    return SPUME_OK;
}

/* The scene that the file names, or else its first, or else all its nodes. */
static spume_status add_scene(Gltf *gltf) {
    TRY(link_parents(gltf));
    GltfItem *scene = gltf->lists[GLTF_SCENES].items;
    if (member(gltf->root, "scene"))
        TRY(gltf_follow(gltf, GLTF_SCENES, member(gltf->root, "scene"), &scene));
    if (gltf->lists[GLTF_SCENES].count > 0)
        return add_nodes(gltf, member(scene->json, "nodes"), affine_identity(), 0);
    for (size_t i = 0; i < gltf->lists[GLTF_NODES].count; i++)
        if (!gltf->lists[GLTF_NODES].items[i].parent)
            TRY(add_node(gltf, &gltf->lists[GLTF_NODES].items[i], affine_identity(), 0));
    return SPUME_OK;
}

spume_status gltf_read(Reading *reading) {
    Gltf gltf;
    spume_status status = gltf_open(reading, &gltf);
    if (status == SPUME_OK)
        status = add_scene(&gltf);
    gltf_close(&gltf);
    return status;
}
