/* Fits each fluid shape's lattice to the walls and the earlier boxes that it touches.
 *
 * A wall supplies the density of a lattice whose first layer is half a spacing away. So a lattice
 * is anchored there; between two walls it is stretched or squeezed to fit, and another axis makes
 * up for that, which keeps the volume per particle. */
#include "seed/lattice.h"

#include <stdlib.h>

/* In spacings: a smaller gap is contact, and walls further off than REACH cannot matter. */
#define TOUCH 0.05
#define REACH 1.0

enum { PROBES_PER_SIDE = 5, LONGEST_MARCH = 64 };

/* One axis of a lattice in the making. Side 0 is the low one. */
typedef struct Span {
    double end[2];  /* of the shape */
    double wall[2]; /* infinite where there is none */
    bool touches[2];
} Span;

static double inwards(int side) {
    return side == 0 ? 1 : -1;
}

/* Takes a wall into account. With `seam`, the shape's end follows it, also outwards. */
static void add_wall(Span *span, int side, double wall, bool seam, double spacing) {
    double sign = inwards(side);
    if (sign * wall < sign * span->wall[side])
        return;
    span->wall[side] = wall;
    span->touches[side] = seam || sign * (span->end[side] - wall) < TOUCH * spacing;
    if (!seam && sign * wall > sign * span->end[side])
        span->end[side] = wall;
}

static bool keeps_axes(Quat rotation) {
    for (int axis = 0; axis < 3; axis++) {
        Vec way = quat_rotate(rotation, vec(axis == 0, axis == 1, axis == 2));
        if (fabs(way.x) + fabs(way.y) + fabs(way.z) > 1 + 1e-5)
            return false;
    }
    return true;
}

/* Where a flat face of a solid that is square to the axis meets the line through `local`, looking
 * from just inside the lattice's end. NAN if there is none. */
static double probe_for_face(const Walls *walls, Pose frame, Vec local, int axis, int side) {
    double spacing = walls->scene->spacing, sign = inwards(side);
    Vec way = quat_rotate(frame.rotation, vec_scale(vec(axis == 0, axis == 1, axis == 2), sign));
    double reach = (REACH + 0.5) * spacing, travelled = spacing / 2, face = NAN;
    Vec start = pose_apply(frame, local);
    Vec first = vec_add_scaled(start, way, travelled);
    for (BoundsSearch near = walls_near(walls, first, reach); bounds_search_next(&near);) {
        size_t i = near.item;
        Vec point = first;
        double distance = walls_solid_distance(walls, i, point), marched = travelled;
        for (int step = 0; distance < 0.25 * spacing && step < LONGEST_MARCH; step++) {
            marched += fmax(-distance, 0) + spacing / 2;
            point = vec_add_scaled(start, way, marched);
            distance = walls_solid_distance(walls, i, point);
        }
        if (distance >= 0 && distance < reach &&
            vec_dot(walls_solid_normal(walls, i, point), way) > 0.99999)
            face = fmax(face, marched - distance);
    }
    return local.at[axis] + sign * face;
}

/* Probes one end at several points. A face counts if a few of them meet it; one that cuts off a
 * layer or more must be met by all, or liquid beside it would be lost. */
static double find_face(const Walls *walls, const Lattice *lattice, int axis, int side) {
    enum { PROBES = PROBES_PER_SIDE * PROBES_PER_SIDE };
    double spacing = walls->scene->spacing, faces[PROBES], best = NAN;
    Vec size = bounds_size(lattice->wanted);
    double end = (side ? lattice->wanted.max : lattice->wanted.min).at[axis];
    for (int i = 0; i < PROBES; i++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3, row = i / PROBES_PER_SIDE;
        Vec local = lattice->wanted.min;
        local.at[axis] = end;
        local.at[u] += size.at[u] * (i % PROBES_PER_SIDE + 0.5) / PROBES_PER_SIDE;
        local.at[v] += size.at[v] * (row + 0.5) / PROBES_PER_SIDE;
        faces[i] = probe_for_face(walls, lattice_frame(lattice), local, axis, side);
    }
    for (int i = 0, most = 2; i < PROBES; i++) {
        int votes = 0;
        for (int j = 0; j < PROBES; j++)
            votes += fabs(faces[i] - faces[j]) < 0.01 * spacing;
        double cut = inwards(side) * (faces[i] - end);
        if (votes > most && cut < size.at[axis] && (cut < spacing / 2 || votes == PROBES)) {
            most = votes;
            best = faces[i];
        }
    }
    return best;
}

