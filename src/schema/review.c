/* Checks of where things are, which need the whole scene and its spacing. */
#include "schema/stages.h"

#include "schema/burial.h"
#include "schema/seams.h"
#include "seed/lattice.h"

/* A float has 24 bits, so this far from the origin it moves in steps of a sixteenth of a spacing.
 */
#define MAX_TANK_SPACINGS 1e6
#define COARSE_TANK_SPACINGS 5e4
/* No backend can number more; such a scene gets the message about memory. */
#define COUNTABLE_PARTICLES 4e9
/* In spacings: a point this far into a solid was meant for its face, given to a few digits. A
 * mesh's face is less exact. */
#define ON_A_FACE 0.1
#define ON_A_MESH 0.25
/* Gravity further than this from the tank's z axis runs across it more than along. */
#define MOST_TILT (45 * RADIANS_PER_DEGREE)
#define MOST_GAUGE_POINTS 1000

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
        reader_tell(reader, SPUME_NOTE_WARNING, reader_item(reader, "fluid", i),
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
        past |=
            scene->period.at[axis] == 0 && fmax(-bounds.min.at[axis], bounds.max.at[axis]) >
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
        bool is_loose = solid->density > 0 && solid->joint.kind == JOINT_NONE;
        if (is_loose &&
            tank_distance(scene, walls->tank, walls->poses[i].position) > 1e-9 * scene->spacing)
            return REFUSE(reader, reader_item(reader, "solids", i),
                          "the free body '%s' starts outside the tank", solid->name);
        if (is_loose && reaches_past_tank(walls, i))
            reader_tell(reader, SPUME_NOTE_WARNING, reader_item(reader, "solids", i),
                        "the free body '%s' starts partly outside the tank, which will push it in",
                        solid->name);
        if (solid->motion.kind == MOTION_NONE &&
            (solid->mount == MOUNT_TANK || scene->tank.motion.kind == MOTION_NONE) &&
            !reaches_into_tank(walls, walls->tree.items[i], 1e-6 * scene->spacing))
            reader_tell(reader, SPUME_NOTE_WARNING, reader_item(reader, "solids", i),
                        "'%s' misses the tank: it lies outside it and has no effect", solid->name);
    }
    for (size_t i = 0; i < scene->drain_count - scene->outlet_count; i++) {
        const Drain *drain = &scene->drains[i];
        Pose pose = mount_start(scene, drain->mount, drain->shape.pose);
        if (!reaches_into_tank(walls, shape_bounds(&drain->shape, scene->dimensions, pose),
                               scene->spacing / 2))
            reader_tell(reader, SPUME_NOTE_WARNING, reader_item(reader, "drains", i),
                        "drains.%zu reaches less than half a spacing into the tank, so it may "
                        "drain nothing",
                        i);
    }
    return SPUME_OK;
}

static bool is_fixed(const Solid *solid) {
    return solid->density == 0 && solid->motion.kind == MOTION_NONE;
}

/* The solid that has `point` inside it and not just on its face, or NULL. A fixed one goes first.
 */
static const Solid *solid_around(const Walls *walls, Vec point) {
    const Solid *found = NULL;
    for (BoundsSearch near = walls_near(walls, point, 0); bounds_search_next(&near);) {
        const Solid *solid = &walls->scene->solids[near.item];
        double face = solid->shape.kind == SHAPE_MESH ? ON_A_MESH : ON_A_FACE;
        if (walls_solid_distance(walls, near.item, point) < -face * walls->scene->spacing &&
            (!found || (is_fixed(solid) && !is_fixed(found))))
            found = solid;
    }
    return found;
}

/* Where a point of the tank is at time 0, half a spacing clear of its walls. A solid that stands
 * against one of those has no face there. */
static Vec off_tank_walls(const Walls *walls, Vec point) {
    const Scene *scene = walls->scene;
    Vec local = pose_undo(scene->tank.shape.pose, point);
    for (int axis = 0; axis < 3; axis++) {
        double most = fmax(scene->tank.shape.half.at[axis] - scene->spacing / 2, 0);
        local.at[axis] = fmin(fmax(local.at[axis], -most), most);
    }
    return pose_apply(walls->tank, local);
}

static spume_status review_place(const Reader *reader, const Walls *walls, const Node *node,
                                 Vec point) {
    const Scene *scene = reader->scene;
    double outside = fmin(tank_distance(scene, scene->tank.shape.pose, point),
                          tank_distance(scene, walls->tank, point));
    if (outside > scene->spacing / 2)
        return REFUSE(reader, node, "%s is %g m outside the tank", node_path(node).text, outside);
    return SPUME_OK;
}

static spume_status review_emitters(const Reader *reader, const Walls *walls) {
    const Scene *scene = reader->scene;
    for (size_t i = 0; i < scene->emitter_count - scene->inlet_count; i++) {
        const Node *node = reader_item(reader, "emitters", i);
        Vec point = emitter_start(scene, &scene->emitters[i]);
        TRY(review_place(reader, walls, node, point));
        int solid;
        if (walls_clearance(walls, point, 0, &solid) < -scene->spacing && solid != SPUME_TANK &&
            is_fixed(&scene->solids[solid]))
            reader_tell(reader, SPUME_NOTE_WARNING, node, "%s is inside the solid '%s'",
                        node_path(node).text, scene->solids[solid].name);
    }
    return SPUME_OK;
}

