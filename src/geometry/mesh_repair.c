#include "geometry/mesh.h"

#include "geometry/numbering.h"

#include <stdlib.h>
#include <string.h>

/* Vertices closer than this share of the mesh's size are one. */
#define WELD 1e-6
/* A hole is small up to this share of its piece's area: less than the mouth of a tall glass. A
 * missing triangle may be as large as one of a cube's twelve. */
#define SMALL_HOLE 0.05
#define SMALL_TRIANGLE 0.1

#define NONE UINT32_MAX

/* ---- Welding -------------------------------------------------------------------------------- */

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t most(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* Triangles with no area would add stray lines to the solid, and widen the tolerance. */
static void drop_degenerate(Mesh *mesh) {
    Triangles *all = &mesh->triangles;
    size_t kept = 0;
    for (size_t t = 0; t < all->count; t++) {
        Vec a = mesh_corner(mesh, 3 * t);
        double side = fmax(vec_length(vec_sub(mesh_corner(mesh, 3 * t + 1), a)),
                           vec_length(vec_sub(mesh_corner(mesh, 3 * t + 2), a)));
        if (vec_length(mesh_area_vector(mesh, t)) > WELD * side * side)
            memmove(all->indices + 3 * kept++, all->indices + 3 * t, sizeof(uint32_t[3]));
    }
    all->count = kept;
}

/* Whether two triangles with the same vertices face opposite ways. */
static bool are_opposed(const uint32_t *a, const uint32_t *b) {
    return (a[0] == b[0]) + (a[1] == b[1]) + (a[2] == b[2]) == 1;
}

/* A triangle is kept once, and marked in `backed` if it also came facing the other way. */
static bool weld(Mesh *mesh, bool *backed) {
    Bounds bounds = mesh_bounds(mesh);
    double scale = 1 / (WELD * vec_length(bounds_size(bounds)));
    size_t count = mesh->triangles.count;
    Mesh welded = {0};
    Numbering points = {0}, faces = {0};
    welded.failed = !numbering_reserve(&points, 3 * count) || !numbering_reserve(&faces, count);
    for (size_t t = 0; t < count && !welded.failed; t++) {
        uint32_t v[3];
        for (int k = 0; k < 3; k++) {
            Vec point = mesh_corner(mesh, 3 * t + k);
            Vec at = vec_add_scaled(vec(0.5, 0.5, 0.5), vec_sub(point, bounds.min), scale);
            v[k] = numbering_get(&points, (uint32_t)at.x, (uint32_t)at.y, (uint32_t)at.z);
            if (v[k] == welded.triangles.vertex_count)
                mesh_add_vertex(&welded, point);
        }
        if (v[0] == v[1] || v[1] == v[2] || v[2] == v[0])
            continue;
        size_t face = numbering_get(&faces, least(v[0], least(v[1], v[2])),
                                    most(v[0], most(v[1], v[2])), v[0] ^ v[1] ^ v[2]);
        if (face < welded.triangles.count)
            backed[face] |= are_opposed(v, welded.triangles.indices + 3 * face);
        else
            mesh_add_triangle(&welded, v[0], v[1], v[2]);
    }
    numbering_free(&points);
    numbering_free(&faces);
    mesh_free(mesh);
    *mesh = welded;
    return !mesh->failed;
}

/* ---- Pieces: triangles joined by edges ------------------------------------------------------ */

/* The edge of a corner leads to the next corner of its triangle. */
typedef struct Edge {
    uint32_t uses, corners[2];
} Edge;

typedef struct Surgery {
    Mesh *mesh;
    size_t count; /* of triangles, before any were added */
    uint32_t *edge_of;
    Edge *edges;
    uint32_t *order; /* the triangles, piece by piece */
    const bool *backed;
    bool *seen, *flipped;
    uint32_t *first_out, *next_out; /* by vertex and by corner: open edges that leave a vertex */
    uint32_t *path, *place;         /* a walk along open edges, and each vertex's place in it */
} Surgery;

static size_t next_corner(size_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static bool find_edges(Surgery *surgery) {
    const uint32_t *indices = surgery->mesh->triangles.indices;
    Numbering numbering = {0};
    bool started = numbering_reserve(&numbering, 3 * surgery->count);
    for (size_t corner = 0; started && corner < 3 * surgery->count; corner++) {
        uint32_t a = indices[corner], b = indices[next_corner(corner)];
        surgery->edge_of[corner] = numbering_get(&numbering, least(a, b), most(a, b), 0);
        Edge *edge = &surgery->edges[surgery->edge_of[corner]];
        edge->corners[edge->uses++ > 0] = (uint32_t)corner;
    }
    numbering_free(&numbering);
    return started;
}

/* Lists the piece of `seed` from order[first] on, and returns its end. Its faces are marked for
 * flipping so that they agree with the greater part of its area. */
static size_t gather_piece(Surgery *surgery, uint32_t seed, size_t first, double *area) {
    const uint32_t *indices = surgery->mesh->triangles.indices;
    double areas[2] = {0, 0};
    size_t end = first;
    surgery->order[end++] = seed;
    surgery->seen[seed] = true;
    for (size_t i = first; i < end; i++) {
        size_t t = surgery->order[i];
        areas[surgery->flipped[t]] += vec_length(mesh_area_vector(surgery->mesh, t));
        for (size_t corner = 3 * t; corner < 3 * t + 3; corner++) {
            const Edge *edge = &surgery->edges[surgery->edge_of[corner]];
            uint32_t across = edge->corners[edge->corners[0] == corner], other = across / 3;
            if (edge->uses != 2 || surgery->seen[other])
                continue;
            surgery->seen[other] = true;
            surgery->flipped[other] = surgery->flipped[t] != (indices[across] == indices[corner]);
            surgery->order[end++] = other;
        }
    }
    for (size_t i = first; areas[1] > areas[0] && i < end; i++)
        surgery->flipped[surgery->order[i]] ^= true;
    *area = areas[0] + areas[1];
    return end;
}

/* Where a corner's edge starts (0) or ends (1), once its triangle is flipped. */
static uint32_t edge_end(const Surgery *surgery, size_t corner, bool end) {
    bool second = end != surgery->flipped[corner / 3];
    return surgery->mesh->triangles.indices[second ? next_corner(corner) : corner];
}

typedef struct Filling {
    double area;
    size_t holes;
    bool all_small;
} Filling;

/* A fan from the middle of the rim. */
static void fill_hole(Mesh *mesh, const uint32_t *rim, size_t count, Filling *filling) {
    Vec middle = vec(0, 0, 0);
    for (size_t i = 0; i < count; i++)
        middle = vec_add_scaled(middle, mesh_vertex(mesh, rim[i]), 1.0 / (double)count);
    uint32_t hub = mesh_add_vertex(mesh, middle);
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        mesh_add_triangle(mesh, hub, rim[(i + 1) % count], rim[i]);
        area += vec_length(mesh_area_vector(mesh, mesh->triangles.count - 1));
    }
    /* A rim with no area is a seam where a vertex lies on another triangle's edge. */
    filling->holes += area > WELD * filling->area;
    filling->all_small &= area < (count == 3 ? SMALL_TRIANGLE : SMALL_HOLE) * filling->area;
}

/* Follows open edges from a vertex, using them up, and fills each loop that it closes. */
static void walk_rims(Surgery *surgery, uint32_t vertex, Filling *filling) {
    size_t length = 0;
    for (;;) {
        if (surgery->place[vertex] != NONE) {
            size_t start = surgery->place[vertex];
            fill_hole(surgery->mesh, surgery->path + start, length - start, filling);
            while (length > start)
                surgery->place[surgery->path[--length]] = NONE;
        }
        uint32_t corner = surgery->first_out[vertex];
        if (corner == NONE)
            break;
        surgery->first_out[vertex] = surgery->next_out[corner];
        surgery->place[vertex] = (uint32_t)length;
        surgery->path[length++] = vertex;
        vertex = edge_end(surgery, corner, true);
    }
    while (length > 0)
        surgery->place[surgery->path[--length]] = NONE;
}

/* A piece with a large opening is a sheet, such as a funnel, and its small ones are meant too. */
static void fill_piece(Surgery *surgery, size_t first, size_t end, double area, Holes holes,
                       Repairs *repairs) {
    Triangles *all = &surgery->mesh->triangles;
    size_t count = all->count, vertex_count = all->vertex_count;
    Filling filling = {.area = area, .all_small = true};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 3 * first; i < 3 * end; i++) {
            size_t corner = 3 * (size_t)surgery->order[i / 3] + i % 3;
            uint32_t vertex = edge_end(surgery, corner, false);
            if (surgery->edges[surgery->edge_of[corner]].uses != 1)
                continue;
            if (pass == 1) {
                walk_rims(surgery, vertex, &filling);
                continue;
            }
            surgery->next_out[corner] = surgery->first_out[vertex];
            surgery->first_out[vertex] = (uint32_t)corner;
        }
    }
    if (holes == HOLES_ALL || (holes == HOLES_SMALL && filling.all_small)) {
        repairs->filled += filling.holes;
    } else {
        repairs->left_open += filling.holes;
        all->count = count;
        all->vertex_count = vertex_count;
    }
}

