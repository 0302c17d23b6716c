#include "schema/burial.h"

#include "base/noise.h"
#include "bodies/crowd.h"

#include <string.h>

/* In spacings. Thickening moves a face out by up to a half, which must bury nothing. */
#define LEAST_BURIAL 0.501
#define LEAST_WEDGING (3 * LEAST_BURIAL)

enum { POINTS_INSIDE = 400, MOST_TRIES = 8000, MOST_PUSHES = 32 };

static const Node *node_of(const Reader *reader, size_t solid) {
    return reader_item(reader, "solids", solid);
}

static bool is_thrown(const Solid *solid) {
    return vec_length(solid->velocity) > 0;
}

static bool is_new(const Reader *reader, const Solid *solid) {
    for (size_t i = 0; i < reader->previous->solid_count; i++)
        if (strcmp(reader->previous->solids[i].name, solid->name) == 0)
            return false;
    return true;
}

/* Whether two solids ever are at their starting places together, with one of them free. In a
 * simulation that is being changed, bodies have left theirs, and the host may have steered a solid
 * out of a throw's way. Bodies thrown from one place in turn are all there in the scene that a
 * checkpoint of them needs. */
static bool start_together(const Reader *reader, const Solid *a, const Solid *b) {
    if ((a->joint.kind != JOINT_NONE && b->density == 0) ||
        (b->joint.kind != JOINT_NONE && a->density == 0))
        return false; /* it may turn on a shaft, or slide on a rail */
    if (a->density > 0 && b->density > 0)
        return !reader->previous && !is_thrown(a) && !is_thrown(b);
    const Solid *body = a->density > 0 ? a : b, *other = a->density > 0 ? b : a;
    return body->density > 0 && (!reader->previous || (other->motion.kind == MOTION_NONE &&
                                                       !is_thrown(body) && is_new(reader, body)));
}

static bool may_bury(const Reader *reader, const Walls *walls, size_t solid, size_t other) {
    const Scene *scene = walls->scene;
    Vec shared = bounds_size(bounds_shared(walls->tree.items[solid], walls->tree.items[other]));
    double thinnest = fmin(fmin(shared.x, shared.z), scene->dimensions == 3 ? shared.y : INFINITY);
    return other != solid && thinnest > 1e-3 * scene->spacing &&
           start_together(reader, &scene->solids[solid], &scene->solids[other]);
}

static bool may_be_buried(const Reader *reader, const Walls *walls, size_t solid) {
    BoundsSearch near = bounds_search(&walls->tree, walls->tree.items[solid], 0);
    while (bounds_search_next(&near))
        if (may_bury(reader, walls, solid, near.item))
            return true;
    return false;
}

typedef struct Burial {
    int points, covered; /* in the solid, and in others too */
    double depth;        /* the greatest */
    size_t other;        /* which has that */
} Burial;

static void sound(const Reader *reader, const Walls *walls, size_t solid, Vec point,
                  Burial *burial) {
    bool is_covered = false;
    for (BoundsSearch near = walls_near(walls, point, 0); bounds_search_next(&near);) {
        double depth = -walls_solid_distance(walls, near.item, point);
        if (depth <= 0 || !may_bury(reader, walls, solid, near.item))
            continue;
        is_covered = true;
        if (depth > burial->depth) {
            burial->depth = depth;
            burial->other = near.item;
        }
    }
    burial->points++;
    burial->covered += is_covered;
}

