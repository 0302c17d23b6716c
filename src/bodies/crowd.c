#include "bodies/crowd.h"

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

static bool is_same_pose(Pose a, Pose b) {
    Quat p = a.rotation, q = b.rotation;
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z && p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w;
}

void crowd_place(Crowd *crowd, size_t body, Pose pose) {
    Rigid *rigid = &crowd->rigids[body];
    bool has_moved = !is_same_pose(rigid->pose, pose);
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

/* Lists the tank and the other solids whose bounds are within `margin`, and counts them. */
static size_t list_neighbours(Crowd *crowd, size_t body, double margin) {
    if (crowd->has_moved)
        bounds_tree_update(&crowd->tree);
    crowd->has_moved = false;
    size_t count = 0;
    crowd->neighbours[count++] = 0;
    BoundsSearch near = bounds_search(&crowd->tree, crowd->tree.items[body - 1], margin);
    while (bounds_search_next(&near))
        if (1 + near.item != body)
            crowd->neighbours[count++] = 1 + near.item;
    qsort(crowd->neighbours, count, sizeof(size_t), compare_numbers);
    return count;
}

static bool give_hull(const Scene *scene, Rigid *rigid) {
    return rigid->is_tank || rigid->hull.balls ||
           hull_build(rigid->shape, scene->dimensions, scene->spacing, &rigid->hull);
}

static bool add_contacts(Crowd *crowd, Rigid *a, Rigid *b, double margin) {
    Contact *contacts =
        room_for(&crowd->room, crowd->contact_count + MAX_CONTACTS_PER_PAIR, sizeof(Contact));
    if (!contacts)
        return false;
    crowd->contacts = contacts;
    if (!give_hull(crowd->scene, a) || !give_hull(crowd->scene, b))
        return false;
    crowd->contact_count +=
        contact_find(a, b, crowd->scene->dimensions, margin, contacts + crowd->contact_count);
    return true;
}

bool crowd_find_around(Crowd *crowd, size_t body, double margin) {
    crowd->contact_count = 0;
    size_t count = list_neighbours(crowd, body, margin);
    for (size_t k = 0; k < count; k++)
        if (!add_contacts(crowd, &crowd->rigids[body], &crowd->rigids[crowd->neighbours[k]],
                          margin))
            return false;
    return true;
}

bool crowd_find_all(Crowd *crowd, double margin) {
    crowd->contact_count = 0;
    for (size_t body = 1; body <= crowd->scene->solid_count; body++) {
        Rigid *own = &crowd->rigids[body];
        size_t count = rigid_is_free(own) ? list_neighbours(crowd, body, margin) : 0;
        for (size_t k = 0; k < count; k++) {
            Rigid *other = &crowd->rigids[crowd->neighbours[k]];
            if ((other < own || !rigid_is_free(other)) && !add_contacts(crowd, own, other, margin))
                return false;
        }
    }
    return true;
}
