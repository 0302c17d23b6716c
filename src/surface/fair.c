#include "surface/fair.h"

#include <stdlib.h>

enum { ROUNDS = 6, PASSES_PER_ROUND = 4, LAST_ROUNDS = 3 };
_Static_assert((ROUNDS + LAST_ROUNDS) % 2 == 1, "the last round settles on the walls");

/* Taubin's smoothing: one pass moves a vertex this share of the way to its neighbours, and the next
 * moves it back, which removes roughness and keeps a sheet's or a jet's size. */
typedef enum Smoothing { SMOOTH_NOT, SMOOTH_IN, SMOOTH_BACK } Smoothing;
static const double SHARE_IN = 0.6, SHARE_BACK = 0.66;
/* A pool's bumps are wider, so both passes move it in until it has gone this far. */
static const double POOL_LEEWAY = 0.6;
/* How far the volume may move the surface of spray, and of a pool. */
static const double MOST_SWELLING[] = {0.6, 1.5};

/* A body of liquid: particles that touch, with all of their surface. */
typedef struct Pool {
    Vec origin;
    double wanted, volume;
    double area, bulk;    /* of its free surface; the second is a sum over that area */
    double swollen, step; /* outwards: so far, and in the next pass */
} Pool;

typedef struct Fairing {
    Net *net;
    const Makings *makings;
    uint32_t *starts, *corners; /* each vertex's corners, as 4 quad + k */
    Vec *spare;                 /* one for each vertex */
    Pool *pools;
    size_t pool_count;
} Fairing;

static bool list_corners(Fairing *fairing) {
    const Net *net = fairing->net;
    uint32_t *starts = fairing->starts = calloc(net->vertex_count + 2, sizeof *starts);
    fairing->corners = malloc((4 * net->quad_count + 1) * sizeof *fairing->corners);
    if (!starts || !fairing->corners)
        return false;
    for (size_t corner = 0; corner < 4 * net->quad_count; corner++)
        starts[net->quads[corner / 4].corners[corner % 4] + 2]++;
    for (size_t i = 0; i < net->vertex_count; i++)
        starts[i + 2] += starts[i + 1];
    for (size_t corner = 0; corner < 4 * net->quad_count; corner++)
        fairing->corners[starts[net->quads[corner / 4].corners[corner % 4] + 1]++] =
            (uint32_t)corner;
    return true;
}

/* Replaces each vertex's owner by its pool's number. A particle has 8 cells, in 2D too. */
static bool list_pools(Fairing *fairing) {
    const Net *net = fairing->net;
    const Bins *bins = &fairing->makings->bins;
    const Blobs *blobs = &fairing->makings->blobs;
    for (const Quad *quad = net->quads; quad < net->quads + net->quad_count; quad++)
        for (int k = 1; k < 4; k++)
            blobs_join(blobs, net->vertices[quad->corners[0]].owner,
                       net->vertices[quad->corners[k]].owner);
    size_t count = 0;
    for (uint32_t i = 0; i < bins->count; i++)
        count += blobs_root(blobs, i) == i;
    uint32_t *numbers = calloc(bins->count + 1, sizeof *numbers);
    fairing->pools = calloc(count + 1, sizeof *fairing->pools);
    for (uint32_t i = 0; numbers && fairing->pools && i < bins->count; i++) {
        uint32_t root = blobs_root(blobs, i);
        numbers[i] = root == i ? (uint32_t)fairing->pool_count++ : numbers[root];
        fairing->pools[numbers[i]].origin = bins_particle(bins, root);
        fairing->pools[numbers[i]].wanted += pow(CELLS_PER_SPACING, 3);
    }
    bool listed = numbers && fairing->pools;
    for (size_t i = 0; listed && i < net->vertex_count; i++)
        net->vertices[i].owner = numbers[net->vertices[i].owner];
    free(numbers);
    return listed;
}