/* By volume, since a hollow solid's centre or bounds say nothing. */
static spume_status review_volume(const Reader *reader, const Walls *walls, size_t solid) {
    const Scene *scene = walls->scene;
    const Solid *own = &scene->solids[solid];
    Vec half = own->shape.half;
    Burial burial = {0};
    for (uint32_t i = 0; i < MOST_TRIES && burial.points < POINTS_INSIDE; i++) {
        Vec toss = noise_vector(scene->dimensions, i, 1);
        Vec local = vec(toss.x * half.x, toss.y * half.y, toss.z * half.z);
        if (shape_distance(&own->shape, scene->dimensions, local) < 0)
            sound(reader, walls, solid, pose_apply(walls->poses[solid], local), &burial);
    }
    if (2 * burial.covered <= burial.points || burial.depth < LEAST_BURIAL * scene->spacing)
        return SPUME_OK;
    const Solid *other = &scene->solids[burial.other];
    if (own->density > 0)
        return REFUSE(reader, node_of(reader, solid),
                      "the free body '%s' starts buried in '%s'; move it clear", own->name,
                      other->name);
    return REFUSE(reader, node_of(reader, burial.other),
                  "the free body '%s' starts with '%s' buried in it; move it clear", other->name,
                  own->name);
}

static const Solid *second_solid(const Crowd *crowd, const Contact *contact) {
    return scene_body(crowd->scene, (size_t)(contact->bodies[1] - crowd->rigids));
}

/* Of the crowd's contacts with walls that will not give way; NULL if none is deep. */
static const Contact *deepest_overlap(const Reader *reader, const Crowd *crowd, const Solid *own) {
    const Contact *deepest = NULL;
    for (const Contact *c = crowd->contacts; c < crowd->contacts + crowd->contact_count; c++) {
        const Solid *other = second_solid(crowd, c);
        if (c->gap < (deepest ? deepest->gap : -LEAST_BURIAL * crowd->scene->spacing) &&
            other->density == 0 && start_together(reader, own, other))
            deepest = c;
    }
    return deepest;
}

/* Pushes the body out of its deepest overlap, again and again, as contact would. It is stuck if
 * that takes it further than its own size, and wedged if it only goes to and fro. */
static spume_status try_to_free(const Reader *reader, Crowd *crowd, size_t solid, Pose start) {
    const Scene *scene = crowd->scene;
    const Solid *own = &scene->solids[solid], *last = NULL, *before = NULL;
    Vec travel = vec(0, 0, 0);
    double depth = 0;
    for (int push = 0; push < MOST_PUSHES; push++) {
        crowd_place(crowd, 1 + solid, (Pose){vec_add(start.position, travel), start.rotation});
        if (!crowd_find_around(crowd, 1 + solid, 0))
            return OUT_OF_MEMORY(reader->error);
        const Contact *overlap = deepest_overlap(reader, crowd, own);
        if (!overlap)
            return SPUME_OK;
        before = last;
        last = second_solid(crowd, overlap);
        depth = -overlap->gap;
        travel = vec_add_scaled(travel, overlap->normal, depth);
        double size = 2 * extent_along(&own->shape, start, vec_unit(travel));
        if (last != &scene->tank && vec_length(travel) > size + scene->spacing)
            return REFUSE(reader, node_of(reader, solid),
                          "the free body '%s' starts stuck in '%s'; move it clear", own->name,
                          last->name);
    }
    if (depth < LEAST_WEDGING * scene->spacing || (last == &scene->tank && before == last))
        return SPUME_OK;
    if (before == last)
        return REFUSE(reader, node_of(reader, solid),
                      "the free body '%s' does not fit in '%s'; move it clear", own->name,
                      last->name);
    return REFUSE(reader, node_of(reader, solid),
                  "the free body '%s' does not fit between '%s' and '%s'; move it clear", own->name,
                  before->name, last->name);
}

spume_status review_burials(const Reader *reader, const Walls *walls) {
    const Scene *scene = walls->scene;
    for (size_t i = 0; i < scene->solid_count; i++)
        if (may_be_buried(reader, walls, i))
            TRY(review_volume(reader, walls, i));
    Crowd crowd;
    spume_status status = crowd_create(&crowd, scene) ? SPUME_OK : OUT_OF_MEMORY(reader->error);
    for (size_t i = 0; status == SPUME_OK && i < scene->solid_count; i++)
        if (scene->solids[i].density > 0 && may_be_buried(reader, walls, i))
            status = try_to_free(reader, &crowd, i, walls->poses[i]);
    crowd_free(&crowd);
    return status;
}