/* A piece that has two sides throughout, and ends where others meet, is the wall between two parts
 * that touch. Each part needs its side of it. Any other piece is one surface, drawn twice. */
static bool is_shared_wall(const Surgery *surgery, size_t first, size_t end) {
    bool meets_others = false;
    for (size_t i = first; i < end; i++) {
        size_t t = surgery->order[i];
        if (!surgery->backed[t])
            return false;
        for (size_t corner = 3 * t; corner < 3 * t + 3; corner++)
            meets_others |= surgery->edges[surgery->edge_of[corner]].uses > 2;
    }
    return meets_others;
}

static void add_back(Surgery *surgery, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        size_t t = surgery->order[i];
        const uint32_t *corners = surgery->mesh->triangles.indices + 3 * t;
        bool flipped = surgery->flipped[t];
        mesh_add_triangle(surgery->mesh, corners[!flipped], corners[flipped], corners[2]);
    }
}

/* The piece has its own triangles, and those from `added` on. */
static void number_piece(Surgery *surgery, size_t first, size_t end, size_t added) {
    Mesh *mesh = surgery->mesh;
    for (size_t i = first; i < end; i++)
        mesh->pieces[surgery->order[i]] = (uint32_t)mesh->piece_count;
    for (size_t t = added; t < mesh->triangles.count; t++)
        mesh->pieces[t] = (uint32_t)mesh->piece_count;
    mesh->piece_count++;
}

