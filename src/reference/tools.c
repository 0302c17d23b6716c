#include "reference/kernel.h"
#include "reference/walls.h"

void reference_stir(Reference *r, size_t i) {
    Vec offset = vec_sub(VECTOR(position, i), vec_of(r->params.brush_a));
    double blend = r->params.brush_b.w * fmax(1 - vec_dot(offset, offset) * r->params.brush_a.w, 0);
    SET_VECTOR(velocity, i,
               vec_add(vec_scale(VECTOR(velocity, i), 1 - blend),
                       vec_scale(vec_of(r->params.brush_b), blend)));
}

void reference_erase(Reference *r, size_t i) {
    Vec position = VECTOR(position, i);
    for (int axis = 0; axis < 3; axis += r->params.dimensions == 3 ? 1 : 2)
        if (position.at[axis] <= vec_of(r->params.brush_a).at[axis] ||
            position.at[axis] >= vec_of(r->params.brush_b).at[axis])
            return;
    SCALAR(id, i) = REMOVED_ID;
}

/* By brute force; here `i` is a sample point. */
void reference_sample(Reference *r, size_t i) {
    Vec point = VECTOR(point, i);
    double h = r->params.radius;
    Vec offsets = {0};
    double pressure = 0;
    double fill = 0;
    double nearest = r->params.spacing;
    for (size_t j = 0; j < r->control.count; j++) {
        Vec offset = vec_sub(point, VECTOR(position, j));
        if (vec_dot(offset, offset) >= h * h)
            continue;
        double weight = grown_share(r, j) * kernel(r, vec_length(offset), h);
        offsets = vec_add_scaled(offsets, offset, weight);
        pressure += weight * SCALAR(pressure, j);
        fill += weight;
        nearest = fmin(nearest, vec_length(offset));
    }
    double clearance = r->params.spacing;
    for (int wall = 0; wall < walls_count(r); wall++)
        clearance = fmin(clearance, wall_distance(r, wall, point, clearance).value);
    Contacts contacts;
    find_contacts(r, point, &contacts);
    SET_VECTOR(point_liquid, i, offsets);
    FOURTH(point_liquid, i) = pressure;
    SET_VECTOR(point_room, i,
               vec(fill, nearest / r->params.spacing, clearance / r->params.spacing));
    FOURTH(point_room, i) = contacts.density;
}
