#include "bodies/crowd.h"

/* The least share of a jointed body's top speed that must go into a fixed wall, for it to count. */
#define LEAST_LEVERAGE 0.25

/* A mesh's baked surface can stand out of its bounds by a part of a cell. */
static Bounds bounds_of(const Rigid *rigid, int dimensions) {
    Bounds bounds = shape_bounds(rigid->shape, dimensions, rigid->pose);
    double cell = rigid->shape->grid.cell;
    Vec slack = vec(cell, cell, cell);
    return (Bounds){vec_sub(bounds.min, slack), vec_add(bounds.max, slack)};
}

bool crowd_create(Crowd *crowd, const Scene *scene) {
    *crowd = (Crowd){.scene = scene,
                     .rigids = calloc(1 + scene->solid_count, sizeof(Rigid)),
                     .neighbours = calloc(1 + scene->solid_count, sizeof(size_t))};
    if (!crowd->rigids || !crowd->neighbours ||
        !bounds_tree_create(&crowd->tree, scene->solid_count))
        return false;
    for (size_t body = 0; body <= scene->solid_count; body++) {
        const Solid *solid = scene_body(scene, body);
        const Shape *shape = &solid->shape;
        crowd->rigids[body] =
            (Rigid){.shape = shape,
                    .is_tank = body == 0,
                    .period = scene->period,
                    .reach = shape->kind == SHAPE_SPHERE ? shape->half.x : vec_length(shape->half)};
        crowd_place(crowd, body, solid_start(scene, solid));
    }
    return true;
}

void crowd_free(Crowd *crowd) {
    for (size_t body = 0; crowd->rigids && body <= crowd->scene->solid_count; body++)
        free(crowd->rigids[body].hull.balls);
    free(crowd->rigids);
    free(crowd->neighbours);
    free(crowd->room.data);
    bounds_tree_free(&crowd->tree);
}

void crowd_place(Crowd *crowd, size_t body, Pose pose) {
    Rigid *rigid = &crowd->rigids[body];
    bool has_moved = !pose_equals(rigid->pose, pose);
    rigid->pose = pose;
    if (has_moved && !rigid->is_tank) {
        crowd->tree.items[body - 1] = bounds_of(rigid, crowd->scene->dimensions);
        crowd->has_moved = true;
    }
}

static int compare_numbers(const void *a, const void *b) {
    size_t first = *(const size_t *)a, second = *(const size_t *)b;
    return (first > second) - (first < second);
}

/* Lists the other solids whose bounds, moved by `lap`, are within `margin`, and counts them. */
static size_t list_neighbours(Crowd *crowd, size_t body, Vec lap, double margin) {
    if (crowd->has_moved)
        bounds_tree_update(&crowd->tree);
    crowd->has_moved = false;
    size_t count = 0;
    Bounds own = crowd->tree.items[body - 1];
    own = (Bounds){vec_sub(own.min, lap), vec_sub(own.max, lap)};
    for (BoundsSearch near = bounds_search(&crowd->tree, own, margin); bounds_search_next(&near);)
        if (1 + near.item != body)
            crowd->neighbours[count++] = 1 + near.item;
    qsort(crowd->neighbours, count, sizeof(size_t), compare_numbers);
    return count;
}

static bool give_hull(const Scene *scene, Rigid *rigid) {
    return rigid->is_tank || rigid->hull.balls ||
           hull_build(rigid->shape, scene->dimensions, scene->spacing, &rigid->hull);
}

static bool add_contacts(Crowd *crowd, Rigid *a, Rigid *b, Vec lap, double margin) {
    Contact *contacts =
        room_for(&crowd->room, crowd->contact_count + MAX_CONTACTS_PER_PAIR, sizeof(Contact));
    if (!contacts)
        return false;
    crowd->contacts = contacts;
    if (!give_hull(crowd->scene, a) || !give_hull(crowd->scene, b))
        return false;
    Rigid image = *b;
    image.pose.position = vec_add(b->pose.position, lap);
    contacts += crowd->contact_count;
    size_t count = contact_find(a, &image, crowd->scene->dimensions, margin, contacts);
    for (size_t k = 0; k < count; k++) {
        contacts[k].bodies[1] = b;
        contacts[k].lap = lap;
    }
    crowd->contact_count += count;
    return true;
}

