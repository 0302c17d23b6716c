/* Nodes more than half a cell from the surface fall into regions that the surface separates. The
 * one around the mesh is outside, whichever way the faces point and however its parts overlap; so
 * both sides of an open sheet are. An enclosed one is solid, unless its winding number shows a
 * cavity. The nodes near the surface are outside if they can see a node that is. */
#include "geometry/mesh_sign.h"

#include <stdlib.h>

/* A winding number costs a pass over the triangles; this bounds their total. */
#define WINDING_BUDGET 5e7

/* SEEN + n: near the surface, and found to be outside in round n. */
enum { UNKNOWN, INSIDE, OUTSIDE, SEEN, ROUNDS = 3 };

typedef struct Signer {
    DistanceGrid *grid;
    const Tree *tree;
    uint8_t *sides;
    uint32_t *queue;
    double budget;
} Signer;

static bool is_clear(const DistanceGrid *grid, size_t node) {
    return grid->values[node] > 0.51 * grid->cell;
}

/* Lists a node's neighbours along the axes, and counts them. */
static int neighbours_of(const DistanceGrid *grid, size_t node, size_t *neighbours) {
    int count = 0;
    size_t stride = 1, rest = node;
    for (int axis = 0; axis < 3; axis++) {
        size_t size = (size_t)grid->size[axis], at = rest % size;
        if (at > 0)
            neighbours[count++] = node - stride;
        if (at + 1 < size)
            neighbours[count++] = node + stride;
        rest /= size;
        stride *= size;
    }
    return count;
}

/* The sum of the triangles' solid angles over 4 pi (Van Oosterom and Strackee's formula). */
static double winding_number(const Mesh *mesh, Vec point) {
    double sum = 0;
    for (size_t t = 0; t < mesh->triangles.count; t++) {
        Vec a = vec_unit(vec_sub(mesh_corner(mesh, 3 * t), point));
        Vec b = vec_unit(vec_sub(mesh_corner(mesh, 3 * t + 1), point));
        Vec c = vec_unit(vec_sub(mesh_corner(mesh, 3 * t + 2), point));
        sum +=
            atan2(vec_dot(a, vec_cross(b, c)), 1 + vec_dot(a, b) + vec_dot(b, c) + vec_dot(c, a));
    }
    return sum / (2 * PI);
}

static bool is_solid(Signer *signer, size_t deepest, bool on_rim) {
    const Mesh *mesh = signer->tree->mesh;
    bool roomy = signer->grid->values[deepest] > signer->grid->cell;
    if (!on_rim && (!roomy || signer->budget < 0))
        return true;
    signer->budget -= (double)mesh->triangles.count;
    /* Within a cropped open cup, the number is well above a half. */
    return fabs(winding_number(mesh, grid_node(signer->grid, deepest))) > (on_rim ? 0.95 : 0.25);
}

static void flood(Signer *signer, size_t seed, bool cropped) {
    const DistanceGrid *grid = signer->grid;
    size_t end = 0, deepest = seed, neighbours[6];
    bool on_rim = false;
    signer->queue[end++] = (uint32_t)seed;
    signer->sides[seed] = INSIDE;
    for (size_t i = 0; i < end; i++) {
        size_t node = signer->queue[i];
        int count = neighbours_of(grid, node, neighbours);
        on_rim |= count < (grid->size[1] > 1 ? 6 : 4);
        if (grid->values[node] > grid->values[deepest])
            deepest = node;
        while (count-- > 0) {
            size_t next = neighbours[count];
            if (signer->sides[next] == UNKNOWN && is_clear(grid, next)) {
                signer->sides[next] = INSIDE;
                signer->queue[end++] = (uint32_t)next;
            }
        }
    }
    if ((on_rim && !cropped) || !is_solid(signer, deepest, on_rim))
        while (end-- > 0)
            signer->sides[signer->queue[end]] = OUTSIDE;
}

/* Nodes right on the surface could see both sides, so they pass nothing on. */
static bool sees_outside(const Signer *signer, size_t node, int round) {
    const DistanceGrid *grid = signer->grid;
    size_t neighbours[6];
    Vec from = grid_node(grid, node);
    for (int i = neighbours_of(grid, node, neighbours); i-- > 0;) {
        size_t other = neighbours[i];
        if (signer->sides[other] < OUTSIDE || signer->sides[other] >= SEEN + round ||
            grid->values[other] < 1e-3 * grid->cell)
            continue;
        Vec way = vec_unit(vec_sub(grid_node(grid, other), from));
        if (grid->values[node] + grid->values[other] > 1.001 * grid->cell ||
            tree_last_crossing(signer->tree, from, way, grid->cell).distance < 0)
            return true;
    }
    return false;
}

bool grid_sign(DistanceGrid *grid, const Tree *tree, bool cropped) {
    size_t count = grid_node_count(grid);
    Signer signer = {grid, tree, calloc(count, 1), malloc(count * sizeof(uint32_t)),
                     WINDING_BUDGET};
    bool allocated = signer.sides && signer.queue;
    for (size_t i = 0; allocated && i < count; i++)
        if (signer.sides[i] == UNKNOWN && is_clear(grid, i))
            flood(&signer, i, cropped);
    for (int round = 0; allocated && round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++)
            if (signer.sides[i] == UNKNOWN && sees_outside(&signer, i, round))
                signer.sides[i] = (uint8_t)(SEEN + round);
    for (size_t i = 0; allocated && i < count; i++)
        if (signer.sides[i] < OUTSIDE)
            grid->values[i] = -grid->values[i];
    free(signer.sides);
    free(signer.queue);
    return allocated;
}