/* Sums over a vertex's corners on the free surface, or over those on walls. */
typedef struct Ring {
    Vec area;    /* outwards; four times the vertex's share */
    Vec offsets; /* to its neighbours */
    double lengths2;
    int count;
} Ring;

static Ring ring_of(const Fairing *fairing, size_t index, bool on_walls) {
    const Net *net = fairing->net;
    Ring ring = {0};
    for (uint32_t i = fairing->starts[index]; i < fairing->starts[index + 1]; i++) {
        const Quad *quad = &net->quads[fairing->corners[i] / 4];
        if (quad->is_on_wall != on_walls)
            continue;
        uint32_t k = fairing->corners[i] % 4;
        Vec at = net->vertices[index].at;
        Vec next = vec_sub(net->vertices[quad->corners[(k + 1) % 4]].at, at);
        Vec last = vec_sub(net->vertices[quad->corners[(k + 3) % 4]].at, at);
        ring.area = vec_add(ring.area, vec_cross(next, last));
        ring.offsets = vec_add(ring.offsets, vec_add(next, last));
        ring.lengths2 += vec_dot(next, next) + vec_dot(last, last);
        ring.count += 2;
    }
    return ring;
}

static double between(const double ends[2], double share) {
    return ends[0] + (ends[1] - ends[0]) * share;
}

static double within(double value, double limit) {
    return value > limit ? limit : value < -limit ? -limit : value;
}

/* A vertex of the free surface rises or sinks, as far as its walls let it, and smoothing evens out
 * the quads too. One under water slides along its wall, and so makes way for the shore. */
static Vec next_place(const Fairing *fairing, size_t index, Smoothing smoothing) {
    Vertex *vertex = &fairing->net->vertices[index];
    Ring ring = ring_of(fairing, index, false);
    if (ring.count == 0) {
        ring = ring_of(fairing, index, true);
        return vec_add_scaled(vertex->at, vertex_slide(vertex, ring.offsets), 0.7 / ring.count);
    }
    Vec normal = vec_unit(ring.area), slide = vertex_slide(vertex, normal);
    double dent = vec_dot(normal, ring.offsets), rise = fairing->pools[vertex->owner].step;
    /* Never as far as its centre of curvature, which would turn a drop or a bubble inside out. */
    if (rise * dent > 0.15 * ring.lengths2)
        rise = 0.15 * ring.lengths2 / dent;
    Vec sideways = vec(0, 0, 0);
    if (smoothing != SMOOTH_NOT) {
        /* Drops are round as they are, and have too few vertices to gain from it. */
        double strength = fmin(2 * vertex->bulk, 1), gone = vertex->smoothed / POOL_LEEWAY;
        Vec along = vec_add_scaled(ring.offsets, normal, -dent);
        sideways = vertex_slide(vertex, vec_scale(along, 0.5 * strength / ring.count));
        double leeway = smoothing == SMOOTH_IN ? 1 : vertex->bulk * fmax(1 - gone * gone, 0);
        double share = strength * ((SHARE_IN + SHARE_BACK) * leeway - SHARE_BACK);
        vertex->smoothed += (float)(share * dent / ring.count);
        rise += share * dent / ring.count - vec_dot(sideways, normal);
    }
    return vec_add_scaled(vec_add(vertex->at, sideways), slide,
                          rise / fmax(vec_dot(slide, slide), 0.3));
}

static void move_all(const Fairing *fairing, Smoothing smoothing) {
    const Net *net = fairing->net;
#pragma omp parallel num_threads(fairing->makings->threads)
    {
#pragma omp for schedule(static)
        for (size_t i = 0; i < net->vertex_count; i++)
            fairing->spare[i] = next_place(fairing, i, smoothing);
#pragma omp for schedule(static)
        for (size_t i = 0; i < net->vertex_count; i++)
            net->vertices[i].at = fairing->spare[i];
    }
    for (size_t pool = 0; pool < fairing->pool_count; pool++)
        fairing->pools[pool].step = 0;
}

