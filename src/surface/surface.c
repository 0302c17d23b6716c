#include "surface/surface.h"

#include "surface/fair.h"

#include <stdlib.h>

static void store_floats(float *to, Vec vector) {
    for (int axis = 0; axis < 3; axis++)
        to[axis] = (float)vector.at[axis];
}

static spume_surface *pack(const Net *net, const Vec *directions, const Bins *bins) {
    size_t numbers = 3 * net->vertex_count;
    spume_surface *surface =
        malloc(sizeof *surface + numbers * (sizeof(double) + 3 * sizeof(float)) +
               6 * net->quad_count * sizeof(uint32_t));
    if (!surface)
        return NULL;
    Vec *points = (Vec *)(surface + 1);
    float *normals = (float *)(points + net->vertex_count);
    float *velocities = normals + numbers, *colors = velocities + numbers;
    uint32_t *triangles = (uint32_t *)(colors + numbers);
    *surface = (spume_surface){.vertex_count = net->vertex_count,
                               .triangle_count = 2 * net->quad_count,
                               .vertices = (const double *)points,
                               .normals = normals,
                               .velocities = velocities,
                               .colors = colors,
                               .triangles = triangles};
    for (size_t i = 0; i < net->vertex_count; i++) {
        const Vertex *vertex = &net->vertices[i];
        points[i] = bins_to_scene(bins, vertex->at);
        store_floats(normals + 3 * i, quat_rotate(bins->frame.rotation, directions[i]));
        for (int axis = 0; axis < 3; axis++) {
            velocities[3 * i + axis] = vertex->velocity[axis];
            colors[3 * i + axis] = vertex->color[axis];
        }
    }
    static const int corners[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < 6 * net->quad_count; i++)
        triangles[i] = net->quads[i / 6].corners[corners[i % 6]];
    return surface;
}

static spume_status build(Makings *makings, Net *net, const Scene *scene, const Pose *poses,
                          spume_surface **surface, spume_error *error) {
    Vec half = scene->tank.shape.half;
    TRY(bins_create(&makings->bins, makings->liquid, poses[0], (Bounds){vec_scale(half, -1), half},
                    error));
    TRY(vessel_create(&makings->vessel, scene, poses, &makings->bins, error));
    TRY(blobs_create(&makings->blobs, &makings->bins, &makings->vessel, makings->threads, error));
    TRY(net_create(net, makings, error));
    Vec *normals = malloc((net->vertex_count + 1) * sizeof *normals);
    spume_status status = normals ? net_fair(net, makings, normals, error) : OUT_OF_MEMORY(error);
    if (status == SPUME_OK && !(*surface = pack(net, normals, &makings->bins)))
        status = OUT_OF_MEMORY(error);
    free(normals);
    return status;
}

spume_status surface_create(const Liquid *liquid, const Scene *scene, const Pose *poses,
                            int threads, spume_surface **surface, spume_error *error) {
    Makings makings = {.liquid = liquid, .threads = threads};
    Net net = {0};
    *surface = NULL;
    spume_status status = build(&makings, &net, scene, poses, surface, error);
    net_free(&net);
    blobs_free(&makings.blobs);
    vessel_free(&makings.vessel);
    bins_free(&makings.bins);
    return status;
}
