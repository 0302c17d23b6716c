#include "reference/images.h"

static Vec arm_of(const Reference *r, ptrdiff_t body, Vec point) {
    const Collider *collider = &r->scenery->colliders[body];
    return offset_from(r, collider, point, collider->pivot);
}

static void load_body_at(Reference *r, ptrdiff_t body, Vec point, Vec on_particle) {
    Vec arm = arm_of(r, body, point);
    r->force[body] = vec_sub(r->force[body], on_particle);
    r->torque[body] = vec_sub(r->torque[body], vec_cross(arm, on_particle));
}

void load_body(Reference *r, ptrdiff_t body, size_t i, Vec on_particle) {
    load_body_at(r, body, VECTOR(position, i), on_particle);
}

void stop_at_walls(Reference *r, size_t i, double dt, bool is_weighed, Vec *place, Vec *motion) {
    Vec position = *place, velocity = *motion;
    int solids = r->scenery->boundary.solid_count;
    for (int turn = 0; turn < walls_count(r); turn++) { /* the solids, then the tank, lid first */
        int wall = turn < solids ? walls_count(r) - solids + turn : walls_count(r) - 1 - turn;
        double reach = r->params.wall_gap + dt * (vec_length(velocity) + r->control.wall_speed);
        Distance distance = wall_distance(r, wall, position, reach);
        if (!(distance.value < reach))
            continue;
        distance.normal = rounded_wall_distance(r, wall, position, reach).normal;
        Vec relative = vec_sub(velocity, collider_velocity(r, wall_owner(r, wall), position));
        double room = distance.value - r->params.wall_gap;
        Vec before = position;
        if (room < 0) {
            position = vec_add_scaled(position, distance.normal, is_held(r, i) ? 0 : -room);
            room = 0;
        }
        double room_after = room + dt * vec_dot(relative, distance.normal);
        if (room_after >= 0)
            continue;
        velocity = vec_add_scaled(velocity, distance.normal, -room_after / dt);
        ptrdiff_t body = wall_owner(r, wall) - r->scenery->colliders;
        if (is_weighed && !is_held(r, i) && (body > 0 || r->scenery->boundary.weighs_tank))
            load_body_at(r, body, before, vec_scale(distance.normal, -room_after / (dt * dt)));
    }
    *place = position;
    *motion = velocity;
}

static void push_back(Reference *r, size_t i, double stress, bool with_friction, bool free_only) {
    Vec position = VECTOR(position, i);
    Contacts contacts;
    find_contacts(r, position, &contacts);
    for (int k = 0; k < contacts.count; k++) {
        const Contact *contact = &contacts.each[k];
        if (free_only && contact->body->velocity.w == 0)
            continue;
        Vec on_particle = vec_scale(contact->gradient, -stress);
        if (with_friction)
            on_particle =
                vec_add(on_particle, contact_friction(r, contact, position, VECTOR(velocity, i)));
        load_body(r, contact->body - r->scenery->colliders, i, on_particle);
    }
}

void reference_body_pressure(Reference *r, size_t i) {
    double stress = uses(r, OPTION_INCOMPRESSIBLE) ? SCALAR(guess, i) : FOURTH(velocity, i);
    push_back(r, i, stress, false, true);
}

void reference_body_friction(Reference *r, size_t i) {
    push_back(r, i, 0, true, true);
}

void reference_solid_loads(Reference *r, size_t i) {
    double stress = uses(r, OPTION_INCOMPRESSIBLE) ? SCALAR(pressure, i) : FOURTH(velocity, i);
    push_back(r, i, stress, true, false);
}

/* ---- The accurate scheme -------------------------------------------------------------------- */

static ptrdiff_t nearest_body(const Reference *r, size_t i) {
    return r->scenery->boundary.solid_count ? (ptrdiff_t)SCALAR(contact_body, i) : 0;
}

static bool is_by_free_body(const Reference *r, size_t i) {
    return r->scenery->colliders[nearest_body(r, i)].velocity.w > 0;
}

/* Of an image that is in the solids too, they take the part that is not the planes'. */
static Vec solid_offset(const Reference *r, const Image *image) {
    if (!(image->walls & SOLID_WALL))
        return vec(0, 0, 0);
    return vec_add_scaled(pair_offset(r, image->i, image->j), VECTOR(contact, image->i),
                          2 * FOURTH(contact, image->j));
}

