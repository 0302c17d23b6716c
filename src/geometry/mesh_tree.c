#include "geometry/mesh_tree.h"

#include <stdlib.h>

/* Below BALANCED_DEPTH a split may be lopsided; past it, halving bounds the depth by STACK. */
enum { LEAF_SIZE = 4, BALANCED_DEPTH = 48, STACK = 96 };

static Vec centroid(const Mesh *mesh, size_t t) {
    Vec sum = vec_add(mesh_corner(mesh, 3 * t), mesh_corner(mesh, 3 * t + 1));
    return vec_scale(vec_add(sum, mesh_corner(mesh, 3 * t + 2)), 1.0 / 3);
}

/* Moves the triangles below the middle of the longest side to the front, and counts them. */
static uint32_t split(const Mesh *mesh, uint32_t *triangles, uint32_t count) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        bounds = bounds_with(bounds, centroid(mesh, triangles[i]));
    int axis = largest_axis(bounds_size(bounds));
    double middle = bounds_middle(bounds).at[axis];
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t triangle = triangles[i];
        if (centroid(mesh, triangle).at[axis] < middle) {
            triangles[i] = triangles[below];
            triangles[below++] = triangle;
        }
    }
    return below;
}

static Bounds grow(Tree *tree, uint32_t first, uint32_t count, int depth) {
    Branch *branch = &tree->branches[tree->branch_count++];
    Bounds bounds = bounds_empty();
    if (count <= LEAF_SIZE) {
        *branch = (Branch){.first = first, .count = count};
        for (size_t i = 0; i < 3 * (size_t)count; i++)
            bounds = bounds_with(
                bounds,
                mesh_corner(tree->mesh, 3 * (size_t)tree->triangles[first + i / 3] + i % 3));
    } else {
        uint32_t below =
            depth < BALANCED_DEPTH ? split(tree->mesh, tree->triangles + first, count) : 0;
        below = below > 0 ? below : count / 2;
        bounds = grow(tree, first, below, depth + 1);
        *branch = (Branch){.first = (uint32_t)tree->branch_count};
        Bounds rest = grow(tree, first + below, count - below, depth + 1);
        bounds = bounds_with(bounds_with(bounds, rest.min), rest.max);
    }
    for (int axis = 0; axis < 3; axis++) {
        branch->min[axis] = (float)bounds.min.at[axis];
        branch->max[axis] = (float)bounds.max.at[axis];
    }
    return bounds;
}

bool tree_build(const Mesh *mesh, Tree *tree) {
    size_t count = mesh->triangles.count;
    *tree = (Tree){mesh, malloc(2 * count * sizeof(Branch)), malloc(count * sizeof(uint32_t)), 0};
    if (!tree->branches || !tree->triangles)
        return false;
    for (size_t t = 0; t < count; t++)
        tree->triangles[t] = (uint32_t)t;
    grow(tree, 0, (uint32_t)count, 0);
    return true;
}

void tree_free(Tree *tree) {
    free(tree->branches);
    free(tree->triangles);
}

static double squared_gap(const Branch *branch, Vec point) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        double at = point.at[axis], low = branch->min[axis], high = branch->max[axis];
        double within = at > low ? at : low;
        within = within < high ? within : high;
        sum += (at - within) * (at - within);
    }
    return sum;
}

/* By which of the seven regions of the triangle's plane the point lies over. */
static Vec nearest_on_triangle(const Mesh *mesh, size_t t, Vec point) {
    Vec a = mesh_corner(mesh, 3 * t), b = mesh_corner(mesh, 3 * t + 1);
    Vec c = mesh_corner(mesh, 3 * t + 2);
    Vec ab = vec_sub(b, a), ac = vec_sub(c, a), ap = vec_sub(point, a);
    double a1 = vec_dot(ab, ap), a2 = vec_dot(ac, ap), skew = vec_dot(ab, ac);
    if (a1 <= 0 && a2 <= 0)
        return a;
    double b1 = a1 - vec_dot(ab, ab), b2 = a2 - skew, c1 = a1 - skew, c2 = a2 - vec_dot(ac, ac);
    if (b1 >= 0 && b2 <= b1)
        return b;
    if (c2 >= 0 && c1 <= c2)
        return c;
    double wa = b1 * c2 - c1 * b2, wb = c1 * a2 - a1 * c2, wc = a1 * b2 - b1 * a2;
    if (wc <= 0 && a1 >= 0 && b1 <= 0)
        return vec_add_scaled(a, ab, a1 / (a1 - b1));
    if (wb <= 0 && a2 >= 0 && c2 <= 0)
        return vec_add_scaled(a, ac, a2 / (a2 - c2));
    if (wa <= 0 && b2 >= b1 && c1 >= c2)
        return vec_add_scaled(b, vec_sub(c, b), (b2 - b1) / (b2 - b1 + c1 - c2));
    double scale = 1 / (wa + wb + wc);
    return vec_add_scaled(vec_add_scaled(a, ab, wb * scale), ac, wc * scale);
}