static void add_seams(const Layout *layout, size_t fluid, int axis, Span *span) {
    const Lattice *own = &layout->lattices[fluid];
    double spacing = layout->walls.scene->spacing;
    for (const Lattice *other = layout->lattices; other < own; other++) {
        if (!other->filled || other->turned || own->turned || lattice_site_count(other) == 0)
            continue;
        Vec shared = bounds_size(bounds_shared(own->wanted, other->wanted));
        bool facing = fabs(shared.at[axis]) < TOUCH * spacing;
        for (int across = 0; across < 3; across++)
            if (across != axis && axis_used(layout->walls.scene->dimensions, across))
                facing &= shared.at[across] > spacing / 2;
        int side = other->wanted.min.at[axis] > own->wanted.min.at[axis];
        if (facing)
            add_wall(span, side, (side ? other->bounds.min : other->bounds.max).at[axis], true,
                     spacing);
    }
}

static Span measure_span(const Layout *layout, size_t fluid, int axis, const Bounds *tank) {
    const Lattice *lattice = &layout->lattices[fluid];
    double spacing = layout->walls.scene->spacing;
    Span span = {.end = {lattice->wanted.min.at[axis], lattice->wanted.max.at[axis]},
                 .wall = {-INFINITY, INFINITY}};
    for (int side = 0; side < 2; side++) {
        if (tank)
            add_wall(&span, side, (side ? tank->max : tank->min).at[axis], false, spacing);
        double face = find_face(&layout->walls, lattice, axis, side);
        if (!isnan(face))
            add_wall(&span, side, face, false, spacing);
    }
    add_seams(layout, fluid, axis, &span);
    return span;
}

static double room(const Span *span) {
    return span->wall[1] - span->wall[0];
}

/* Sets the count and step of one axis. Returns whether it has walls on both sides to fit. */
static bool fit_axis(Lattice *lattice, int axis, const Span *span, double spacing) {
    double count = layers_in(span->end[1] - span->end[0], spacing);
    bool held = (span->touches[0] && span->touches[1]) || count * spacing > room(span);
    if (held && fabs(room(span) / spacing - count) > 0.75)
        count = layers_in(room(span), spacing);
    lattice->count.at[axis] = count;
    lattice->step.at[axis] = held && count > 0 ? room(span) / count : spacing;
    return held;
}

/* Gives one axis the step that restores the volume per particle: the first with room for it, from
 * the one along gravity. If none has, that one loses layers. */
static void restore_volume(Lattice *lattice, const Span *spans, const bool *held,
                           const Scene *scene) {
    double stretch = 1;
    for (int axis = 0; axis < 3; axis++)
        if (axis_used(scene->dimensions, axis))
            stretch *= scene->spacing / lattice->step.at[axis];
    if (fabs(stretch - 1) < 1e-9)
        return;
    for (int i = 0; i < 3; i++) {
        int axis = (lattice->up + i) % 3;
        if (axis_used(scene->dimensions, axis) && !held[axis] &&
            lattice->count.at[axis] * scene->spacing * stretch <= room(&spans[axis])) {
            lattice->step.at[axis] *= stretch;
            return;
        }
    }
    int up = lattice->up;
    double step = lattice->step.at[up] * stretch;
    double fitting = floor(room(&spans[up]) / step + 1e-6);
    if (fitting < 1)
        return;
    lattice->step.at[up] = step;
    lattice->count.at[up] = fmin(lattice->count.at[up], fitting);
}

static double place_axis(const Span *span, double length, bool rests_on_high_side) {
    if (span->touches[1] && (rests_on_high_side || !span->touches[0]))
        return span->wall[1] - length;
    if (span->touches[0])
        return span->wall[0];
    double centred = (span->end[0] + span->end[1] - length) / 2;
    return fmax(fmin(centred, span->wall[1] - length), span->wall[0]);
}

static void find_up(Lattice *lattice, Vec gravity) {
    Vec local = quat_rotate(quat_inverse(lattice_frame(lattice).rotation), gravity);
    lattice->up = 2;
    for (int axis = 0; axis < 2; axis++)
        if (fabs(local.at[axis]) > fabs(local.at[lattice->up]))
            lattice->up = axis;
    lattice->gravity = local.at[lattice->up];
}

