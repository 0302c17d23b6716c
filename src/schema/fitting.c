/* What follows from the shapes and the spacing: densities, strokes, and the tank's open sides. */
#include "schema/stages.h"

#include "bodies/mass.h"
#include "seed/lattice.h"

#include <stdlib.h>

enum { SOUNDINGS = 2000 };
#define MOST_LANES 1e8

/* A point of the described tank, as what rides with it is described. */
static Vec at_home(const Scene *scene, Vec point) {
    return pose_carried(scene->tank.shape.pose, scene->tank_home, (Pose){point, quat_identity()})
        .position;
}

static Bounds tank_box(const Scene *scene) {
    return shape_bounds(&scene->tank.shape, scene->dimensions, scene->tank.shape.pose);
}

/* ---- Waves ---------------------------------------------------------------------------------- */

static bool is_wet(const Walls *walls, Vec point) {
    const Scene *scene = walls->scene;
    bool is_in_fluid = false;
    for (size_t i = 0; i < scene->fluid_count; i++) {
        const Shape *shape = &scene->fluids[i].shape;
        is_in_fluid |= shape_distance(shape, scene->dimensions, pose_undo(shape->pose, point)) <= 0;
    }
    return is_in_fluid && walls_clearance(walls, point, scene->spacing, NULL) > 0;
}

/* Of the liquid at the start. */
static double depth_at(const Walls *walls, Vec point) {
    double step = bounds_size(walls->tank_bounds).z / SOUNDINGS, depth = 0;
    for (int i = 0; i < SOUNDINGS; i++) {
        point.z = walls->tank_bounds.min.z + (i + 0.5) * step;
        depth += is_wet(walls, point) ? step : 0;
    }
    return depth;
}

/* Whether there is liquid over, under or beside a piston, or before such a gap. */
static bool is_bypassed(const Walls *walls, Bounds piston) {
    double spacing = walls->scene->spacing;
    bool is_open = false;
    for (int k = 0; k < 8; k++) {
        int axis = 1 + k / 4;
        Vec point = bounds_middle(bounds_shared(piston, walls->tank_bounds));
        point.z = fmax(piston.min.z, walls->tank_bounds.min.z) + spacing;
        point.x = k % 2 ? piston.max.x + spacing : piston.min.x - spacing;
        point.at[axis] =
            k / 2 % 2 ? piston.max.at[axis] + spacing / 2 : piston.min.at[axis] - spacing / 2;
        is_open |= axis_used(walls->scene->dimensions, axis) &&
                   bounds_near(walls->tank_bounds, (Bounds){point, point}, 0) &&
                   is_wet(walls, point);
    }
    return is_open;
}

static spume_status fit_wave(const Reader *reader, const Walls *walls, size_t solid) {
    const Scene *scene = reader->scene;
    const Node *node =
        node_child(node_child(reader_item(reader, "solids", solid), "motion"), "wave");
    Wave *wave = &scene->solids[solid].motion.wave;
    Bounds piston = walls->tree.items[solid];
    Vec middle = bounds_middle(bounds_shared(piston, walls->tank_bounds));
    double depth = fmax(depth_at(walls, vec(piston.min.x - 2 * scene->spacing, middle.y, 0)),
                        depth_at(walls, vec(piston.max.x + 2 * scene->spacing, middle.y, 0)));
    double gravity = -scene->gravity.z;
    if (depth == 0 || gravity <= 0)
        return REFUSE(reader, node, "'%s' cannot make waves: %s", scene->solids[solid].name,
                      depth == 0 ? "no fluid stands in front of it along x"
                                 : "gravity does not point down");
    /* Among a spectrum's waves, some are half as high again as the significant height. */
    double most = wave_breaking_height(wave->period, depth, gravity) / (wave->is_jonswap ? 1.5 : 1);
    if (wave->height > most)
        return REFUSE(reader, node,
                      "the wave is too steep: with a period of %g s in %.3g m of water, it breaks "
                      "at a height of %.3g m; lower it, or lengthen its period",
                      wave->period, depth, most);
    if (is_bypassed(walls, piston))
        reader_tell(reader, SPUME_NOTE_WARNING, node,
                    "liquid can pass '%s', so its waves will come out too low; make it reach from "
                    "the bed to above the crests, and from side to side",
                    scene->solids[solid].name);
    if (wave->height < scene->spacing)
        reader_tell(reader, SPUME_NOTE_WARNING, node,
                    "the wave is lower than a spacing, %g m, so it will come out too low",
                    scene->spacing);
    return wave_compose(wave, depth, gravity) ? SPUME_OK : OUT_OF_MEMORY(reader->error);
}