/* Here best->distance is squared. */
static void try_triangle(const Tree *tree, uint32_t triangle, Vec point, Nearest *best) {
    Vec on = nearest_on_triangle(tree->mesh, triangle, point), way = vec_sub(on, point);
    if (vec_dot(way, way) < best->distance)
        *best = (Nearest){vec_dot(way, way), on, triangle};
}

Nearest tree_nearest(const Tree *tree, Vec point, uint32_t guess, double limit) {
    struct {
        const Branch *branch;
        double gap;
    } stack[STACK];
    Nearest best = {limit * limit, point, guess};
    try_triangle(tree, guess, point, &best);
    stack[0].branch = tree->branches;
    stack[0].gap = 0;
    for (int size = 1; size-- > 0;) {
        const Branch *branch = stack[size].branch;
        if (stack[size].gap >= best.distance)
            continue;
        for (uint32_t i = 0; i < branch->count; i++)
            try_triangle(tree, tree->triangles[branch->first + i], point, &best);
        if (branch->count > 0)
            continue;
        const Branch *children[2] = {branch + 1, tree->branches + branch->first};
        double gaps[2] = {squared_gap(children[0], point), squared_gap(children[1], point)};
        for (int i = 0, child = gaps[1] > gaps[0]; i < 2; i++, child = !child) {
            stack[size].branch = children[child];
            stack[size++].gap = gaps[child];
        }
    }
    best.distance = sqrt(best.distance);
    return best;
}

/* Moeller and Trumbore's test, a little generous so that no ray slips between two triangles. */
static double ray_distance(const Mesh *mesh, size_t t, Vec from, Vec way) {
    const double slack = 1e-7;
    Vec a = mesh_corner(mesh, 3 * t), start = vec_sub(from, a);
    Vec ab = vec_sub(mesh_corner(mesh, 3 * t + 1), a),
        ac = vec_sub(mesh_corner(mesh, 3 * t + 2), a);
    Vec p = vec_cross(way, ac), q = vec_cross(start, ab);
    double determinant = vec_dot(ab, p);
    if (determinant == 0)
        return -1;
    double u = vec_dot(start, p) / determinant, v = vec_dot(way, q) / determinant;
    return u >= -slack && v >= -slack && u + v <= 1 + slack ? vec_dot(ac, q) / determinant : -1;
}

static void note_crossing(Crossing *last, const Mesh *mesh, uint32_t triangle, Vec way,
                          double distance) {
    double facing = vec_dot(way, vec_unit(mesh_area_vector(mesh, triangle)));
    last->met_front |= facing < -0.5;
    last->met_back |= facing > 0.5;
    if (distance > last->distance) {
        last->distance = distance;
        last->triangle = triangle;
    }
}

/* The rays are short, so their bounds cull well enough. */
Crossing tree_last_crossing(const Tree *tree, Vec from, Vec way, double length) {
    Bounds ray = bounds_with((Bounds){from, from}, vec_add_scaled(from, way, length));
    Crossing last = {-1, 0};
    const Branch *stack[STACK];
    stack[0] = tree->branches;
    for (int size = 1; size-- > 0;) {
        const Branch *branch = stack[size];
        Bounds box = {vec(branch->min[0], branch->min[1], branch->min[2]),
                      vec(branch->max[0], branch->max[1], branch->max[2])};
        if (!bounds_near(box, ray, 0))
            continue;
        for (uint32_t i = 0; i < branch->count; i++) {
            uint32_t triangle = tree->triangles[branch->first + i];
            double distance = ray_distance(tree->mesh, triangle, from, way);
            if (distance >= 0 && distance <= length)
                note_crossing(&last, tree->mesh, triangle, way, distance);
        }
        if (branch->count == 0) {
            stack[size++] = branch + 1;
            stack[size++] = tree->branches + branch->first;
        }
    }
    return last;
}
