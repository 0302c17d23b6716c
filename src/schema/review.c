/* Checks of where things are, which need the whole scene and its spacing. */
#include "schema/stages.h"

#include "seed/lattice.h"

/* A float has 24 bits, so this far from the origin it moves in steps of a sixteenth of a spacing.
 */
#define MAX_TANK_SPACINGS 1e6
#define COARSE_TANK_SPACINGS 5e4
/* No backend can number more; such a scene gets the message about memory. */
#define COUNTABLE_PARTICLES 4e9

static const Node *item(const Reader *reader, const char *list, size_t index) {
    return node_child(reader->description->root, list)->children[index];
}

static spume_status review_precision(const Reader *reader, double particles) {
    const Scene *scene = reader->scene;
    const Node *tank = node_child(reader->description->root, "tank");
    Vec half = scene->tank.shape.half;
    double spacings = 2 * fmax(half.x, fmax(half.y, half.z)) / scene->spacing;
    if (particles > COUNTABLE_PARTICLES)
        return SPUME_OK;
    if (spacings > MAX_TANK_SPACINGS)
        return REFUSE_AS(reader, SPUME_ERROR_LIMIT, tank,
                         "the tank is %.3g spacings long, and single precision resolves at most "
                         "%.0f; shorten it or widen the spacing",
                         spacings, MAX_TANK_SPACINGS);
    if (spacings > COARSE_TANK_SPACINGS)
        reader_tell(reader, SPUME_NOTE_WARNING, tank,
                    "the tank is %.0f spacings long; liquid that travels far from its start loses "
                    "precision",
                    spacings);
    return SPUME_OK;
}

/* Returns about how many particles there are. */
static double review_fluid(const Reader *reader, const Layout *layout) {
    const Scene *scene = reader->scene;
    double total = 0;
    for (size_t i = 0; i < scene->fluid_count; i++) {
        const Lattice *lattice = &layout->lattices[i];
        double count = layout_estimate(layout, i);
        total += count;
        if (count > 0)
            continue;
        const char *cause = "it lies in solids or earlier fluid";
        if (lattice->outside)
            cause = "it lies outside the tank";
        else if (lattice_site_count(lattice) == 0)
            cause = "it is thinner than half a spacing";
        reader_tell(reader, SPUME_NOTE_WARNING, item(reader, "fluid", i),
                    "fluid.%zu holds no particles: %s", i, cause);
    }
    if (scene->fluid_count == 0 && scene->emitter_count == 0)
        reader_tell(reader, SPUME_NOTE_WARNING, reader->description->root,
                    "the scene has no fluid and no emitters");
    return total;
}

static double tank_distance(const Scene *scene, Pose pose, Vec point) {
    return shape_distance(&scene->tank.shape, scene->dimensions, pose_undo(pose, point));
}

/* A mesh's bounds are loose once it is turned, so a mesh is given the benefit of the doubt. */
static bool reaches_past_tank(const Walls *walls, size_t solid) {
    const Scene *scene = walls->scene;
    const Shape *shape = &scene->solids[solid].shape;
    Bounds bounds =
        shape_bounds(shape, scene->dimensions, pose_relative(walls->tank, walls->poses[solid]));
    bool past = false;
    for (int axis = 0; axis < 3; axis++)
        past |= fmax(-bounds.min.at[axis], bounds.max.at[axis]) >
                scene->tank.shape.half.at[axis] + scene->spacing / 2;
    return past && shape->kind != SHAPE_MESH;
}

static bool reaches_into_tank(const Walls *walls, Bounds bounds, double depth) {
    if (walls->scene->dimensions == 2) { /* there, a shape is a prism along y */
        bounds.min.y = -INFINITY;
        bounds.max.y = INFINITY;
    }
    return bounds_near(bounds, walls->tank_bounds, -depth);
}

static spume_status review_solids(const Reader *reader, const Walls *walls) {
    const Scene *scene = reader->scene;
    for (size_t i = 0; i < scene->solid_count; i++) {
        const Solid *solid = &scene->solids[i];
        if (solid->density > 0 && tank_distance(scene, walls->tank, walls->poses[i].position) > 0)
            return REFUSE(reader, item(reader, "solids", i),
                          "the free body '%s' starts outside the tank", solid->name);
        if (solid->density > 0 && reaches_past_tank(walls, i))
            reader_tell(reader, SPUME_NOTE_WARNING, item(reader, "solids", i),
                        "the free body '%s' starts partly outside the tank, which will push it in",
                        solid->name);
        if (solid->motion.kind == MOTION_NONE && scene->tank.motion.kind == MOTION_NONE &&
            !reaches_into_tank(walls, walls->bounds[i], 1e-6 * scene->spacing))
            reader_tell(reader, SPUME_NOTE_WARNING, item(reader, "solids", i),
                        "'%s' misses the tank: it lies outside it and has no effect", solid->name);
    }
    for (size_t i = 0; i < scene->drain_count; i++) {
        const Shape *drain = &scene->drains[i];
        if (!reaches_into_tank(walls, shape_bounds(drain, scene->dimensions, drain->pose),
                               scene->spacing / 2))
            reader_tell(reader, SPUME_NOTE_WARNING, item(reader, "drains", i),
                        "drains.%zu reaches less than half a spacing into the tank, so it may "
                        "drain nothing",
                        i);
    }
    return SPUME_OK;
}

/* The name of a fixed solid that has `point` well inside it, or NULL. */
static const char *buried_in(const Walls *walls, Vec point) {
    const Scene *scene = walls->scene;
    for (size_t i = 0; i < scene->solid_count; i++) {
        const Solid *solid = &scene->solids[i];
        if (solid->density == 0 && solid->motion.kind == MOTION_NONE &&
            walls_solid_distance(walls, i, point) < -scene->spacing)
            return solid->name;
    }
    return NULL;
}

static spume_status review_point(const Reader *reader, const Walls *walls, const Node *node,
                                 Vec point, bool may_be_buried) {
    const Scene *scene = reader->scene;
    double outside = fmin(tank_distance(scene, scene->tank.shape.pose, point),
                          tank_distance(scene, walls->tank, point));
    if (outside > scene->spacing / 2)
        return REFUSE(reader, node, "%s is %g m outside the tank", node_path(node).text, outside);
    const char *solid = may_be_buried ? NULL : buried_in(walls, point);
    if (solid)
        reader_tell(reader, SPUME_NOTE_WARNING, node, "%s is inside the solid '%s'",
                    node_path(node).text, solid);
    return SPUME_OK;
}

static spume_status review_points(const Reader *reader, const Walls *walls) {
    const Scene *scene = reader->scene;
    for (size_t i = 0; i < scene->emitter_count; i++)
        TRY(review_point(reader, walls, item(reader, "emitters", i), scene->emitters[i].position,
                         false));
    for (size_t i = 0; i < scene->probe_count; i++) {
        const Probe *probe = &scene->probes[i];
        if (probe->kind == PROBE_PRESSURE || probe->kind == PROBE_HEIGHT)
            TRY(review_point(reader, walls, item(reader, "probes", i), probe->point,
                             probe->kind == PROBE_HEIGHT));
    }
    return SPUME_OK;
}

spume_status review_scene(const Reader *reader) {
    Layout layout;
    layout_plan(&layout, reader->scene);
    TRY(review_solids(reader, &layout.walls));
    TRY(review_points(reader, &layout.walls));
    return review_precision(reader, review_fluid(reader, &layout));
}