/* Of the slowest waves that the scene makes, or else of long ones. */
static double wave_speed(const Scene *scene, double depth) {
    double gravity = vec_length(scene->gravity), speed = sqrt(gravity * depth);
    for (size_t i = 0; i < scene->solid_count; i++) {
        const Motion *motion = &scene->solids[i].motion;
        double period = motion->kind == MOTION_WAVE ? motion->wave.period : motion->period;
        if (period > 0 && speed > 0)
            speed = fmin(speed, 2 * PI / period / wave_number(period, depth, gravity));
    }
    return speed;
}

/* The drag rises with the square of the way in. On its way there and back, a wave then keeps
 * exp(-rate length / (3 speed)) of its height; a steeper rise would reflect more than that. */
static void fit_absorber(const Scene *scene, const Walls *walls, Absorber *absorber) {
    Bounds tank = tank_box(scene), box = bounds_shared(absorber->box, tank);
    double length = 0;
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        bool is_open[2] = {box.min.at[axis] > tank.min.at[axis] + scene->spacing,
                           box.max.at[axis] < tank.max.at[axis] - scene->spacing};
        if (scene->period.at[axis] > 0)
            is_open[0] = is_open[1] = is_open[0] || is_open[1];
        double way_in = axis == 2 ? scene->spacing
                                  : bounds_size(box).at[axis] / (is_open[0] && is_open[1] ? 2 : 1);
        absorber->lengths[face] = is_open[face % 2] ? fmax(way_in, scene->spacing) : 0;
        length = axis < 2 ? fmax(length, absorber->lengths[face]) : length;
    }
    Vec middle = pose_apply(walls->tank, pose_undo(scene->tank.shape.pose, bounds_middle(box)));
    double depth = depth_at(walls, middle);
    double speed = wave_speed(scene, depth > 0 ? depth : bounds_size(box).z / 2);
    absorber->rate = 12 * speed / (length > 0 ? length : 2 * scene->tank.shape.half.x);
}

/* ---- Inlets and outlets --------------------------------------------------------------------- */

