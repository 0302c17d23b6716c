#include "reference/walls.h"

#include "reference/kernel.h"

/* The density that a flat wall adds at that distance, summed over the lattice behind it, and its
 * derivative. The first hidden layer recedes twice as fast as the particle does, like a mirror
 * image, whenever the particle is at a layer's resting height. */
static void wall_profile(const Reference *r, double distance, double *density, double *slope) {
    double dx = r->params.spacing;
    double h = r->params.radius;
    double d = fmax(distance, 0) / dx;
    double last = ceil(h / dx - 1e-5) - 1.5;
    double gap = 2 * d;
    double gap_slope = 2;
    if (d > last) {
        gap = 2 * d - last + 0.5;
    } else if (d > 0.5) {
        gap = d + 0.5 + sin(2 * PI * (d - 0.5)) / (2 * PI);
        gap_slope = 1 + cos(2 * PI * (d - 0.5));
    }
    int side = (int)(h / dx);
    int depth = r->params.dimensions == 3 ? side : 0;
    *density = *slope = 0;
    for (int layer = 0; (gap + layer) * dx < h; layer++)
        for (int x = -side; x <= side; x++)
            for (int y = -depth; y <= depth; y++) {
                Vec site = vec_scale(vec(x, y, gap + layer), dx);
                *density += kernel(r, vec_length(site), h);
                *slope += kernel_slope(r, vec_length(site), h) * site.z * gap_slope /
                          r->params.slope_scale;
            }
}

/* The walls' density is 1 - product(1 - lambda), so each wall's gradient is weighted by what the
 * others leave open. */
void find_contacts(const Reference *r, Vec point, Contacts *contacts) {
    double open = 1;
    contacts->count = 0;
    for (int wall = 0; wall < walls_count(r); wall++) {
        Distance distance = rounded_wall_distance(r, wall, point, r->params.wall_reach);
        if (!(distance.value < r->params.wall_reach))
            continue;
        double density;
        double slope;
        wall_profile(r, distance.value, &density, &slope);
        for (int k = 0; k < contacts->count; k++)
            contacts->each[k].gradient = vec_scale(contacts->each[k].gradient, 1 - density);
        contacts->each[contacts->count++] = (Contact){wall_owner(r, wall), distance.value,
                                                      vec_scale(distance.normal, slope * open)};
        open *= 1 - density;
    }
    contacts->density = 1 - open;
}

double update_wall_field(Reference *r, size_t i) {
    Contacts contacts;
    find_contacts(r, VECTOR(position, i), &contacts);
    Vec gradient = {0};
    for (int k = 0; k < contacts.count; k++)
        gradient = vec_add(gradient, contacts.each[k].gradient);
    SET_VECTOR(wall, i, gradient);
    return FOURTH(wall, i) = contacts.density;
}

double walls_density_rate(const Reference *r, size_t i, Vec velocity) {
    double rate = vec_dot(VECTOR(wall, i), velocity);
    if (!r->scenery->boundary.moving)
        return rate;
    Contacts contacts;
    find_contacts(r, VECTOR(position, i), &contacts);
    for (int k = 0; k < contacts.count; k++)
        rate -= vec_dot(contacts.each[k].gradient,
                        collider_velocity(r, contacts.each[k].body, VECTOR(position, i)));
    return rate;
}

Vec contact_friction(const Reference *r, const Contact *contact, Vec point, Vec velocity) {
    if (!uses(r, OPTION_NO_SLIP) || !contact->body->kind.y)
        return vec(0, 0, 0);
    double rate = r->params.viscosity * vec_length(contact->gradient) /
                  fmax(contact->distance, 0.4 * r->params.spacing);
    return vec_scale(vec_sub(collider_velocity(r, contact->body, point), velocity), rate);
}