/* With `once`, it leaves a pair of free bodies to the later of them. */
static bool add_all_around(Crowd *crowd, size_t body, double margin, bool once) {
    Rigid *own = &crowd->rigids[body];
    Vec period = crowd->scene->period;
    bool is_done = add_contacts(crowd, own, crowd->rigids, vec(0, 0, 0), margin);
    for (int x = -(period.x > 0); x <= (period.x > 0); x++)
        for (int y = -(period.y > 0); y <= (period.y > 0); y++) {
            Vec lap = vec(x * period.x, y * period.y, 0);
            for (size_t k = 0, count = list_neighbours(crowd, body, lap, margin); k < count; k++) {
                Rigid *other = &crowd->rigids[crowd->neighbours[k]];
                if (!once || other < own || !rigid_is_free(other))
                    is_done = is_done && add_contacts(crowd, own, other, lap, margin);
            }
        }
    return is_done;
}

bool crowd_find_around(Crowd *crowd, size_t body, double margin) {
    crowd->contact_count = 0;
    return add_all_around(crowd, body, margin, false);
}

/* A joint holds its body against what it cannot get away from, such as the floor beside a hinge. */
static bool is_held_by_joint(const Contact *contact) {
    const Rigid *own = contact->bodies[0];
    const Mobility *mobility = &own->mobility;
    if (mobility->joint == JOINT_NONE || rigid_is_free(contact->bodies[1]))
        return false;
    if (mobility->joint == JOINT_SLIDE)
        return fabs(vec_dot(contact->normal, mobility->axis)) < LEAST_LEVERAGE;
    Vec way = vec_cross(mobility->axis, vec_sub(contact->point, mobility->center));
    double longest =
        speed_of_spin(own->shape, own->pose, mobility->axis) +
        vec_length(vec_cross(mobility->axis, vec_sub(own->pose.position, mobility->center)));
    return fabs(vec_dot(contact->normal, way)) < LEAST_LEVERAGE * longest;
}

/* A joint's limit is a contact with the tank. */
static bool add_limits(Crowd *crowd, size_t body, double margin) {
    Rigid *own = &crowd->rigids[body];
    const Mobility *mobility = &own->mobility;
    for (int side = 0; mobility->joint != JOINT_NONE && side < 2; side++) {
        double sign = side == 0 ? 1 : -1,
               limit = scene_body(crowd->scene, body)->joint.limits[side];
        Contact contact = {{own, crowd->rigids},
                           mobility->center,
                           vec_scale(mobility->axis, sign),
                           sign * (own->travel - limit)};
        if (mobility->joint == JOINT_HINGE) {
            Vec arm = vec_unit(
                vec_cross(mobility->axis, face_inwards(fabs(mobility->axis.z) < 0.9 ? 4 : 0)));
            contact.point = vec_add_scaled(contact.point, arm, own->reach);
            contact.normal = vec_cross(contact.normal, arm);
            contact.gap *= own->reach;
        }
        if (contact.gap > margin)
            continue;
        Contact *contacts = room_for(&crowd->room, crowd->contact_count + 1, sizeof(Contact));
        if (!contacts)
            return false;
        crowd->contacts = contacts;
        contacts[crowd->contact_count++] = contact;
    }
    return true;
}

static void drop_held_contacts(Crowd *crowd) {
    size_t kept = 0;
    for (size_t i = 0; i < crowd->contact_count; i++)
        if (!is_held_by_joint(&crowd->contacts[i]))
            crowd->contacts[kept++] = crowd->contacts[i];
    crowd->contact_count = kept;
}

bool crowd_find_all(Crowd *crowd, double margin) {
    crowd->contact_count = 0;
    for (size_t body = 1; body <= crowd->scene->solid_count; body++)
        if (rigid_is_free(&crowd->rigids[body]) && !add_all_around(crowd, body, margin, true))
            return false;
    drop_held_contacts(crowd);
    for (size_t body = 1; body <= crowd->scene->solid_count; body++)
        if (!add_limits(crowd, body, margin))
            return false;
    return true;
}
