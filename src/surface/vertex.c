#include "surface/vertex.h"

/* Where the liquid ends along an edge. */
typedef struct Shore {
    Vec at;
    bool is_wall;
    Vec normal; /* of that wall */
} Shore;

static void corner_node(const int cell[3], int corner, int node[3]) {
    for (int axis = 0; axis < 3; axis++)
        node[axis] = cell[axis] + (corner >> axis & 1);
}

/* By false position, since near a corner the wet end may be nearer to another wall. */
static Shore find_wall(const Vessel *vessel, Vec wet, Vec dry, double beyond) {
    Shore shore = {.is_wall = true};
    Vec way = vec_sub(dry, wet);
    double room = fmax(vessel_room(vessel, wet, NULL), 1e-9), left = 1;
    for (int round = 0; round < 4 && fabs(left) > 1e-3; round++) {
        shore.at = vec_add_scaled(wet, vec_sub(dry, wet), room / (room - beyond));
        left = vessel_room(vessel, shore.at, NULL);
        *(left > 0 ? &wet : &dry) = shore.at;
        *(left > 0 ? &room : &beyond) = left;
    }
    vessel_room(vessel, vec_add_scaled(shore.at, way, 0.002), &shore.normal);
    return shore;
}

/* Liquid that comes within a cell of a wall is taken to touch it. A 2D scene has walls a cell
 * before and behind it. */
static Shore find_shore(const Makings *makings, const BlockField *field, const int cell[3],
                        int pattern, int edge) {
    bool starts_wet = pattern >> edge_start(edge) & 1;
    int a[3], b[3];
    corner_node(cell, starts_wet ? edge_start(edge) : edge_end(edge), a);
    corner_node(cell, starts_wet ? edge_end(edge) : edge_start(edge), b);
    Vec wet = field_node(field, a[0], a[1], a[2]), dry = field_node(field, b[0], b[1], b[2]);
    Vec way = vec_sub(dry, wet);
    if (!axis_used(makings->bins.dimensions, edge / 4))
        return (Shore){dry, true, vec_scale(way, -1)};
    const Vessel *vessel = &makings->vessel;
    double beyond =
        field_openness(field, b[0], b[1], b[2]) < 1 ? vessel_room(vessel, dry, NULL) : 1;
    if (beyond <= 0)
        return find_wall(vessel, wet, dry, beyond);
    double inner = field_share(field, a[0], a[1], a[2]),
           outer = field_share(field, b[0], b[1], b[2]);
    /* Never at a node, where the vertices of several cells could meet. */
    double share = fmin(fmax((inner - 0.5) / (inner - outer), 0.02), 0.98);
    return (Shore){vec_add_scaled(wet, way, share)};
}

/* Moves it onto the plane of each wall that is over 30 degrees from those before, so that the
 * vessel's edges and corners stay sharp. */
static void put_on_walls(Vertex *vertex, const Shore *shores, int count) {
    Vec axes[3], start = vertex->at;
    for (const Shore *shore = shores; shore < shores + count && vertex->wall_count < 3; shore++) {
        Vec fresh = shore->normal;
        for (int k = 0; k < vertex->wall_count; k++)
            fresh = vec_add_scaled(fresh, axes[k], -vec_dot(fresh, axes[k]));
        double length = vec_length(fresh);
        if (!shore->is_wall || length < 0.5)
            continue;
        Vec axis = vec_scale(fresh, 1 / length);
        Vec moved = vec_add_scaled(vertex->at, axis,
                                   vec_dot(vec_sub(shore->at, vertex->at), shore->normal) / length);
        if (vec_length(vec_sub(moved, start)) > 1.5)
            continue;
        vertex->at = moved;
        axes[vertex->wall_count++] = axis;
    }
    if (vertex->wall_count > 0)
        vertex->wall = vertex->wall_count == 1 ? axes[0] : vec_cross(axes[0], axes[1]);
    vertex->at = vec_add_scaled(vertex->at, vec_sub(start, vertex->at), 0.002);
}

/* Kernel sums around a vertex. */
typedef struct Around {
    double weight, bulk, share;
    Vec velocity, color, slope;
} Around;

