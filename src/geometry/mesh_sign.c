/* Nodes more than half a cell from the surface fall into regions that the surface separates. The
 * one around the mesh is outside, whichever way the faces point and however its parts overlap; so
 * both sides of an open sheet are. An enclosed one is solid, unless its winding number shows a
 * cavity. The nodes near the surface are outside if they can see a node that is. */
#include "geometry/mesh_sign.h"

#include <stdlib.h>
#include <string.h>

/* A winding number costs a pass over the triangles; this bounds their total. */
#define WINDING_BUDGET 5e7
/* The winding number within a closed surface. In an open cup it can be well above a half. */
#define ENCLOSED 0.95

/* SEEN + n: near the surface, and found to be outside in round n. */
enum { UNKNOWN, INSIDE, OUTSIDE, SEEN, ROUNDS = 3 };

typedef struct Signer {
    DistanceGrid *grid;
    const Tree *tree;
    uint8_t *sides;
    uint32_t *queue;
    double *windings; /* by piece */
    double budget;
    size_t solid_regions;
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

/* The sum of the triangles' solid angles over 4 pi (Van Oosterom and Strackee's formula). Each
 * piece's share is left in `windings`. */
static double winding_number(const Mesh *mesh, Vec point, double *windings) {
    double sum = 0;
    memset(windings, 0, mesh->piece_count * sizeof *windings);
    for (size_t t = 0; t < mesh->triangles.count; t++) {
        Vec a = vec_unit(vec_sub(mesh_corner(mesh, 3 * t), point));
        Vec b = vec_unit(vec_sub(mesh_corner(mesh, 3 * t + 1), point));
        Vec c = vec_unit(vec_sub(mesh_corner(mesh, 3 * t + 2), point));
        double half_angle =
            atan2(vec_dot(a, vec_cross(b, c)), 1 + vec_dot(a, b) + vec_dot(b, c) + vec_dot(c, a));
        windings[mesh->pieces[t]] += half_angle / (2 * PI);
        sum += half_angle;
    }
    return sum / (2 * PI);
}

static bool bounds_hold(Bounds outer, Bounds inner, double slack) {
    for (int axis = 0; axis < 3; axis++)
        if (inner.min.at[axis] < outer.min.at[axis] - slack ||
            inner.max.at[axis] > outer.max.at[axis] + slack)
            return false;
    return true;
}

/* Whether the enclosing pieces that face one way may lie within those that face the other. This
 * needs no sight of their walls, which a cropped grid may lack. */
static bool may_be_nested(const Signer *signer) {
    const Mesh *mesh = signer->tree->mesh;
    Bounds facing[2] = {bounds_empty(), bounds_empty()};
    for (size_t corner = 0; corner < 3 * mesh->triangles.count; corner++) {
        double winding = signer->windings[mesh->pieces[corner / 3]];
        if (fabs(winding) > ENCLOSED)
            facing[winding < 0] = bounds_with(facing[winding < 0], mesh_corner(mesh, corner));
    }
    double slack = signer->grid->cell / 2;
    return bounds_hold(facing[0], facing[1], slack) || bounds_hold(facing[1], facing[0], slack);
}

/* What a region's nodes see of the faces around it. */
typedef struct Walls {
    size_t one_sided, two_sided;
    bool front, back; /* of a piece that encloses the region */
} Walls;

/* The region is the first `count` nodes of the queue, and `windings` are of a point in it. */
static Walls look_at_walls(const Signer *signer, size_t count) {
    const DistanceGrid *grid = signer->grid;
    const Mesh *mesh = signer->tree->mesh;
    Walls walls = {0};
    Nearest nearest = {0};
    for (size_t i = 0; i < count; i++) {
        if (grid->values[signer->queue[i]] > 1.51 * grid->cell)
            continue;
        Vec from = grid_node(grid, signer->queue[i]);
        nearest = tree_nearest(signer->tree, from, nearest.triangle, INFINITY);
        Vec way = vec_unit(vec_sub(nearest.point, from));
        double facing = vec_dot(way, vec_unit(mesh_area_vector(mesh, nearest.triangle)));
        if (fabs(facing) < 0.9999) /* it sees an edge */
            continue;
        Crossing met =
            tree_last_crossing(signer->tree, from, way, nearest.distance + 1e-3 * grid->cell);
        *(met.met_front && met.met_back ? &walls.two_sided : &walls.one_sided) += 1;
        if (fabs(signer->windings[mesh->pieces[nearest.triangle]]) > ENCLOSED)
            *(facing < 0 ? &walls.front : &walls.back) = true;
    }
    return walls;
}

/* The winding number is also 0 where a part overlaps one that is inside out, as mirrored parts
 * often are, and within a surface whose faces all come twice. Its walls show a true cavity. */
static bool is_solid(Signer *signer, size_t count, size_t deepest, bool on_rim) {
    const Mesh *mesh = signer->tree->mesh;
    bool roomy = signer->grid->values[deepest] > signer->grid->cell;
    if (!on_rim && (!roomy || signer->budget < 0))
        return true;
    signer->budget -= (double)mesh->triangles.count;
    double winding = winding_number(mesh, grid_node(signer->grid, deepest), signer->windings);
    if (fabs(winding) > (on_rim ? ENCLOSED : 0.25) || !may_be_nested(signer))
        return true;
    Walls walls = look_at_walls(signer, count);
    return (walls.front && walls.back) || (!on_rim && walls.two_sided > walls.one_sided);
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
    if ((on_rim && !cropped) || !is_solid(signer, end, deepest, on_rim))
        while (end-- > 0)
            signer->sides[signer->queue[end]] = OUTSIDE;
    else
        signer->solid_regions++;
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

bool grid_sign(DistanceGrid *grid, const Tree *tree, bool cropped, size_t *solid_regions) {
    size_t count = grid_node_count(grid);
    Signer signer = {grid,
                     tree,
                     calloc(count, 1),
                     malloc(count * sizeof(uint32_t)),
                     malloc(tree->mesh->piece_count * sizeof(double)),
                     WINDING_BUDGET};
    bool allocated = signer.sides && signer.queue && signer.windings;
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
    free(signer.windings);
    *solid_regions = signer.solid_regions;
    return allocated;
}