/* Its lanes are a lattice over the face, less those that fixed solids block. */
static spume_status fit_inlet(const Reader *reader, const Walls *walls, const Node *node,
                              Emitter *emitter) {
    const Scene *scene = reader->scene;
    Inlet *inlet = &emitter->inlet;
    Vec inwards = face_inwards(inlet->face), half = scene->tank.shape.half;
    int across = 1 - inlet->face / 2;
    double floor = tank_box(scene).min.z, depth = inlet->level - floor;
    double width = scene->dimensions == 3 ? 2 * half.at[across] : 1;
    double rows = fmax(layers_in(depth, scene->spacing), 1);
    double columns = scene->dimensions == 3 ? layers_in(width, scene->spacing) : 1;
    if (rows * columns > MOST_LANES)
        return REFUSE_AS(reader, SPUME_ERROR_LIMIT, node,
                         "%s is over %g spacings square; widen the spacing", node_path(node).text,
                         sqrt(MOST_LANES));
    Vec foot = vec_add_scaled(scene->tank.shape.pose.position, inwards, -half.at[inlet->face / 2]);
    foot.z = floor;
    emitter->position = at_home(scene, vec(foot.x, foot.y, floor + depth / 2));
    emitter->direction = quat_rotate(scene->tank_home.rotation, inwards);
    if (!(inlet->sites = malloc((size_t)(rows * columns) * sizeof(Vec))))
        return OUT_OF_MEMORY(reader->error);
    for (size_t i = 0; i < (size_t)(rows * columns); i++) {
        size_t row = i / (size_t)columns, column = i % (size_t)columns;
        Vec site = vec_add_scaled(foot, inwards, 0.01 * scene->spacing);
        site.z += ((double)row + 0.5) * depth / rows;
        site.at[across] += (((double)column + 0.5) / columns - 0.5) * width;
        Vec start =
            pose_apply(walls->tank, pose_undo(scene->tank.shape.pose,
                                              vec_add_scaled(site, inwards, scene->spacing / 2)));
        double clearance = scene->spacing / 2;
        for (BoundsSearch near = walls_near(walls, start, clearance); bounds_search_next(&near);)
            if (scene->solids[near.item].density == 0)
                clearance = fmin(clearance, walls_solid_distance(walls, near.item, start));
        inlet->area += width * depth / (rows * columns) * fmax(0.5 + clearance / scene->spacing, 0);
        if (clearance > 0.2 * scene->spacing)
            inlet->sites[inlet->site_count++] = vec_sub(at_home(scene, site), emitter->position);
    }
    if (inlet->site_count == 0)
        return REFUSE(reader, node, "%s is blocked: solids cover its face up to its level",
                      node_path(node).text);
    if (!isnan(inlet->speed))
        emitter->rate = inlet->speed * inlet->area;
    return SPUME_OK;
}

/* Its drain is a box beyond the face, far larger than the tank. */
static void fit_outlet(const Scene *scene, Outlet *outlet, Drain *drain) {
    const Shape *tank = &scene->tank.shape;
    int axis = outlet->face / 2;
    Vec center =
        vec_add_scaled(tank->pose.position, face_inwards(outlet->face), -2 * tank->half.at[axis]);
    *drain = (Drain){{.kind = SHAPE_BOX,
                      .half = vec_scale(tank->half, 2),
                      .pose = {at_home(scene, center), scene->tank_home.rotation}},
                     MOUNT_TANK};
    drain->shape.half.at[axis] = tank->half.at[axis];
    double depth = outlet->level - tank_box(scene).min.z;
    outlet->length = fmin(fmax(depth / 2, 6 * scene->spacing), tank->half.at[axis]);
}

/* ---- All of it ------------------------------------------------------------------------------ */

static spume_status fit_within(const Reader *reader, const Walls *walls) {
    const Scene *scene = reader->scene;
    for (size_t i = 0; i < scene->solid_count; i++) {
        Solid *solid = &scene->solids[i];
        if (!isnan(solid->heft.mass))
            solid->density = solid->heft.mass / bulk_of(&solid->shape, scene->dimensions).volume;
        if (solid->motion.kind == MOTION_WAVE)
            TRY(fit_wave(reader, walls, i));
    }
    for (size_t i = 0; i < scene->absorber_count; i++)
        fit_absorber(scene, walls, &scene->absorbers[i]);
    for (size_t i = 0; i < scene->outlet_count; i++)
        fit_outlet(scene, &scene->outlets[i],
                   &scene->drains[scene->drain_count - scene->outlet_count + i]);
    for (size_t i = 0; i < scene->inlet_count; i++)
        TRY(fit_inlet(reader, walls, reader_item(reader, "inlets", i),
                      &scene->emitters[scene->emitter_count - scene->inlet_count + i]));
    return SPUME_OK;
}

spume_status fit_to_shapes(const Reader *reader) {
    Walls walls;
    spume_status status = walls_place(&walls, reader->scene, NULL) ? fit_within(reader, &walls)
                                                                   : OUT_OF_MEMORY(reader->error);
    walls_free(&walls);
    return status;
}