static void settle_all(const Fairing *fairing) {
    const Net *net = fairing->net;
#pragma omp parallel for schedule(dynamic, 1024) num_threads(fairing->makings->threads)
    for (size_t i = 0; i < net->vertex_count; i++) {
        Vertex *vertex = &net->vertices[i];
        vertex->at = vessel_settle(&fairing->makings->vessel, vertex->at, vertex->wall_count > 0);
    }
}

/* Of the quads that start at a vertex: their volume as seen from the pool's origin, and their free
 * area. They are cut from the first corner to the third. */
static Vec measure_at(const Fairing *fairing, size_t index) {
    const Net *net = fairing->net;
    const Vertex *vertices = net->vertices;
    Vec sums = vec(0, 0, 0), at = vertices[index].at;
    for (uint32_t i = fairing->starts[index]; i < fairing->starts[index + 1]; i++) {
        const Quad *quad = &net->quads[fairing->corners[i] / 4];
        if (fairing->corners[i] % 4 != 0)
            continue;
        Vec area = vec_cross(vec_sub(vertices[quad->corners[2]].at, at),
                             vec_sub(vertices[quad->corners[3]].at, vertices[quad->corners[1]].at));
        sums.x += vec_dot(vec_sub(at, fairing->pools[vertices[index].owner].origin), area) / 6;
        sums.y += quad->is_on_wall ? 0 : vec_length(area) / 2;
    }
    return sums;
}

/* The sums are made in order, so that the number of threads changes no bit. */
static void plan_swelling(const Fairing *fairing) {
    const Net *net = fairing->net;
    Pool *end = fairing->pools + fairing->pool_count;
#pragma omp parallel for schedule(static) num_threads(fairing->makings->threads)
    for (size_t i = 0; i < net->vertex_count; i++)
        fairing->spare[i] = measure_at(fairing, i);
    for (Pool *pool = fairing->pools; pool < end; pool++)
        pool->volume = pool->area = pool->bulk = 0;
    for (size_t i = 0; i < net->vertex_count; i++) {
        Pool *pool = &fairing->pools[net->vertices[i].owner];
        pool->volume += fairing->spare[i].x;
        pool->area += fairing->spare[i].y;
        pool->bulk += fairing->spare[i].y * net->vertices[i].bulk;
    }
    for (Pool *pool = fairing->pools; pool < end; pool++) {
        if (pool->area == 0)
            continue;
        double total =
            within(pool->swollen + within((pool->wanted - pool->volume) / pool->area, 0.4),
                   between(MOST_SWELLING, pool->bulk / pool->area));
        pool->step = total - pool->swollen;
        pool->swollen = total;
    }
}

static void fair(const Fairing *fairing) {
    settle_all(fairing);
    for (int round = 0; round < ROUNDS + LAST_ROUNDS; round++) {
        plan_swelling(fairing);
        for (int pass = 0; round < ROUNDS && pass < PASSES_PER_ROUND; pass++)
            move_all(fairing, pass % 2 ? SMOOTH_BACK : SMOOTH_IN);
        if (round >= ROUNDS)
            move_all(fairing, SMOOTH_NOT);
        if (round % 2 == 0)
            settle_all(fairing);
    }
#pragma omp parallel for schedule(static) num_threads(fairing->makings->threads)
    for (size_t i = 0; i < fairing->net->vertex_count; i++) {
        Ring ring = ring_of(fairing, i, false);
        Vec area = ring.count > 0 ? ring.area : ring_of(fairing, i, true).area;
        fairing->spare[i] = vec_dot(area, area) > 0 ? vec_unit(area) : vec(0, 0, 1);
    }
}

spume_status net_fair(Net *net, const Makings *makings, Vec *normals, spume_error *error) {
    Fairing fairing = {.net = net, .makings = makings, .spare = normals};
    bool is_ready = list_corners(&fairing) && list_pools(&fairing);
    if (is_ready)
        fair(&fairing);
    free(fairing.starts);
    free(fairing.corners);
    free(fairing.pools);
    return is_ready ? SPUME_OK : OUT_OF_MEMORY(error);
}
