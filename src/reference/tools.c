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

void reference_gauge(Reference *r, size_t i) {
    const Collider *tank = r->scenery->colliders;
    const Float4 ways[3] = {tank->axis_x, tank->axis_y, tank->axis_z};
    Vec velocity = vec_sub(VECTOR(velocity, i), collider_velocity(r, tank, VECTOR(position, i)));
    double count = grown_share(r, i);
    for (int axis = 0; axis < 3; axis++) {
        double place =
            vec_dot(vec_sub(VECTOR(position, i), vec_of(tank->center)), vec_of(ways[axis]));
        bool is_crossed = axis == (int)r->params.brush_a.w;
        double ramp = r->params.spacing / (is_crossed ? 1 : 2);
        double low = fmax(place - ramp / 2, vec_of(r->params.brush_a).at[axis]);
        double high = fmin(place + ramp / 2, vec_of(r->params.brush_b).at[axis]);
        count *=
            fmax(high - low, 0) / ramp * (is_crossed ? vec_dot(velocity, vec_of(ways[axis])) : 1);
    }
    r->totals[i][count > 0 ? 2 : 3] = fabs(count);
}

/* By brute force; here `i` is a sample point. */
void reference_sample(Reference *r, size_t i) {
    Vec point = VECTOR(point, i);
    double h = r->params.radius;
    Vec offsets = {0};
    Vec flow = {0};
    double pressure = 0;
    double fill = 0;
    double nearest = r->params.spacing;
    for (size_t j = 0; j < r->control.count; j++) {
        Vec offset = shortest(r, vec_sub(point, VECTOR(position, j)));
        if (vec_dot(offset, offset) >= h * h)
            continue;
        double weight = grown_share(r, j) * kernel(r, vec_length(offset), h);
        offsets = vec_add_scaled(offsets, offset, weight);
        flow = vec_add_scaled(flow, VECTOR(velocity, j), weight);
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
    SET_VECTOR(point_flow, i, flow);
    SET_VECTOR(point_room, i,
               vec(fill, nearest / r->params.spacing, clearance / r->params.spacing));
    FOURTH(point_room, i) = contacts.density;
}