static Vec floats_at(const float *values) {
    return vec(values[0], values[1], values[2]);
}

static void add_particle(Around *around, const Makings *makings, uint32_t index, Vec offset,
                         double weight) {
    const Liquid *liquid = makings->liquid;
    size_t source = makings->bins.source[index];
    Blob blob = makings->blobs.of[index];
    around->weight += weight;
    around->bulk += weight * blob_bulk(blob);
    around->velocity =
        vec_add_scaled(around->velocity, floats_at(liquid->velocity + 3 * source), weight);
    around->color = vec_add_scaled(
        around->color, liquid->dye ? floats_at(liquid->dye + 4 * source) : liquid->color, weight);
    double scale = 1.0 / (blob.radius * blob.radius), rest = 1 - vec_dot(offset, offset) * scale;
    if (rest <= 0)
        return;
    around->share += blob.height * rest * rest * rest;
    around->slope = vec_add_scaled(around->slope, offset, -6 * blob.height * rest * rest * scale);
}

static Around look_around(const Makings *makings, const Nearby *nearby, Vertex *vertex) {
    const Bins *bins = &makings->bins;
    Vec at = vec(vertex->at.x, bins->dimensions == 3 ? vertex->at.y : FLAT_LAYER, vertex->at.z);
    Around around = {0};
    double least = INFINITY;
    for (const Span *row = nearby->rows; row < nearby->rows + 9; row++)
        for (uint32_t i = row->first; i < row->end; i++) {
            Vec offset = vec_sub(at, bins_particle(bins, i));
            double distance2 = vec_dot(offset, offset);
            if (distance2 < least) {
                least = distance2;
                vertex->owner = i;
            }
            if (distance2 < REACH * REACH)
                add_particle(&around, makings, i, offset, kernel_shape(distance2, REACH));
        }
    if (around.weight == 0)
        add_particle(&around, makings, vertex->owner, vec(REACH, 0, 0), 1);
    return around;
}

static Vertex make_vertex(const Makings *makings, const Nearby *nearby, const Shore *shores,
                          int count, bool is_in_the_open) {
    Vertex vertex = {0};
    int free_count = 0;
    for (int i = 0; i < count; i++)
        free_count += !shores[i].is_wall;
    for (int i = 0; i < count; i++)
        if (free_count == 0 || !shores[i].is_wall)
            vertex.at =
                vec_add_scaled(vertex.at, shores[i].at, 1.0 / (free_count ? free_count : count));
    put_on_walls(&vertex, shores, count);
    Around around = look_around(makings, nearby, &vertex);
    for (int axis = 0; axis < 3; axis++) {
        vertex.velocity[axis] = (float)(around.velocity.at[axis] / around.weight);
        vertex.color[axis] = (float)(around.color.at[axis] / around.weight);
    }
    vertex.bulk = (float)(around.bulk / around.weight);
    /* A mean of points on a drop lies inside it. One Newton step takes it out to the level. */
    double steepness = vec_length(around.slope);
    if (is_in_the_open && vertex.wall_count == 0 && steepness > 0.05)
        vertex.at = vec_add_scaled(vertex.at, vec_unit(around.slope),
                                   fmin(fmax((0.5 - around.share) / steepness, -0.3), 0.3));
    return vertex;
}

unsigned vertices_of_cell(const Makings *makings, const BlockField *field, const int cell[3],
                          const Cube *cube, int pattern, Vertex *vertices) {
    Nearby nearby = bins_near(&makings->bins, field_node(field, cell[0], cell[1], cell[2]));
    bool is_in_the_open = field_openness(field, cell[0], cell[1], cell[2]) > 0.99f;
    unsigned wall_edges = 0;
    for (int patch = 0; patch < cube->patch_count; patch++) {
        Shore shores[EDGES];
        int count = 0;
        for (int edge = 0; edge < EDGES; edge++)
            if (cube->patch_of[edge] == patch) {
                shores[count] = find_shore(makings, field, cell, pattern, edge);
                wall_edges |= (unsigned)shores[count++].is_wall << edge;
            }
        vertices[patch] = make_vertex(makings, &nearby, shores, count, is_in_the_open);
    }
    return wall_edges;
}