static void review_point_probe(const Reader *reader, const Walls *walls, const Node *node,
                               const Probe *probe) {
    const Solid *solid = solid_around(walls, off_tank_walls(walls, probe->point));
    if (solid)
        reader_tell(reader, SPUME_NOTE_WARNING, node,
                    "the probe '%s' %s inside the solid '%s', where there is no liquid to measure",
                    probe->name, is_fixed(solid) ? "is" : "starts", solid->name);
}

/* The height in the tank's frame that the liquid starts at, or the lid's if there is none. */
static double starting_level(const Layout *layout) {
    const Scene *scene = layout->walls.scene;
    double lid = scene->tank.shape.half.z, level = -INFINITY;
    for (size_t i = 0; i < scene->fluid_count; i++) {
        const Shape *shape = &scene->fluids[i].shape;
        Pose pose = pose_relative(layout->walls.tank, shape->pose);
        level = fmax(level, shape_bounds(shape, scene->dimensions, pose).max.z);
    }
    return scene->fluid_count > 0 ? fmin(level, lid) : lid;
}

/* The solid that a gauge stands in from the floor to above the liquid, or NULL. */
static const Solid *solid_around_gauge(const Layout *layout, Vec point) {
    const Walls *walls = &layout->walls;
    const Scene *scene = walls->scene;
    double top = scene->tank.shape.pose.position.z + starting_level(layout);
    double stride = fmax(scene->spacing / 2, (top - point.z) / MOST_GAUGE_POINTS);
    for (;; point.z += stride) {
        const Solid *solid = solid_around(walls, off_tank_walls(walls, point));
        if (!solid || point.z > top - scene->spacing)
            return solid;
    }
}

static void review_height_probe(const Reader *reader, const Layout *layout, const Node *node,
                                const Probe *probe) {
    const Solid *solid = solid_around_gauge(layout, probe->point);
    if (solid)
        reader_tell(reader, SPUME_NOTE_WARNING, node,
                    "the probe '%s' %s inside the solid '%s', so it reads only liquid that runs "
                    "over it",
                    probe->name, is_fixed(solid) ? "is" : "starts", solid->name);
    Vec gravity = quat_rotate(quat_inverse(layout->walls.tank.rotation), reader->scene->gravity);
    double tilt = atan2(hypot(gravity.x, gravity.y), fabs(gravity.z));
    if (tilt > MOST_TILT)
        reader_tell(reader, SPUME_NOTE_WARNING, node,
                    "the probe '%s' measures a height along the tank's z axis, across gravity, "
                    "which is %.0f degrees from it; it will not read a depth",
                    probe->name, tilt / RADIANS_PER_DEGREE);
}

static spume_status review_box(const Reader *reader, const Node *node, Bounds box) {
    const Scene *scene = reader->scene;
    Bounds tank = shape_bounds(&scene->tank.shape, scene->dimensions, scene->tank.shape.pose);
    return bounds_near(box, tank, 1e-6 * scene->spacing)
               ? SPUME_OK
               : REFUSE(reader, node, "%s lies outside the tank", node_path(node).text);
}

static spume_status review_probes(const Reader *reader, const Layout *layout) {
    for (size_t i = 0; i < reader->scene->probe_count; i++) {
        const Probe *probe = &reader->scene->probes[i];
        const Node *node = reader_item(reader, "probes", i);
        bool is_point = probe->kind == PROBE_PRESSURE || probe->kind == PROBE_VELOCITY;
        bool is_gauge = probe->kind == PROBE_HEIGHT || probe->kind == PROBE_LEVEL;
        if (is_point || is_gauge)
            TRY(review_place(reader, &layout->walls, node, probe->point));
        if (is_point)
            review_point_probe(reader, &layout->walls, node, probe);
        if (is_gauge)
            review_height_probe(reader, layout, node, probe);
        if (probe->kind == PROBE_FLOW || probe->kind == PROBE_VOLUME)
            TRY(review_box(reader, node, probe->box));
    }
    return SPUME_OK;
}

static spume_status review_layout(const Reader *reader, const Layout *layout) {
    TRY(review_solids(reader, &layout->walls));
    if (!reader->description->skips_start) {
        TRY(review_burials(reader, &layout->walls));
        TRY(review_seams(reader, &layout->walls));
    }
    TRY(review_emitters(reader, &layout->walls));
    for (size_t i = 0; i < reader->scene->absorber_count; i++)
        TRY(review_box(reader, reader_item(reader, "absorbers", i),
                       reader->scene->absorbers[i].box));
    TRY(review_precision(reader, review_fluid(reader, layout)));
    return review_probes(reader, layout);
}

spume_status review_scene(const Reader *reader) {
    Layout layout;
    spume_status status = layout_plan(&layout, reader->scene) ? review_layout(reader, &layout)
                                                              : OUT_OF_MEMORY(reader->error);
    layout_free(&layout);
    return status;
}
