#include "reference/images.h"

#include "reference/reference.h"

double solid_distance(const Reference *r, size_t i) {
    return r->scenery->boundary.solid_count ? FOURTH(contact, i) : r->params.radius;
}

double pair_share(const Reference *r, size_t i, size_t j) {
    if (uses(r, OPTION_ACCURATE) && solid_distance(r, i) < r->params.radius) {
        Vec offset = pair_offset(r, i, j);
        if (vec_dot(VECTOR(contact, i), VECTOR(contact, j)) < -0.5 &&
            vec_dot(VECTOR(contact, i), offset) > FOURTH(contact, i) &&
            vec_dot(VECTOR(contact, j), offset) < -FOURTH(contact, j))
            return 0;
    }
    return grown_share(r, j);
}

/* Wall 6 is the solids; its normal is the distance's gradient. */
static Distance distance_to(const Reference *r, int wall, size_t i) {
    if (wall == 6)
        return (Distance){FOURTH(contact, i), VECTOR(contact, i)};
    return wall_distance(r, wall, VECTOR(position, i), 0);
}

Image images_of(const Reference *r, size_t i) {
    unsigned near = solid_distance(r, i) < r->params.radius ? SOLID_WALL : 0;
    for (int plane = 0; plane < r->scenery->boundary.plane_count; plane++)
        near |= distance_to(r, plane, i).value < r->params.radius ? 1U << plane : 0;
    return (Image){.i = i, .near = near, .at = r->neighbours.first[i + 1] + 1};
}

static bool has_opposite_planes(unsigned walls) {
    return (walls & 3) == 3 || (walls & 12) == 12 || (walls & 48) == 48;
}

/* For each set of walls, the neighbours and then the particle itself. */
static bool next_candidate(const Reference *r, Image *image) {
    size_t end = r->neighbours.first[image->i + 1];
    if (image->at > end) {
        do
            image->walls++;
        while (image->walls <= image->near &&
               ((image->walls & ~image->near) || has_opposite_planes(image->walls)));
        image->at = r->neighbours.first[image->i];
    }
    image->j = image->at < end ? r->neighbours.indices[image->at] : image->i;
    image->at++;
    return image->walls <= image->near;
}

bool next_image(const Reference *r, Image *image) {
    double h = r->params.radius;
    while (next_candidate(r, image)) {
        image->offset = pair_offset(r, image->i, image->j);
        double square = vec_dot(image->offset, image->offset);
        for (int wall = 0; wall < 7; wall++) {
            if (!(image->walls >> wall & 1))
                continue;
            Distance own = distance_to(r, wall, image->i);
            double other = distance_to(r, wall, image->j).value;
            square += 4 * own.value * other;
            image->offset = vec_add_scaled(image->offset, own.normal, 2 * other);
        }
        square = fmax(square, pow(vec_length(pair_offset(r, image->i, image->j)), 2));
        if (square >= h * h)
            continue;
        double share = pair_share(r, image->i, image->j);
        image->distance = sqrt(square);
        image->weight = share * kernel(r, image->distance, h);
        image->slope = share * kernel_slope(r, image->distance, h);
        return true;
    }
    return false;
}

/* How fast particle k's distance to a wall falls. The tank's speed is taken at particle i. */
static double approach(const Reference *r, int wall, size_t i, size_t k, FieldId motion) {
    Vec normal = distance_to(r, wall, k).normal;
    double advance = motion == FIELD_predicted ? FOURTH(predicted, k) : SCALAR(advance, k);
    if (wall < 6)
        advance = vec_dot(normal, collider_velocity(r, r->scenery->colliders, VECTOR(position, i)));
    return advance - vec_dot(normal, vector_of(r, motion, k));
}

double image_closing(const Reference *r, const Image *image, FieldId motion) {
    size_t i = image->i;
    size_t j = image->j;
    double closing =
        -vec_dot(vec_sub(vector_of(r, motion, i), vector_of(r, motion, j)), pair_offset(r, i, j));
    for (int wall = 0; wall < 7; wall++)
        if (image->walls >> wall & 1)
            closing += 2 * distance_to(r, wall, i).value * approach(r, wall, i, j, motion) +
                       2 * distance_to(r, wall, j).value * approach(r, wall, i, i, motion);
    return closing;
}

double image_pressure(const Reference *r, const Image *image) {
    Vec to_image = vec_sub(pair_offset(r, image->i, image->j), image->offset);
    double carried = FOURTH(stress, image->j) + vec_dot(gravity_on(r, image->i), to_image);
    return -image->slope * (FOURTH(stress, image->i) + fmax(carried, r->params.min_pressure));
}

double damping_weight(const Reference *r, double distance, double slope) {
    return -r->params.damping * slope / (pow(distance, 2) + pow(0.1 * r->params.spacing, 2));
}

double image_damping(const Reference *r, const Image *image) {
    return damping_weight(r, image->distance, image->slope) *
           image_closing(r, image, FIELD_velocity);
}

double covered_area(const Reference *r, size_t i) {
    double area = 0;
    for (Image image = images_of(r, i); next_image(r, &image);)
        if (image.walls & SOLID_WALL)
            area -= 4 * image.slope * FOURTH(contact, image.j);
    return area;
}

typedef struct Location {
    Vec gradient, velocity;
    double distance;
    int body;
    double margin; /* by which distances may change before `body` does */
} Location;

/* A smooth minimum over the solids, which starts just out of reach. */
static Location location_of(const Reference *r, Vec position) {
    double widest = 0.6 * r->params.spacing;
    double distance = r->params.radius + widest;
    Vec gradient = {0};
    Vec velocity = {0};
    int nearest = 0;
    double margin = INFINITY;
    for (int body = 1; body <= r->scenery->boundary.solid_count; body++) {
        const Collider *solid = &r->scenery->colliders[body];
        Distance own = rounded_distance(r, solid, position, distance + widest);
        double k = widest * clamp(1 - vec_dot(own.normal, gradient), 0.2, 1);
        if (!(own.value < distance + k))
            continue;
        double to_beat = distance - (double)NEAREST_LEAD * r->params.spacing;
        if (own.value < to_beat)
            nearest = body;
        margin = fmin(margin, fabs(own.value - to_beat));
        double kept = clamp((own.value - distance + k) / (2 * k), 0, 1);
        distance =
            fmin(distance, own.value) - pow(fmax(k - fabs(distance - own.value), 0), 2) / (4 * k);
        gradient =
            vec_add_scaled(vec_scale(gradient, kept), own.normal, (1 - kept) * (1 - own.flatness));
        velocity = vec_add_scaled(vec_scale(velocity, kept), collider_velocity(r, solid, position),
                                  1 - kept);
    }
    return (Location){gradient, velocity, distance, nearest, margin};
}

double reference_nearest_margin(const Backend *backend, Vec position) {
    return location_of((const Reference *)backend, position).margin;
}

static void locate_solids(Reference *r, size_t i) {
    Location location = location_of(r, VECTOR(position, i));
    SET_VECTOR(contact, i, location.gradient);
    FOURTH(contact, i) = fmax(location.distance, 0.05 * r->params.spacing);
    SCALAR(contact_body, i) = location.body;
    SCALAR(advance, i) = vec_dot(location.gradient, location.velocity);
}

void reference_locate(Reference *r, size_t i) {
    FOURTH(velocity, i) = uses(r, OPTION_CONTINUITY) ? SCALAR(density, i) : 1;
    if (r->scenery->boundary.solid_count)
        locate_solids(r, i);
    if (uses(r, OPTION_NO_SLIP | OPTION_TENSION))
        update_wall_field(r, i);
}