static void push_back_images(Reference *r, size_t i, double pressure, double damping,
                             bool free_only) {
    if (free_only && !is_by_free_body(r, i))
        return;
    for (Image image = images_of(r, i); next_image(r, &image);) {
        double push = grown_share(r, i) *
                      (pressure * image_pressure(r, &image) + damping * image_damping(r, &image));
        Vec to_solid = solid_offset(r, &image);
        load_body(r, nearest_body(r, i), i, vec_scale(to_solid, push));
        if (!free_only && r->scenery->boundary.weighs_tank)
            load_body(r, 0, i, vec_scale(vec_sub(image.offset, to_solid), push));
    }
}

void reference_image_pressure(Reference *r, size_t i) {
    push_back_images(r, i, 1, 0, true);
}

void reference_image_friction(Reference *r, size_t i) {
    push_back_images(r, i, 0, 1, true);
    if (uses(r, OPTION_NO_SLIP))
        push_back(r, i, 0, true, true);
}

void reference_image_loads(Reference *r, size_t i) {
    push_back_images(r, i, 1, 1, false);
    bool solves = uses(r, OPTION_INCOMPRESSIBLE);
    double dt = solves ? r->control.dt : r->control.last_dt;
    Vec position = VECTOR(position, i);
    Vec velocity =
        vec_add_scaled(VECTOR(velocity, i), VECTOR(acceleration, i), solves ? 0 : dt / 2);
    if (dt > 0)
        stop_at_walls(r, i, dt, true, &position, &velocity);
    if (uses(r, OPTION_NO_SLIP))
        push_back(r, i, 0, true, false);
}

static double slack_pressure(const Reference *r) {
    return r->params.spacing * fmax(vec_length(vec_of(r->scenery->boundary.gravity)), 1e-12) / 4;
}

/* Up for 1, and down for -1. */
static double facing(const Reference *r, size_t i, int way) {
    return clamp(-4 * way *
                     vec_dot(VECTOR(contact, i), vec_unit(vec_of(r->scenery->boundary.gravity))),
                 0, 1);
}

void reference_body_head(Reference *r, size_t i) {
    if (!is_by_free_body(r, i))
        return;
    ptrdiff_t body = nearest_body(r, i);
    double area = grown_share(r, i) * covered_area(r, i);
    double sides = area * (1 - facing(r, i, 1) - 0.95 * facing(r, i, -1)) *
                   clamp(SCALAR(pressure, i) / slack_pressure(r), 0, 1);
    Vec to_pivot = vec_scale(arm_of(r, body, VECTOR(position, i)), -1);
    double head = SCALAR(pressure, i) + vec_dot(vec_of(r->scenery->boundary.gravity), to_pivot);
    r->force[body] = vec_add(
        r->force[body], vec(area * r->params.head_unit, sides * r->params.head_unit, sides * head));
}

void reference_body_static(Reference *r, size_t i) {
    if (!is_by_free_body(r, i))
        return;
    ptrdiff_t body = nearest_body(r, i);
    const Collider *collider = &r->scenery->colliders[body];
    Vec gravity = vec_of(r->scenery->boundary.gravity);
    Vec sums = load_of(r, body, LOAD_HEAD, 0);
    double head = r->params.head_unit * sums.z / fmax(sums.y, r->params.load_unit);
    double cover = head / fmax(vec_length(gravity), 1e-12) - collider->acceleration.w;
    double left_out = facing(r, i, 1) * (1 - clamp(cover / r->params.spacing, 0, 1));
    double still = head + vec_dot(gravity, arm_of(r, body, VECTOR(position, i)));
    double own = fmax(fmin(still, 1.1 * SCALAR(pressure, i) + slack_pressure(r)), 0);
    for (Image image = images_of(r, i); next_image(r, &image);) {
        double push = -image.slope * (own + fmax(own - vec_dot(gravity, image.offset), 0));
        load_body(r, body, i,
                  vec_scale(solid_offset(r, &image), push * grown_share(r, i) * (1 - left_out)));
    }
}