static void flip(Mesh *mesh, size_t triangle) {
    uint32_t *corners = mesh->triangles.indices + 3 * triangle, first = corners[0];
    corners[0] = corners[1];
    corners[1] = first;
}

static void operate(Surgery *surgery, Holes holes, Repairs *repairs) {
    Mesh *mesh = surgery->mesh;
    size_t end = 0;
    memset(surgery->first_out, 0xFF, mesh->triangles.vertex_count * sizeof(uint32_t));
    memset(surgery->place, 0xFF, mesh->triangles.vertex_count * sizeof(uint32_t));
    for (uint32_t t = 0; t < surgery->count; t++) {
        if (surgery->seen[t])
            continue;
        double area = 0;
        size_t first = end, added = mesh->triangles.count;
        end = gather_piece(surgery, t, first, &area);
        fill_piece(surgery, first, end, area, holes, repairs);
        if (is_shared_wall(surgery, first, end))
            add_back(surgery, first, end);
        number_piece(surgery, first, end, added);
    }
    double volume = 0;
    for (size_t t = 0; t < mesh->triangles.count; t++) {
        if (t < surgery->count && surgery->flipped[t])
            flip(mesh, t);
        volume += vec_dot(vec_sub(mesh_corner(mesh, 3 * t), mesh_vertex(mesh, 0)),
                          mesh_area_vector(mesh, t));
    }
    for (size_t t = 0; volume < 0 && t < mesh->triangles.count; t++)
        flip(mesh, t);
}

static bool repair_welded(Mesh *mesh, const bool *backed, Holes holes, Repairs *repairs) {
    size_t count = mesh->triangles.count, vertices = mesh->triangles.vertex_count;
    if (count == 0)
        return true;
    uint32_t *words = malloc((7 * count + 3 * vertices) * sizeof(uint32_t));
    bool *flags = calloc(2 * count, sizeof(bool));
    Edge *edges = calloc(3 * count, sizeof(Edge));
    /* A triangle may gain a back, and a filling at each edge. */
    mesh->pieces = malloc(5 * count * sizeof(uint32_t));
    bool done = words && flags && edges && mesh->pieces;
    if (done) {
        Surgery surgery = {.mesh = mesh,
                           .count = count,
                           .edges = edges,
                           .backed = backed,
                           .seen = flags,
                           .flipped = flags + count,
                           .order = words,
                           .edge_of = words + count,
                           .next_out = words + 4 * count,
                           .first_out = words + 7 * count,
                           .path = words + 7 * count + vertices,
                           .place = words + 7 * count + 2 * vertices};
        done = find_edges(&surgery);
        if (done)
            operate(&surgery, holes, repairs);
    }
    free(words);
    free(flags);
    free(edges);
    return done && !mesh->failed;
}

bool mesh_repair(Mesh *mesh, Holes holes, Repairs *repairs) {
    *repairs = (Repairs){0};
    drop_degenerate(mesh);
    bool *backed = calloc(mesh->triangles.count + 1, sizeof(bool));
    bool done = backed && weld(mesh, backed) && repair_welded(mesh, backed, holes, repairs);
    free(backed);
    return done;
}