static Bounds cell_bounds(const Lattice *lattice, int dimensions) {
    Shape cells = {.kind = SHAPE_BOX};
    for (int axis = 0; axis < 3; axis++)
        cells.half.at[axis] = lattice->count.at[axis] * lattice->step.at[axis] / 2;
    Pose pose = lattice_frame(lattice);
    pose.position = pose_apply(pose, vec_add(lattice->low, cells.half));
    return shape_bounds(&cells, dimensions, pose);
}

static void fit_lattice(Layout *layout, size_t fluid) {
    const Scene *scene = layout->walls.scene;
    const Shape *shape = &scene->fluids[fluid].shape;
    int dimensions = scene->dimensions;
    Lattice *lattice = &layout->lattices[fluid];
    *lattice = (Lattice){.shape = shape,
                         .filled = shape->kind == SHAPE_BOX,
                         .turned = shape->kind == SHAPE_BOX && !keeps_axes(shape->pose.rotation),
                         .bounds = bounds_empty()};
    find_up(lattice, scene->gravity);
    Pose frame = lattice_frame(lattice), tank_pose = pose_relative(frame, layout->walls.tank);
    Bounds tank = shape_bounds(&scene->tank.shape, dimensions, tank_pose);
    Bounds whole = shape_bounds(shape, dimensions, pose_relative(frame, shape->pose));
    lattice->wanted = bounds_shared(whole, tank);
    Vec size = bounds_size(lattice->wanted);
    lattice->outside = size.x <= 0 || size.z <= 0 || (dimensions == 3 && size.y <= 0);
    if (lattice->outside)
        return;

    Span spans[3];
    bool held[3] = {false};
    lattice->count.y = 1;
    for (int axis = 0; axis < 3; axis += dimensions == 3 ? 1 : 2) {
        spans[axis] =
            measure_span(layout, fluid, axis, keeps_axes(tank_pose.rotation) ? &tank : NULL);
        held[axis] = fit_axis(lattice, axis, &spans[axis], scene->spacing);
    }
    if (lattice_site_count(lattice) == 0)
        return;
    restore_volume(lattice, spans, held, scene);
    for (int axis = 0; axis < 3; axis += dimensions == 3 ? 1 : 2)
        lattice->low.at[axis] =
            place_axis(&spans[axis], lattice->count.at[axis] * lattice->step.at[axis],
                       axis == lattice->up && lattice->gravity > 0);
    lattice->bounds = cell_bounds(lattice, dimensions);
}

/* Shapes whose lattices touch are one pool. */
static void join_pools(Layout *layout, size_t fluid) {
    Lattice *lattices = layout->lattices, *own = &lattices[fluid];
    own->pool = lattice_site_count(own) > 0 ? fluid : NO_POOL;
    for (const Lattice *other = lattices; other < own; other++) {
        if (other->pool == own->pool ||
            !bounds_near(other->bounds, own->bounds, 0.9 * layout->walls.scene->spacing))
            continue;
        size_t first = other->pool < own->pool ? other->pool : own->pool;
        size_t second = other->pool < own->pool ? own->pool : other->pool;
        for (Lattice *joined = lattices; joined <= own; joined++)
            if (joined->pool == second)
                joined->pool = first;
    }
}

bool layout_plan(Layout *layout, const Scene *scene) {
    layout->lattices = calloc(scene->fluid_count + 1, sizeof(Lattice));
    if (!walls_place(&layout->walls, scene, NULL) || !layout->lattices)
        return false;
    for (size_t i = 0; i < scene->fluid_count; i++) {
        fit_lattice(layout, i);
        join_pools(layout, i);
    }
    return true;
}

void layout_free(Layout *layout) {
    walls_free(&layout->walls);
    free(layout->lattices);
}

Lattice lattice_of_tank(const Scene *scene, Quat rotation) {
    Shape box = {.half = scene->tank.shape.half, .pose.rotation = quat_identity()};
    Scene full = {.dimensions = scene->dimensions,
                  .spacing = scene->spacing,
                  .gravity = quat_rotate(quat_inverse(rotation), scene->gravity),
                  .tank.shape = box,
                  .fluids = &(Fluid){.shape = box},
                  .fluid_count = 1};
    Lattice lattice;
    fit_lattice(&(Layout){.walls = {.scene = &full, .tank = box.pose}, .lattices = &lattice}, 0);
    lattice.shape = NULL;
    return lattice;
}
